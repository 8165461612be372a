"""No restart, failing bot or damaged table leaves a race waiting for ever."""

import sqlite3
import time
from contextlib import closing
from threading import Event

import pytest
from fastapi.testclient import TestClient

from pacenote.games.rallyman.game import GAME
from pacenote.hosting.bot_turns import BotTurns
from pacenote.hosting.scheduler import Scheduler
from pacenote.store.store import Store
from pacenote.web.app import create_app
from tests.consulting import steps_of
from tests.distance import bearer, move, seated
from tests.hosts import as_operator, bob_match, eventually, new_match, open_host


def look_a_minute_later(host):
    Scheduler(host.store, host.table, lambda: time.time() + 60).go_round()


def test_bots_go_on_after_a_restart_with_nobody_looking(host, tmp_path):
    stopping = open_host(tmp_path / "tables.db", bots := BotTurns())
    bots.close()
    made = seated(stopping, new_match(("Ann", "bot:novice")))
    move(stopping, made.id, 0, "tyres asphalt")
    stopping.close()
    assert host.listings()[0].awaited == []
    look_a_minute_later(host)
    eventually(lambda: host.listings()[0].awaited == [0])


def test_after_a_restart_everybody_is_told_who_is_waited_for(client, tmp_path):
    earlier = open_host(tmp_path / "tables.db")
    made = seated(earlier, bob_match(["Ann", "Bo", "Cy"]))
    move(earlier, made.id, 1, "3S 3S")
    earlier.close()
    for since in (0, 1, 99):
        address = f"ws://127.0.0.1/api/tables/{made.id}/socket?since={since}"
        with client.websocket_connect(address) as socket:
            assert socket.receive_json()["awaited"] == [1, 3]
    frames = (
        client.get(f"/tables/{made.id}/page/frame", headers=bearer(link)).json()
        for link in made.seats.values()
    )
    assert [frame["seat"] for frame in frames] == [0, None, 2]


def test_a_bots_move_that_could_not_be_stored_is_tried_again(host, monkeypatch):
    made, failed = seated(host, new_match(("Ann", "bot:novice"))), Event()
    append = Store.append

    def fail_once(store, table_id, revision, version, change):
        if version == 1 and not failed.is_set():
            failed.set()
            raise OSError
        append(store, table_id, revision, version, change)

    monkeypatch.setattr(Store, "append", fail_once)
    move(host, made.id, 0, "tyres asphalt")

    def goes_on():
        look_a_minute_later(host)
        return host.listings()[0].awaited == [0]

    eventually(goes_on)
    assert failed.is_set()


def test_bots_that_hang_for_good_leave_other_bots_their_own_moves(tmp_path, monkeypatch):
    released = Event()

    class Hanging:
        def __init__(self, rules):
            pass

        def choose(self, view, chance):
            released.wait()

    class Snowy:
        def __init__(self, rules):
            self.rules = rules

        def choose(self, view, chance):
            return self.rules.read_move("tyres snow")

    monkeypatch.setitem(GAME.bots, "novice", Hanging)
    monkeypatch.setitem(GAME.bots, "club", Snowy)
    host = open_host(tmp_path / "tables.db", bots := BotTurns(thinking_seconds=0.01))
    try:
        hung = [host.create(new_match(("bot:novice", "Ann"))) for _ in range(20)]
        eventually(lambda: sum(bool(steps_of(host, each)) for each in hung) == len(hung))
        bots._thinking_seconds = 30
        sound = host.create(new_match(("bot:club", "Ann")))
        eventually(lambda: steps_of(host, sound))
        assert steps_of(host, sound) == ["seat 1: tyres snow"]
    finally:
        released.set()
        host.close()


DAMAGE = {
    "a step": "UPDATE log SET step = 'seat 1: very-secret' WHERE table_id = ?",
    "a stand-in": "UPDATE log SET stand_in_why = 'torn' WHERE table_id = ?",
    "an entry": "UPDATE log SET step = NULL WHERE table_id = ?",
    "a gap": "DELETE FROM log WHERE number = 0 AND table_id = ?",
    "the opening": "UPDATE tables SET opening = substr(opening, 1, 99) WHERE id = ?",
    "the meta": "UPDATE tables SET sitting = '{' WHERE id = ?",
    "the listing": "UPDATE tables SET drivers = '', awaited = '{', game = 'x', opening = ''"
    " WHERE id = ?",
}


@pytest.mark.parametrize("damage", DAMAGE)
def test_one_damaged_table_spoils_no_other_and_can_be_deleted(host, tmp_path, caplog, damage):
    bad = host.create(bob_match(["Ann", "Bo", "Di"]))
    move(host, bad, 0, "3S 3S")
    move(host, bad, 1, "3S 3S")
    good = seated(host, new_match(("Cy",)))
    with closing(sqlite3.connect(tmp_path / "tables.db")) as database, database:
        database.execute(DAMAGE[damage], (bad,))
        database.execute("UPDATE tables SET wake = 0")
    restarted = open_host(tmp_path / "tables.db")
    with TestClient(create_app(restarted), base_url="http://127.0.0.1") as client:
        restarted.scheduler.go_round()
        assert bad in as_operator(client).get("/").text
        answer = client.get(f"/tables/{bad}")
        assert (answer.status_code, "damaged" in answer.text) == (422, True)
        assert "very-secret" not in answer.text + caplog.text
        move(restarted, good.id, 0, "tyres snow")
        assert client.post(f"/tables/{bad}/delete").is_success
        assert [listing.id for listing in restarted.listings()] == [good.id]
