"""The course editor's page, without a browser."""

import tomllib
from contextlib import contextmanager
from html import unescape
from re import sub

from fastapi.testclient import TestClient

from pacenote.web.app import create_app
from tests.hosts import as_operator, open_host

JSON = {"Accept": "application/json"}


@contextmanager
def serving(tmp_path_factory):
    """Editing changes nothing on the server, so one may serve many tests."""
    host = open_host(str(tmp_path_factory.mktemp("editor") / "races.db"))
    with TestClient(create_app(host), base_url="http://127.0.0.1:8000") as client:
        as_operator(client)
        yield client


def words(html):
    return " ".join(unescape(sub("<[^>]*>", " ", html)).split())


class Editing:
    """Holds a draft as the page does. `view` is the server's last answer."""

    def __init__(self, client, game, text=None, **start):
        self.client, self.url, self.picked = client, f"/games/{game}/editor", ""
        if text is None:
            answer = client.post(f"{self.url}/start", data=start or {"source": "blank"})
            text = answer.json()["text"]
        self.type(text)

    def post(self, path, **more):
        body = {"text": self.text, "picked": self.picked, **more}
        return self.client.post(f"{self.url}/{path}", json=body, headers=JSON)

    def _show(self, **more):
        answer = self.post("view", **more)
        assert answer.status_code == 200, answer.text[:300]
        self.view = answer.json()
        self.text = self.view.get("text", self.text)
        self.picked = self.view.get("picked", self.picked)
        return self.view

    def type(self, text):
        self.text = text
        return self._show()

    def pick(self, path):
        return self._show(picked=path)

    def edit(self, do, keys="", value=None, points=()):
        return self._show(edit={"do": do, "keys": keys, "value": value, "points": points})

    def refusal(self, do, keys="", value=None, points=()):
        answer = self.post("view", edit={"do": do, "keys": keys, "value": value, "points": points})
        assert answer.status_code == 400, answer.text[:300]
        return answer.json()["error"]

    def study(self):
        while "doing" in (study := self.post("study").json()):
            pass  # The server waits a moment before each answer.
        return study

    @property
    def data(self):
        return tomllib.loads(self.text)

    @property
    def faults(self):
        return words(self.view["faults"])
