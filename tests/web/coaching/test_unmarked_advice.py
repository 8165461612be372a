"""Each way of getting advice without its showing."""

import pytest
from fastapi.testclient import TestClient

from pacenote.hosting import controls
from tests.consulting import JSON, prepared, quick_match, race_on, raced, steps_of, waited
from tests.distance import THE_HOST, move
from tests.hosts import course_text, eventually, new_match
from tests.shipped import NAMES
from tests.training import answered, shown
from tests.web.coaching.test_trials import FRAME, runs, start, start_line


def table_at(answer):
    return answer.url.path.split("/")[2]


def uploaded(client, table_id):
    record = client.get(f"/tables/{table_id}/record").content
    return table_at(client.post("/records", files={"file": ("race.json", record)}))


def ask(client, host, table_id, what, seat=0):
    version = client.get(FRAME.format(prepared(host, table_id))).json()["version"]
    body = {"version": version, "seat": seat}
    assert client.post(f"/tables/{table_id}/page/{what}", json=body).status_code == 204


def notes_of(path):
    return path.replace("/trial/", "/notes/").removesuffix("/1")


def board_of(path):
    return {"game": "rallyman", "course": path.split("/")[-2]}


def another_table(host, **settings):
    return host.create(raced(new_match(name="Another name", **settings), steps=1), hints=True)


def in_the_editor(client):
    sent = {"text": course_text(), "page": "one"}
    eventually(
        lambda: (
            "overlay"
            in client.post("/games/rallyman/editor/study", json=sent).raise_for_status().json()
        )
    )


ROUTES = {
    "the editor": lambda client, host, path, run: in_the_editor(client),
    "its notes": lambda client, host, path, run: waited(client, f"/tables/{run}/notes"),
    "its record": lambda client, host, path, run: client.get(f"/tables/{run}/record"),
    "a copy": lambda client, host, path, run: client.post(f"/tables/{run}/practice"),
    "playing again": lambda client, host, path, run: client.post(
        f"/tables/{run}/again", data={"step": 0, "seat": 0}
    ),
    "the course's notes": lambda client, host, path, run: waited(client, notes_of(path)),
    "the analysis board": lambda client, host, path, run: shown(client, **board_of(path)),
    "a puzzle's answer": lambda client, host, path, run: answered(client, [], **board_of(path)),
    "a hint": lambda client, host, path, run: ask(client, host, another_table(host), "hint"),
    "a line": lambda client, host, path, run: ask(client, host, another_table(host), "line"),
    "a review": lambda client, host, path, run: waited(
        client, f"/tables/{another_table(host)}/review"
    ),
}


@pytest.mark.parametrize("route", ROUTES)
def test_advice_during_a_run_marks_it_once(client, host, route):
    run = start(client, path := start_line(client), hints="on")
    assert ">hints<" not in client.get(FRAME.format(run)).json()["tips"]
    for _ in range(2):
        ROUTES[route](client, host, path, run)
        assert ">hints<" in client.get(FRAME.format(run)).json()["tips"]
    race_on(host, run)
    assert steps_of(host, run).count("hint: seat 1") == 1
    assert [each.hinted for each in runs(host)] == [True]


def test_advice_at_another_time_on_another_road_or_to_a_stranger_marks_nothing(client, host):
    waited(client, notes_of(path := start_line(client)))
    run = start(client, path, hints="on")
    ask(client, host, another_table(host, road="{ straight = 9 }"), "hint")
    shown(client, "puzzle", **board_of(path))
    stranger = TestClient(client.app, base_url=client.base_url)
    assert waited(stranger, notes_of(path)).status_code == 200
    for part in ("notes", "record"):
        assert stranger.get(f"/tables/{run}/{part}").status_code == 403
    race_on(host, run)
    for page in (notes_of(path), f"/tables/{run}/notes", f"/tables/{run}/record"):
        assert waited(client, page).status_code == 200
    assert [each.hinted for each in runs(host)] == [False]


def resigned(host, table_id):
    for seat in (0, 1):
        with host.table(table_id) as table:
            running = not table.over and seat in table.match.rules.running(table.match.state)
        if running:
            move(host, table_id, seat, "resign")
    eventually(lambda: host.listing(table_id).finished)
    return table_id


@pytest.mark.parametrize("game", ["trial", *NAMES])
def test_no_copy_of_an_unaided_race_is_reviewed_until_that_race_is_over(client, host, game):
    if game == "trial":
        race = start(client, start_line(client))
    else:
        race = host.create(raced(quick_match(game, ("Ann", "Bo")), "random", steps=1))

    def practice(table_id):
        return table_at(client.post(f"/tables/{table_id}/practice"))

    def locked(table_id):
        with host.table(table_id) as table:
            return not host.advice.allows(table)

    copy = resigned(host, practice(uploaded(client, race)))
    again = table_at(client.post(f"/tables/{copy}/again", data={"step": 0, "seat": 0}))
    with host.table(again) as table:
        assert not table.hints
    direct = resigned(host, practice(race))
    twice_removed = uploaded(client, direct)
    host.delete(direct)
    copies = copy, resigned(host, again), twice_removed, uploaded(client, race)
    for each in copies:
        answer = client.get(f"/tables/{each}/review", headers=JSON)
        assert (answer.status_code, "still going on" in answer.text) == (400, True)
        assert client.get(f"/tables/{each}/notes").status_code == 400
    with host.table(race) as table:
        controls.close(table, THE_HOST)
    assert not any(map(locked, copies))


def test_at_one_screen_the_ideal_line_shows_only_to_whoever_asked(client, host):
    race = host.create(new_match(("Ann", "Bo")), hints=True)

    def shows(path=FRAME):
        return "ideal-line" in client.get(path.format(race)).json()["scene"]["overlay"]

    ask(client, host, race, "line")
    eventually(shows)
    assert not shows("/tables/{}/page/replay")
    move(host, race, 0, "tyres asphalt")
    assert not shows()
    ask(client, host, race, "line", seat=1)
    assert shows()
    assert steps_of(host, race).count("hint: seat 2") == 1
    ask(client, host, race, "line", seat=1)
    assert not shows()
    move(host, race, 1, "tyres asphalt")
    assert shows()
