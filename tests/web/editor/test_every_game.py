"""What every game's editor owes the shared page."""

import json
import re
import tomllib
from html import unescape
from random import Random
from xml.etree import ElementTree

import pytest

from pacenote.core.errors import BadInput
from pacenote.files.courses import parse_course
from pacenote.files.toml_writer import write_toml
from tests.editing import Editing
from tests.shipped import NAMES

pytestmark = pytest.mark.parametrize("game", NAMES)

WRONG = [0, -3, 10**6, 2.5, "", "<b>", True, [], [1], {}, {"odd": 1}, None]


def places(data, keys=()):
    for key, value in enumerate(data) if isinstance(data, list) else data.items():
        yield (*keys, key), data
        if isinstance(value, dict | list):
            yield from places(value, (*keys, key))


def is_course(text):
    try:
        parse_course(text.encode())
    except BadInput:
        return False
    return True


@pytest.mark.parametrize("source", ["blank", "random", "shipped"])
def test_every_start_can_be_raced(client, game, source):
    editing = Editing(client, game, source=source)
    assert editing.view["sound"]
    assert parse_course(editing.text.encode()).game == game
    ElementTree.fromstring(f"<svg>{editing.view['overlay']}</svg>")


def test_the_front_page_leads_to_the_editor(client, game):
    assert f'href="/games/{game}/editor"' in client.get("/").text
    assert client.get(f"/games/{game}/editor").status_code == 200


def test_a_name_stays_text(client, game):
    view = Editing(client, game).edit("set", "name", '"><script>x</script>')
    assert view["name"] == '"><script>x</script>'
    assert "<script" not in view["panel"] + view["overlay"] + view["board"]["art"]


@pytest.mark.parametrize("tries", [3, pytest.param(20, marks=pytest.mark.slow)])
def test_a_mangled_draft_is_drawn_and_is_sound_only_if_the_command_line_agrees(client, game, tries):
    editing, chance = Editing(client, game, source="shipped"), Random(tries)
    whole = editing.text
    for _ in range(tries):
        data, depth = tomllib.loads(whole), chance.randint(1, 5)
        keys, holder = chance.choice([each for each in places(data) if len(each[0]) <= depth])
        if (wrong := chance.choice(WRONG)) is None:
            del holder[keys[-1]]
        else:
            holder[keys[-1]] = wrong
        editing.picked = ".".join(map(str, keys))
        view = editing.type(write_toml(data))
        assert view["board"]["art"], (keys, wrong)
        assert view["sound"] == is_course(editing.text) == (not editing.faults), (keys, wrong)
        assert "<b>" not in view["panel"] + view["faults"] + view["pins"]
        # Whatever the page then offers is done or refused, and never fails.
        offers = re.findall(r'data-(?:edit|drag)="([^"]*)"', view["panel"] + view["overlay"])
        for offer in chance.sample(offers, min(len(offers), 1)):
            edit = json.loads(unescape(offer)) | {"points": [[300, 300], [400, 350]]}
            assert editing.post("view", edit=edit).status_code in (200, 400), (keys, wrong, edit)
