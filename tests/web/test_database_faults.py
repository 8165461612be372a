"""What players are told when the database refuses, and that play then goes on."""

from contextlib import contextmanager

import pytest
from starlette.websockets import WebSocketDisconnect

from pacenote.store.store import Store
from tests.consulting import steps_of
from tests.distance import bearer, seated
from tests.hosts import eventually, new_match, open_host
from tests.postgres import PASSWORD


@contextmanager
def no_room(host):
    """SQLite's own limit on the file, on the one connection that writes."""

    def run(*statements):
        with host.store.writer.connect() as connection:
            for statement in statements:
                connection.connection.driver_connection.execute(statement).fetchall()

    run("VACUUM", "PRAGMA max_page_count=1")
    yield
    run("PRAGMA max_page_count=1000000")


def send(client, made, text):
    path, headers = f"/api/tables/{made.id}/seats/1", bearer(made.seats[0])
    version = client.get(path, headers=headers).json()["version"]
    return client.post(f"{path}/moves", json={"version": version, "move": text}, headers=headers)


def test_a_full_disk_refuses_the_move_and_loses_nothing(client, host, database, caplog):
    made = seated(host, new_match(road="{ straight = 900 }", gear_hazards=[0] * 5, gas_hazards=0))
    send(client, made, "tyres asphalt")
    with no_room(host):
        for text in ("1", "stop") * 200:  # Until the pages that the file already has are full.
            kept, answer = steps_of(host, made.id), send(client, made, text)
            if answer.status_code != 200:
                break
        assert answer.status_code == 503
        assert "disk is full, so that was not saved" in answer.json()["error"]
        assert "disk is full" in caplog.text
        assert steps_of(host, made.id) == kept
        for path in ("/", f"/tables/{made.id}", f"/tables/{made.id}/record"):
            assert client.get(path).status_code == 200
    assert send(client, made, text).status_code == 200
    restarted = open_host(database)
    assert steps_of(restarted, made.id)[: len(kept) + 1] == [*kept, f"seat 1: {text}"]
    restarted.close()


def test_bots_that_a_full_disk_has_stopped_drive_on_unasked(host, caplog):
    table_id = host.create(new_match(("bot:novice",), road="{ straight = 200 }"))
    with no_room(host):
        steps_of(host, table_id)
        eventually(lambda: "disk is full" in caplog.text)
    assert not host.listings()[0].finished

    def finished():
        host.store.put_off(table_id, None, 0)  # Rather than wait until it is due.
        host.scheduler.go_round()
        return host.listings()[0].finished

    eventually(finished)


@pytest.mark.both_databases
@pytest.mark.parametrize("odd", ["%00", "a%00b", "a" * 5000, "%C3%A9", "%ED%A0%80"], ids=range(5))
def test_an_id_that_no_database_would_hold_is_simply_not_found(client, odd):
    for path in ("/tables/{}", "/api/tables/{}", "/games/rallyman/print/course/{}"):
        assert client.get(path.format(odd)).status_code == 404
    assert client.delete(f"/api/tables/{odd}").status_code == 404


@pytest.mark.both_databases
def test_text_that_a_database_would_refuse_is_bad_input(client, host):
    made = seated(host, new_match())
    path, headers = f"/api/tables/{made.id}", bearer(made.seats[0])
    for said in ({"text": "a\0b"}, {"text": "Hi", "once": "\0"}, {"text": "Hi", "once": "x" * 65}):
        assert client.post(f"{path}/messages", json=said, headers=headers).status_code == 400
    assert send(client, made, "tyres\0").status_code == 400
    table = {"course": "rallyman", "seats": [{"name": "a\0b"}]}
    assert client.post("/api/tables", json=table).status_code == 400


@pytest.mark.slow
@pytest.mark.parametrize("database", ["postgresql"], indirect=True)
class TestPostgres:
    def test_what_gets_past_every_check_is_still_no_server_error(self, client, monkeypatch):
        monkeypatch.setattr(Store, "listings", lambda store, *_: store.revision("\0"))
        assert client.get("/").status_code == 400

    def test_its_own_word_for_a_full_disk_is_understood(self, client, host):
        made = seated(host, new_match())
        with host.store.writer.begin() as connection:
            connection.exec_driver_sql(
                "CREATE FUNCTION no_room() RETURNS trigger LANGUAGE plpgsql"
                " AS 'BEGIN RAISE disk_full; END';"
                "CREATE TRIGGER no_room BEFORE INSERT ON log EXECUTE FUNCTION no_room()"
            )
        assert "disk is full" in send(client, made, "tyres asphalt").json()["error"]
        assert steps_of(host, made.id) == []

    def test_while_it_is_down_players_are_told_to_try_again(self, client, host, postgres, caplog):
        made = seated(host, new_match())
        with postgres.stopped():
            answer = client.get(f"/api/tables/{made.id}")
            address = f"ws://127.0.0.1:8000/api/tables/{made.id}/socket"
            with (
                client.websocket_connect(address) as socket,
                pytest.raises(WebSocketDisconnect) as closed,
            ):
                socket.receive_text()
        assert (answer.status_code, closed.value.code) == (503, 1013)
        assert str(postgres.folder) not in answer.text
        assert send(client, made, "tyres asphalt").status_code == 200
        assert PASSWORD not in caplog.text
