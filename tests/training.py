"""Requests for the tests of the analysis board and of puzzles."""

import time
from urllib.parse import urlencode

from tests.consulting import JSON


def _done(ask):
    while (answer := ask()).status_code == 202:
        time.sleep(0.01)
    return answer


def frame(client, kind="analysis", **address):
    path = f"/position/{kind}?{urlencode(address, doseq=True)}"
    return _done(lambda: client.get(path, headers=JSON))


def shown(client, kind="analysis", **address):
    answer = frame(client, kind, **address)
    assert answer.status_code == 200, answer.text
    return answer.json()


def answered(client, moves, **address):
    """Give a whole turn, as the table's panel sends it, and return the verdict's HTML."""
    path = f"/position/answer?{urlencode(address, doseq=True)}"
    move, *then = moves or [""]
    answer = _done(lambda: client.post(path, json={"move": move, "then": then}, headers=JSON))
    assert answer.status_code == 200, answer.text
    return answer.json()["panel"]


def form(client, game="rallyman"):
    return _done(lambda: client.get(f"/games/{game}/training/form", headers=JSON)).text
