from concurrent.futures import ThreadPoolExecutor, as_completed
from contextlib import ExitStack
from threading import Event

import pytest
from fastapi.testclient import TestClient

from pacenote.hosting.chat import MESSAGES_A_MINUTE
from pacenote.web.app import create_app
from pacenote.web.rate_limits import Limits
from tests.distance import bearer, seated
from tests.hosts import eventually, new_match

FEW = Limits(tables_a_minute=2, changes_a_minute=30, megabytes_an_hour=1, waiting=6, sockets=1)
JSON = {"accept": "application/json"}


@pytest.fixture
def client(host):
    app = create_app(host, limits=FEW)
    with TestClient(app, base_url="http://127.0.0.1", headers=JSON) as client:
        yield client


@pytest.fixture
def another_table_plays_on(client, host):
    made = seated(host, new_match(("Cy", "Di")))

    def plays():
        path, sent = f"/api/tables/{made.id}/seats/1/moves", {"version": 0, "move": "tyres snow"}
        return client.post(path, json=sent, headers=bearer(made.seats[0])).is_success

    return plays


def refused(answer, words):
    waits = int(answer.headers["retry-after"]) >= 1
    return answer.status_code == 429 and waits and words in answer.json()["error"]


def test_a_flood_of_new_tables(client, host, another_table_plays_on):
    table = {"course": "first-gear", "seats": [{}]}
    made = [client.post("/api/tables", json=table).json()["id"] for _ in range(2)]
    for path in ("/games/rallyman/quick-race", f"/tables/{made[0]}/practice"):
        assert refused(client.post(path), "2 new tables a minute")
    assert len(host.listings()) == 3
    assert another_table_plays_on()
    elsewhere = TestClient(client.app, base_url="http://127.0.0.1", client=("127.0.0.2", 1))
    assert elsewhere.post("/api/tables", json=table).status_code == 201


def test_a_rematch_is_a_new_table_once(client, host):
    made = seated(host, new_match())

    def rematch(table_id):
        client.post(f"/api/tables/{table_id}/close", headers=bearer(made.host))
        return client.post(f"/api/tables/{table_id}/rematch", headers=bearer(made.host))

    (second,) = {rematch(made.id).json()["id"] for _ in range(3)}
    assert refused(rematch(rematch(second).json()["id"]), "2 new tables a minute")


def test_a_flood_of_messages_and_then_of_anything(client, host, another_table_plays_on):
    made = seated(host, new_match(("Ann", "Bo")))

    def say(seat):
        path = f"/api/tables/{made.id}/messages"
        return client.post(path, json={"text": "Hello"}, headers=bearer(made.seats[seat]))

    assert all(say(0).is_success for _ in range(MESSAGES_A_MINUTE))
    assert refused(say(0), "20 messages in a minute")
    assert all(say(1).is_success for _ in range(9))
    assert refused(say(1), "30 changes a minute")
    assert another_table_plays_on()


@pytest.mark.parametrize(
    ("path", "size", "limit"),
    [
        ("/api/tables/abc/messages", 70_000, "64 KB"),
        ("/tables/abc/page/move", 70_000, "64 KB"),
        ("/api/tables", 2_200_000, "2 MB"),
    ],
)
def test_an_oversized_body_is_told_the_limit(client, path, size, limit):
    answer = client.post(path, json={"text": "a" * size})
    assert (answer.status_code, limit in answer.json()["error"]) == (413, True)


def test_a_body_that_hides_its_length_is_cut_off(client):
    chunks = (b" " * 10_000 for _ in range(10))
    json = {"content-type": "application/json"}
    assert client.post("/api/tables/abc/messages", content=chunks, headers=json).status_code == 413


def test_a_flood_of_uploads(client):
    file = {"file": ("race.json", b" " * 600_000)}
    assert client.post("/records", files=file).status_code == 400
    assert refused(client.post("/records", files=file), "1 MB of uploads an hour")


def test_requests_that_pile_up_at_one_table_hold_up_no_other(client, host, another_table_plays_on):
    table_id = host.create(new_match())
    with ThreadPoolExecutor(7) as pool:
        with host.table(table_id):
            asked = [pool.submit(client.get, f"/api/tables/{table_id}") for _ in range(7)]
            assert refused(next(as_completed(asked)).result(), "6 requests waiting")
            assert another_table_plays_on()
        assert sorted(each.result().status_code for each in asked) == [200] * 6 + [429]


def test_one_address_prints_one_thing_at_a_time_whatever_the_tables(
    client, host, another_table_plays_on
):
    ids = [host.create(new_match()) for _ in range(7)]
    elsewhere = TestClient(client.app, base_url="http://127.0.0.1", client=("127.0.0.2", 1))
    with ThreadPoolExecutor(7) as pool:
        with ExitStack() as held:
            for each in ids:
                held.enter_context(host.table(each))
            asked = [pool.submit(client.get, f"/tables/{each}/print?part=") for each in ids]
            assert refused(next(as_completed(asked, 60)).result(), "6 requests waiting")
            assert another_table_plays_on()
            assert elsewhere.get("/games/rallyman/print/course/none").status_code == 404
        assert sorted(each.result().status_code for each in asked) == [200] * 6 + [429]


def test_a_flood_of_solves_leaves_the_tables_their_co_driver(client, host):
    released = Event()
    try:
        caps = host.jobs.pool.caps
        for number in range(caps.small + caps.waiting):
            host.jobs.ask((number,), released.wait, bool)
        assert refused(client.post("/games/rallyman/notes"), "16 jobs waiting")
        with host.table(host.create(new_match(), hints=True)) as table:
            job = table.coaching.prepare()
        eventually(job.over.is_set)
        assert job.result
    finally:
        released.set()


def test_a_flood_of_sockets(client, host):
    address = f"ws://127.0.0.1/api/tables/{host.create(new_match())}/socket"
    with client.websocket_connect(address) as first:
        assert first.receive_json()["status"] == "racing"
        with client.websocket_connect(address) as second:
            assert second.receive()["code"] == 1013
