"""A referee who reads the console's page, and taps only what is on it."""

import re
from functools import lru_cache
from html import unescape
from html.parser import HTMLParser
from pathlib import Path

from msgspec.structs import replace

from pacenote.core.protocol import Outcome

CONSOLE = "/games/cirque/console"
JSON = {"Accept": "application/json"}
PACK = b'format = 1\ngame = "cirque"\n' + (
    Path(__file__).parents[2].joinpath("rules", "starting_pack.toml").read_bytes()
)
"""Tuning the standard pack moves none of these figures."""
TRIO = "Ann, medium steam\nBo, large galvanic\nCy, small clockwork"


def words(html):
    return " ".join(unescape(re.sub(r"<[^>]*>", " ", html)).split())


class Controls(HTMLParser):
    """Each button and link, as its label, its address and the fields that it would send."""

    def __init__(self, html):
        super().__init__()
        self.found, self._form, self._action, self._open = [], {}, None, None
        # While a dialog is open, nothing behind it can be tapped.
        self.feed(html[max(html.find('<dialog id="ask"'), 0) : html.find('<dialog id="confirm"')])

    def handle_starttag(self, tag, attrs):
        attrs = dict(attrs)
        if tag == "form":
            self._form, self._action = {}, attrs.get("action")
        elif tag == "input" and "name" in attrs:
            if attrs.get("type") not in ("radio", "checkbox") or "checked" in attrs:
                self._form[attrs["name"]] = attrs.get("value", "")
        elif tag == "a" and "data-look" in attrs:
            self._open = ["", attrs["href"], None]
        elif tag == "button" and "type" not in attrs and "aria-disabled" not in attrs:
            label = attrs.get("aria-label", "")
            self._open = [label, attrs.get("formaction", self._action), self._form]

    def handle_data(self, data):
        if self._open:
            self._open[0] += f" {data}"

    def handle_endtag(self, tag):
        if self._open and tag in ("a", "button"):
            label, address, fields = self._open
            self.found.append((" ".join(label.split()), address, fields))
            self._open = None


@lru_cache(maxsize=4)
def _controls(page):
    return Controls(page).found


class Referee:
    def __init__(self, client, host, entries=TRIO, **fields):
        self.client, self.host = client, host
        files = {"pack": ("pack.toml", PACK)}
        opened = client.post(CONSOLE, data={"list": entries, **fields}, files=files)
        assert opened.status_code == 200, words(opened.text)
        self.path, self.page = opened.url.path, opened.text
        self.id = self.path.rpartition("/")[2]

    @property
    def match(self):
        with self.host.table(self.id) as table:
            return table.match

    @property
    def state(self):
        return replace(self.match.state, earlier=())

    @property
    def phase(self):
        return type(self.state.phase).__name__

    @property
    def controls(self):
        return list(_controls(self.page))

    @property
    def labels(self):
        return [label for label, _, _ in self.controls]

    @property
    def outcome(self):
        return words(re.search(r'<ol class="outcome.*?</ol>', self.page, re.S)[0])

    @property
    def typed_rolls(self):
        rolls = [step.given for step in self.match.steps if isinstance(step.given, Outcome)]
        return [roll.faces for roll in rolls if roll.typed]

    def pilot(self, name):
        return self.state.pilots[self.match.names.index(name)]

    def use(self, control, **typed):
        _, address, fields = control
        if fields is None:
            response = self.client.get(address, headers=JSON)
        else:
            response = self.client.post(address, data=fields | typed, headers=JSON)
        if response.status_code == 200:
            self.page = response.text
        return response

    def control(self, label):
        found = [each for each in self.controls if label in each[0]]
        assert found, f"no {label!r} among {self.labels}"
        # Undo repeats the name of what it takes back.
        return min(found, key=lambda each: "Undo" in each[0])

    def tap(self, *labels, **typed):
        for label in labels:
            response = self.use(self.control(label), **typed)
            assert response.status_code == 200, response.text

    def refused(self, label, **typed):
        before = len(self.match.steps)
        response = self.use(self.control(label), **typed)
        assert (response.status_code, len(self.match.steps)) == (400, before)
        return response.json()["error"]

    def dice(self, *rolls):
        for faces in rolls:
            self.tap("Enter", faces=faces)

    def real_dice(self, typed=True):
        self.client.cookies.delete("typed_dice")
        self.client.cookies.set("typed_dice", str(typed).lower())

    def open(self, name):
        """That pilot's sheet and requests."""
        seat = self.match.names.index(name)
        self.page = self.client.get(f"{self.path}?ask=pilot&seat={seat}").text

    def close(self):
        self.page = self.client.get(self.path).text

    def projected(self):
        return words(self.client.get(f"{self.path}/projector").text)

    def step(self):
        """The dullest thing that moves the race on."""
        plain = {"Acting": 0, "Aiming": "Nobody in range", "Pausing": "Space", "Moving": "Moved"}
        label = plain.get(self.phase, "Space" if self.phase != "Trimming" else "Across")
        self.tap(label) if label else self.use(self.controls[0])

    def until(self, name=None, phase="Acting", turn=None):
        for _ in range(300):
            seat = getattr(self.state.phase, "seat", None)
            whose = name is None or (seat is not None and self.match.names[seat] == name)
            if self.phase == phase and whose and turn in (None, self.state.turn):
                return
            self.step()
        raise AssertionError(f"it never came to {phase}")
