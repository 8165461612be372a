import re
from cmath import phase
from html import unescape
from itertools import pairwise
from xml.etree import ElementTree

import pytest
from fastapi.testclient import TestClient
from msgspec.structs import replace

from pacenote.core.match import Dice, Match, Seat
from pacenote.core.steps import read_decision
from pacenote.files.courses import shipped_course
from pacenote.games.cirque.drawing import SCALE
from pacenote.games.cirque.game import GAME
from pacenote.games.cirque.pack import BadThing
from pacenote.games.cirque.packs import standard_pack
from pacenote.games.cirque.ui.printing import charts, cutouts
from pacenote.web.app import create_app
from tests.games.cirque.rules.paddock import PACK, PLAIN, Paddock
from tests.hosts import HOSTILE, new_match

PRINT = "/games/cirque/print"
ROOMY = {"start": {"at": [60, 30], "heading": 90, "width": 40}}
"""A stored course is checked, so it needs room for a full field."""


@pytest.fixture
def client(host):
    with TestClient(create_app(host), base_url="http://127.0.0.1:8000") as client:
        yield client


def parts(response):
    return list(dict.fromkeys(re.findall(r'data-part="(\w+)"', response.text)))


def reading(html):
    return " ".join(unescape(re.sub("<[^>]*>", " ", html)).split())


def papers(response):
    return re.findall('<article class="paper">.*?</article>', response.text, re.S)


def test_2_1_the_standard_pack_has_a_blank_sheet_for_each_category(client):
    response = client.get(PRINT)
    assert parts(response) == ["blanks", "charts", "templates"]
    pack = standard_pack()
    sheets = (
        pack.steam,
        pack.galvanic,
        pack.clockwork,
        pack.muscle,
        pack.supernatural,
        pack.flying,
        pack.wind,
    )
    for paper, sheet in zip(map(reading, papers(response)), sheets, strict=True):
        assert f"Roll {sheet.energy} + {sheet.energy_dice}d6" in paper
        assert all(action.name in paper for action in sheet.actions)
        assert all(word in paper for word in ("Gained", "Wounds", "Cad marks", "Wear", "Card"))
        assert ("Fatigue" in paper) == bool(sheet.fatigue_per_die)
        assert "{pilot}" not in paper


def test_parts_can_be_chosen_and_an_unknown_one_is_refused_with_its_cure(client):
    assert parts(client.get(f"{PRINT}?part=models&part=charts")) == ["charts", "models"]
    assert parts(client.get(f"{PRINT}?part=course&part=pilots&part=blanks")) == ["blanks"]
    refused = client.get(f"{PRINT}?part=chart")
    assert refused.status_code == 400
    assert "'charts'" in reading(refused.text)


def test_only_a_table_of_this_game_is_printed(client, host):
    assert client.get(f"{PRINT}/{host.create(new_match())}").status_code == 404
    assert client.get(f"{PRINT}/nowhere").status_code == 404


def test_a_table_prints_its_pilots_as_they_stand_and_its_course(client, host):
    paddock = Paddock("small clockwork", "large wind", course=ROOMY, real=True)
    paddock.rule("give seat 1 5 EP")
    response = client.get(f"{PRINT}/{host.create(paddock.match)}")
    assert parts(response) == ["pilots", "charts", "course", "templates"]
    ann, bo = map(reading, papers(response))
    assert all(words in ann for words in ("Pilot Ann", "A♠", "21 of 21", "Gained 5", "Size Small"))
    assert "Weapon fists: 1d6, 1″" in ann
    assert "4 within 60° of downwind, 2 within 60° of upwind, and otherwise 3" in bo
    assert "5s A push. The last pilot: gain 4 EP" in reading(response.text)
    assert "Bailiffs French" in reading(response.text)


def test_a_referees_own_pack_and_options_are_what_is_printed(client, host):
    pack = PACK | {
        "figures": PACK["figures"] | {"hit_points": 7},
        "charts": PACK["charts"] | {"ram": ["wrecked"] * 6},
        "large": PACK["large"] | {"length": 8},
    }
    options = GAME.options({"pack": pack, "check_die": "highest"})
    match = Match(shipped_course("dry-gulch"), options, [Seat("Ann"), Seat("Bo")], Dice.seeded(1))
    match.play(read_decision(match.rules, 0, "enter small steam"))
    response = client.get(f"{PRINT}/{host.create(match)}")
    assert parts(response)[:2] == ["pilots", "blanks"]
    for words in ("7 hit points", "the highest die decides", "The target wrecked: out", "3 × 8"):
        assert words in reading(response.text)


def test_hostile_words_stay_text(client, host):
    course = ROOMY | {
        "name": HOSTILE,
        "description": HOSTILE,
        "spoilers": [
            {"name": HOSTILE, "at": [9, 9], "factions": [HOSTILE], "attack": "{0} " + HOSTILE}
        ],
        "fortune": [row | {"text": HOSTILE} for row in PLAIN["fortune"]],
    }
    paddock = Paddock(course=course, real=True)
    match = Match(
        paddock.match.course, paddock.match.options, [Seat(HOSTILE), Seat("Bo")], Dice.seeded(1)
    )
    match.play(read_decision(match.rules, 0, "enter small steam"))
    response = client.get(f"{PRINT}/{host.create(match)}")
    assert "<img src=x" not in response.text
    assert f"Pilot {HOSTILE}" in reading(response.text)


def test_6_1_the_balance_chart_is_the_rule():
    assert charts.balance(hard=False) == [(1, "fails"), (4, "stays up, for 1 EP"), (1, "passes")]
    assert charts.balance(hard=True)[0] == (2, "fails")


def test_3_2_bad_things_are_listed_by_their_totals():
    rows = [BadThing(least, "nothing") for least in (2, 5, 6)]
    assert [totals for totals, _ in charts.bad_things(rows)] == ["2–4", "5", "6+"]
    assert (
        charts.told("{pilot} ducks. {pilot} sees {pilot}.")
        == "The pilot ducks. The pilot sees the pilot."
    )


@pytest.mark.parametrize("length", [1, 2, 4, 7, 8])
def test_6_3_a_displacement_arc_is_true_and_fits_the_leaf(length):
    build = replace(standard_pack().large, length=length)
    root = ElementTree.fromstring(cutouts.displacement_arc("large", build))
    left, top, width, height = map(float, root.get("viewBox").split())
    assert float(root.get("width").removesuffix("in")) == pytest.approx(width / SCALE)
    assert width / SCALE < 6.2
    marks = re.findall("M{0} ?{0}l{0} ?{0}".format(r"(-?[\d.]+)"), root.findall("path")[1].get("d"))
    ends = [complex(float(x) + float(dx), float(y) + float(dy)) for x, y, dx, dy in marks]
    assert len(ends) == 7
    for one, other in pairwise(ends):
        assert abs(phase(other / one)) * abs(one) / SCALE == pytest.approx(1, abs=0.01)
    for end in ends:
        assert abs(end) / SCALE == pytest.approx(length, abs=0.01)
        assert left < end.real < left + width
        assert top < end.imag < top + height
