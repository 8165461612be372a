"""What the lists of best times say, and what they keep to themselves."""

import re
from contextlib import closing
from importlib.resources import files
from pathlib import Path

import pytest
from fastapi.testclient import TestClient

from pacenote.core import dice
from pacenote.web.app import create_app
from tests.consulting import race_on, waited, words
from tests.hosts import course_text, open_host
from tests.store.test_upgrade import load
from tests.web.coaching.test_trials import FRAME, runs, start, start_line

TRIALS = "/games/rallyman/trial"
RELEASED = Path(__file__).parents[2] / "formats" / "database-5_trials.sql"
OLD_COURSE = "dd54b8b7ccbb5be2aa11bc80"


def boards(client):
    """Each section's rows, by its heading."""
    sections = re.findall(
        r'<h2 id="bests-\d">(.*?)</h2>(.*?)</table>', client.get(TRIALS).text, re.S
    )
    return {
        heading: [words(row) for row in re.findall(r'<th scope="row">(.*?)</th>', rows, re.S)]
        for heading, rows in sections
    }


def uploaded(client, text):
    return client.post(TRIALS, data={"source": "file"}, files={"file": ("c.toml", text)}).url.path


def test_an_edited_course_does_not_pass_for_the_shipped_one(client, host):
    real = files("pacenote.games.rallyman").joinpath("courses/first-gear.toml").read_text("utf-8")
    roads = "{ straight = 4 }", "{ straight = 4, snow = true }"
    fakes = [course_text(road, "First Gear") for road in roads]
    for text in (real, *fakes):
        race_on(host, start(client, path := uploaded(client, text)), "club")
    listed = boards(client)
    (shipped,) = listed["This server’s best times"]
    assert re.match(r"First Gear \d\d spaces · The usual rules", shipped)
    own = listed["On players’ own courses"]
    assert len(set(own)) == 2
    assert all(re.match(r"First Gear Own course \w{6} 4 spaces", row) for row in own)
    assert "Own course" in client.get(path).text


def test_every_start_counts_even_once_its_table_is_deleted(client, host):
    path = start_line(client)
    abandoned, deleted, resigned = (start(client, path, name="Ann") for _ in range(3))
    client.post(f"/tables/{deleted}/delete")
    client.post(f"/tables/{resigned}/page/move", json={"version": 0, "seat": 0, "move": "resign"})
    page = client.get(path).text
    assert "3 runs started, 0 timed" in words(page)
    assert f'href="/tables/{abandoned}">Back to that run' in page
    race_on(host, start(client, path, name="ann"))
    race_on(host, start(client, path, name="Bo"))
    start(client, path, name="Ann")
    assert [(run.attempt, run.attempts) for run in runs(host)] == [(4, 5), (1, 1)]
    assert "attempt 4 of 5" in words(client.get(path).text)
    for page in (path, TRIALS):
        assert "6 runs started, 2 timed" in words(client.get(page).text)


def test_equal_times_share_a_place(client, host, monkeypatch):
    monkeypatch.setattr(dice, "fresh_seed", lambda: "the same for each run")
    path = start_line(client)
    for style in ("best", "random", "best"):
        race_on(host, start(client, path), style)
    fastest = client.get(path).text.partition("luckless-title")[0]
    assert re.findall(r'class="place">(\d)', fastest) == ["1", "1", "3"]


def test_a_stranger_is_told_no_table_and_can_still_race_its_ghost(client, host):
    path = start_line(client)
    race_on(host, finished := start(client, path, name="Ann"))
    running = start(client, path, name="Ann")
    runs(host)
    stranger = TestClient(client.app, base_url=client.base_url)
    page = stranger.get(path).text
    assert not any(each in page + stranger.get(TRIALS).text for each in (finished, running))
    assert 'name="name" value=""' in page
    ghost = re.search(r'name="ghost" value="(\w+)"', page)[1]
    frame = stranger.get(FRAME.format(start(stranger, path, ghost=ghost))).json()
    assert "Ghost: Ann" in frame["scene"]["standings"]
    assert f"/tables/{finished}/review" in client.get(path).text


@pytest.fixture
def upgraded(tmp_path):
    """The first release stored Zoë's two runs of First Gear, one of them unfinished."""
    with (
        closing(open_host(load(RELEASED, tmp_path / "old.db"))) as host,
        TestClient(create_app(host), base_url="http://127.0.0.1") as client,
    ):
        yield client, host


def test_times_set_with_the_earlier_cards_are_listed_as_such_and_kept_apart(upgraded):
    client, host = upgraded
    old = f"{TRIALS}/{OLD_COURSE}/1"
    today = client.post(TRIALS, data={"course": "first-gear"}).url.path
    new_run = start(client, old, name="Ann")
    with host.table(new_run) as table:
        assert (table.match.rules_version, table.match.options.loss_cards[0]) == (2, (20, 0, 0))
    race_on(host, new_run, "club")
    (unfinished,) = (each.id for each in host.listings() if not each.finished)
    race_on(host, unfinished, "club")

    listed = boards(client)
    (earlier,), (usual,) = (
        listed["Before the rules were corrected"],
        listed["This server’s best times"],
    )
    assert earlier.endswith("Raced with the earlier gear cards 2 runs started, 2 timed")
    assert usual.endswith("The usual rules 1 run started, 1 timed")
    archive, current = client.get(old).text, client.get(today).text
    assert re.search(r"Zoë \S+ · attempt 2 of 2 1:47", words(archive))
    assert f'href="{today}"' in archive
    assert ("Ann" in archive, "Zoë" in current, "Ann" in current) == (False, False, True)


def test_courses_that_the_first_release_kept_still_open(upgraded):
    client, host = upgraded
    host.store.kept_courses.sweep()
    assert client.get("/games/grandprix/print/course/2afe28866d63be84fed06675").status_code == 200
    assert "earlier version" in waited(client, f"/games/rallyman/notes/{OLD_COURSE}").text
    for listing in host.listings():
        host.delete(listing.id)
    start_line = client.get(f"{TRIALS}/{OLD_COURSE}/1")
    assert (OLD_COURSE in start_line.url.path, "Start the run" in start_line.text) == (False, True)
