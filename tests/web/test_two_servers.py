"""Two real servers on one PostgreSQL, behind a proxy that sends each request to the other."""

from contextlib import ExitStack
from itertools import cycle

import pytest
from httpx2 import Client

from tests.consulting import JSON, waited
from tests.hosts import course_text, eventually, served

pytestmark = pytest.mark.slow


class Alternating(Client):
    def __init__(self, addresses):
        super().__init__(timeout=120, trust_env=False, headers=JSON)
        self._addresses = cycle(addresses)

    def request(self, method, url, **more):
        return super().request(method, next(self._addresses) + url, **more)


@pytest.fixture(scope="module")
def client(postgres):
    database = postgres.new_database()
    with ExitStack() as stack:
        addresses = [stack.enter_context(served("--db", database))[1] for _ in range(2)]
        yield stack.enter_context(Alternating(addresses))


def test_a_hint_the_ideal_line_and_a_review_are_the_same_at_both(client):
    fields = {"source": "file", "driver-1": "person", "driver-2": "best", "hints": "on"}
    files = {"file": ("lane.toml", course_text())}
    table = client.post("/games/rallyman/tables", data=fields, files=files).headers["location"]

    def frame():
        return client.get(f"{table}/page/frame").json()

    def post(what, **more):
        sent = {"version": frame()["version"], "seat": 0, **more}
        return client.post(f"{table}/page/{what}", json=sent).is_success

    assert post("move", move="tyres asphalt")
    eventually(lambda: frame()["seat"] == 0 and "making-notes" not in frame()["tips"])
    assert post("hint")
    assert "tip-1" in frame()["tips"]
    assert frame()["tips"] == frame()["tips"]
    assert post("line")
    eventually(lambda: "ideal-line" in frame()["scene"]["overlay"])
    assert all("ideal-line" in frame()["scene"]["overlay"] for _ in range(2))
    for page, words in ("review", "Decisions"), ("notes", "ideal-line"):
        assert words in waited(client, f"{table}/{page}").text
        assert all(words in client.get(f"{table}/{page}").text for _ in range(2))


def test_a_report_is_followed_stopped_and_saved_at_either(client):
    fields = {"bots": "best,best,best,best", "races": "2000"}
    path = client.post("/games/grandprix/report", data=fields).headers["location"]
    eventually(lambda: all("Raced" in client.get(path).json()["doing"] for _ in range(2)))
    client.post(f"{path}/stop")
    assert "stopped early, as it was asked to" in waited(client, path).text
    first, second = (client.get(f"{path}/races.csv") for _ in range(2))
    assert (first.status_code, first.text) == (200, second.text)
