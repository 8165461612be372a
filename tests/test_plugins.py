"""Games from other packages: one that fails to load, and the tables of one that is gone."""

import sys
from dataclasses import replace
from types import ModuleType

import pytest
from fastapi.testclient import TestClient

import pacenote
from pacenote.cli import main
from pacenote.store.backup import back_up, restore
from pacenote.web.app import create_app
from tests import pig
from tests.by_post import Office, shipped_match
from tests.distance import bearer, move
from tests.plugins import EACH_SMALL_GAME, SMALL_GAMES, installed


def fails():
    raise ImportError("no such thing")


def run(capsys, *arguments):
    with pytest.raises(SystemExit) as stop:
        main([*map(str, arguments)])
    return stop.value.code, capsys.readouterr().out


@pytest.fixture
def faulty(request, monkeypatch):
    """Pig is installed beside Regatta, with these of its parts replaced."""
    module = ModuleType("faulty")
    if request.param:
        module.GAME = replace(pig.GAME, **request.param)
        monkeypatch.setitem(sys.modules, "faulty", module)
    with installed(**SMALL_GAMES | {"pig": "faulty:GAME"}):
        yield


@pytest.mark.parametrize(
    ("faulty", "why"),
    [
        (None, "No module named 'faulty'"),
        ({"name": "hog"}, "is not a Game whose name is 'pig'"),
        ({"browser": fails}, "ImportError: no such thing, at .*test_plugins.py, line"),
        ({"commands": fails}, "ImportError: no such thing"),
        ({"courses": ("lost",), "default_course": ""}, "lost.toml"),
    ],
    indirect=["faulty"],
)
def test_a_game_that_fails_is_reported_once_and_stops_nothing(faulty, why, host, capsys, caplog):
    assert run(capsys, "--help")[0] == 0
    code, listed = run(capsys, "course", "list")
    assert (code, "heron-reach" in listed) == (0, True)
    with TestClient(create_app(host), base_url="http://127.0.0.1:8000") as client:
        front = client.get("/").text
        assert ("Regatta" in front, "Rallyman" in front, "Pig" in front) == (True, True, False)
        assert client.get("/games/pig/setup").status_code == 404
        assert client.get("/api/courses").status_code == 200
    with pytest.raises(pacenote.BadInput, match=why) as refusal:
        pacenote.load_course("pig")
    assert caplog.messages == [f"Left out: {refusal.value.problem}."]


@pytest.mark.parametrize("game", EACH_SMALL_GAME)
def test_no_command_crashes_for_a_small_game(game, capsys, tmp_path):
    record, races = tmp_path / "race.json", ("--races", 4, "--workers", 1)
    with installed(**SMALL_GAMES):
        race = pacenote.Race(game, ["novice", "random"], seed=1)
        race.save(record)
        for arguments in (
            ("course", "check", game),
            ("course", "draw", game, "--out", tmp_path / "course.svg"),
            ("replay", record),
            ("verify", record),
            ("review", record),
            ("solve", game),
            ("simulate", game, "--bots", "novice,random", *races, "--report", tmp_path / "r.html"),
        ):
            assert run(capsys, *arguments)[0] == 0, arguments
        invented = "course", "random", "--game", game, "--seed", 1, "--out", tmp_path / "new.toml"
        assert run(capsys, *invented)[0] == 2


def test_a_table_waits_whole_for_its_game_and_plays_on(migrated, tmp_path, capsys, caplog):
    with installed(**SMALL_GAMES):
        office = Office(migrated)
        made = office.open(shipped_match("heron-reach"), turn_hours=24, reminder_hours=2)
        move(office.host, made.id, 0, "jib")
        office.wait(4)

    office.host = office.another()
    office.wait(0)
    office.wait(24 * 30)
    assert caplog.messages == ["The game 'regatta' is missing. Tables that wait: 1."]
    client = TestClient(create_app(office.host), base_url="http://127.0.0.1:8000")
    refused = client.get(f"/tables/{made.id}", headers=bearer(made.seats[1]))
    assert refused.status_code == 503
    assert "waits for the game 'regatta'" in refused.json()["error"]
    assert "for the game 'regatta' to be installed" in run(capsys, "tables", "--db", migrated)[1]
    back_up(migrated, tmp_path / "backup.db")
    restore(tmp_path / "backup.db", office_database := str(tmp_path / "restored.db"))

    with installed(**SMALL_GAMES):
        office.database = office_database
        office.host = office.another()
        office.wait(0)
        assert office.hours_left(made) == 20
        assert office.table(made).meta.clock.missed == {}
        move(office.host, made.id, 1, "mainsail")
        assert len(office.table(made).match.steps) == 3
    office.close()


def test_the_front_page_says_what_a_table_waits_for(migrated):
    office = Office(migrated)
    client = TestClient(create_app(office.host), base_url="http://127.0.0.1:8000")
    with installed(**SMALL_GAMES):
        client.post("/games/pig/tables", data={"driver-1": "person", "driver-2": "person"})
    listed = client.get("/my-tables").text
    assert "It waits for the game “pig”" in listed
    assert "damaged" not in listed.lower()
    office.close()
