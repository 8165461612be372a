"""Puzzles, lessons, a driver's own mistakes and their form, as the pages give them."""

import json
import re
from io import BytesIO
from urllib.parse import parse_qs, urlsplit
from zipfile import ZipFile

import pytest
from fastapi.testclient import TestClient

from pacenote.analysis.review import review
from pacenote.clubs import personal_data
from pacenote.hosting.meta import HOST
from pacenote.kit.registry import all_games
from pacenote.kit.terms import DAY
from tests.consulting import raced, waited, words
from tests.hosts import NO_HAZARDS, new_match
from tests.training import answered, form, shown

PUZZLE = {"game": "rallyman", "course": "first-gear", "at": "space=28,gear=4,tyres=asphalt"}
BEST = ["attack 3 4 5 gas gas"]


def hub(client):
    return words(client.get("/games/rallyman/training").text)


def held(client, host, match, **settings):
    """Make a table of which this browser is the host."""
    table_id = host.create(match, **settings)
    with host.table(table_id) as table:
        secret = table.meta.links[HOST]
    client.post(f"/tables/{table_id}/join", json={"secret": secret}).raise_for_status()
    return table_id


def next_mistake(client):
    url = urlsplit(
        client.get("/games/rallyman/training/mistake", follow_redirects=False).headers["location"]
    )
    return url.path, {key: int(value) for key, (value,) in parse_qs(url.query).items()}


def test_the_answer_is_hidden_until_it_is_tried(client):
    asked = shown(client, "puzzle", **PUZZLE)
    assert not re.search(r"class=.trace|Best|quicker|in all", str(asked))
    assert "The best" in answered(client, BEST, **PUZZLE)
    wrong = words(answered(client, ["5"], **PUZZLE))
    assert re.search(r"It costs \d+\.\d s Anything within 0.5 s", wrong)
    assert "it ends the turn at space 29 in 5th" in wrong
    assert "The answer" in answered(client, [], **PUZZLE)


def test_an_illegal_answer_is_refused_and_does_not_count(client):
    path = "/position/answer?game=rallyman&course=first-gear&at=space=28,gear=4"
    while (answer := client.post(path, json={"move": "1", "then": []})).status_code == 202:
        pass
    assert answer.status_code == 400
    assert "solved" not in hub(client)


def test_only_a_puzzles_first_answer_counts(client):
    for moves in ["5"], BEST, BEST:
        answered(client, moves, **PUZZLE)
    assert "solved 0 of 1" in hub(client)
    assert "solved" not in hub(TestClient(client.app, base_url=str(client.base_url)))


def test_the_next_puzzle_has_a_link_of_its_own(client):
    page = waited(client, "/games/rallyman/puzzles?theme=attack&seed=1")
    assert page.url.path.startswith("/games/rallyman/puzzle/")
    assert page.url == waited(client, "/games/rallyman/puzzles?theme=attack&seed=1").url
    assert client.get("/games/rallyman/puzzles?theme=juggling").status_code == 404


@pytest.mark.parametrize("game", all_games(), ids=lambda game: game.name)
def test_every_game_has_a_lesson_whose_steps_open(client, game):
    assert f'href="/games/{game.name}/lesson/1"' in client.get("/").text
    for number, exercise in enumerate(game.trainer.lesson, 1):
        assert exercise.title in words(
            shown(client, "puzzle", game=game.name, lesson=number)["head"]
        )
    assert client.get(f"/games/{game.name}/lesson/{number + 1}").status_code == 404


def test_a_lesson_remembers_what_was_learned(client):
    assert "Not yet" in answered(client, ["1"], game="rallyman", lesson=1)
    assert "✓" not in hub(client)
    assert "/lesson/2" in answered(client, ["1", "2", "3"], game="rallyman", lesson=1)
    assert "✓ Dice are gears" in hub(client)


def test_form_sums_up_ones_own_finished_races(client, host):
    own = [raced(new_match(seed=seed), "novice") for seed in (1, 2)]
    for match in own:
        held(client, host, match)
    held(client, host, raced(new_match(seed=3), "random"), origin="practice")
    held(client, host, raced(new_match(seed=4), "random", steps=4), hints=True)
    held(client, host, raced(new_match(("Ann", "Bo")), "random"))
    host.create(raced(new_match(seed=5), "random"))
    accounts, told = [review(match)[0] for match in own], words(form(client))
    rate = sum(it.lost for it in accounts) / sum(len(it.decisions) for it in accounts)
    assert f"Races 2 Lost for each decision {rate:.1f} s" in told
    assert own[0].coach.worded(sum(it.luck for it in accounts), signed=True) in told
    assert re.search(r"You [^:]+: \d+\.\d s a stage", told)
    assert "/puzzles?theme=" in form(client)


def test_a_mistake_comes_back_until_it_is_right_twice(client, host, monkeypatch):
    match = new_match(road="{ straight = 4 }", time_attack=False, **NO_HAZARDS)
    match.play_text("seat 1: tyres asphalt")
    for text in "1", "stop":
        match.play_text(f"seat 1: {text}")
        list(match.run())
    table_id, now = held(client, host, raced(match, "best")), host.now()
    (slip,) = review(match)[0].slips
    moment, right = {"table": table_id, "step": slip.step}, ["2", "3", "4", "5"]

    def is_due(days):
        monkeypatch.setattr(host, "now", lambda: now + days * DAY)
        return next_mistake(client) == (
            f"/tables/{table_id}/puzzle",
            {"step": slip.step, "seat": 1},
        )

    assert "Try 1 mistake again" in words(form(client))
    assert is_due(0)
    assert "It costs" in answered(client, ["2"], **moment)
    assert "The best" in answered(client, right, **moment)
    assert not is_due(0)
    assert "1 will be back, the first in 10 minutes" in words(form(client))
    assert is_due(1)
    answered(client, right, **moment)
    assert not is_due(1.5)
    assert is_due(30)
    answered(client, right, **moment)
    assert not is_due(3000)


def test_a_review_offers_another_try_before_the_better_move(client, host):
    match = raced(new_match(), "novice")
    page = waited(client, f"/tables/{host.create(match)}/review").text
    unfolded = re.sub(r"<details.*?</details>", "", page, flags=re.S)
    assert f"/puzzle?step={review(match)[0].worst(1)[0].step}&amp;seat=1" in unfolded
    assert "Better" in page
    assert "Better" not in unfolded


def test_answers_follow_a_driver_and_go_with_them(client, host):
    answered(client, BEST, **PUZZLE)
    client.post("/driver", data={"name": "Ann", "take": "on"}).raise_for_status()
    with host.store.clubs.reading() as books:
        (driver,) = books.drivers.all()
    phone = TestClient(client.app, base_url=str(client.base_url))
    phone.post("/driver/join", json={"secret": driver.secret}).raise_for_status()
    assert "solved 1 of 1" in hub(phone)
    with ZipFile(BytesIO(personal_data.archive(host, driver))) as archive:
        assert [each["right"] for each in json.loads(archive.read("driver.json"))["answers"]] == [
            True
        ]
    personal_data.delete(host, driver)
    assert host.store.training.answers(driver.id, "rallyman") == []


def test_a_resignation_is_no_part_of_form(client, host):
    match = raced(new_match(), "best", steps=3)
    match.play_text("seat 1: resign")
    held(client, host, match)
    assert "Races 1 Lost for each decision 0.0 s" in words(form(client))


def test_the_next_mistake_waits_for_races_to_be_summed_up(client, host):
    table_id = held(client, host, raced(new_match(), "novice"))
    assert (
        waited(client, "/games/rallyman/training/mistake").url.path == f"/tables/{table_id}/puzzle"
    )
