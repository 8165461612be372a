import re
from itertools import product
from random import Random
from typing import get_args
from xml.etree import ElementTree

import pytest
import shapely
from msgspec.structs import replace

from pacenote.files.courses import shipped_course
from pacenote.games.cirque import drawing
from pacenote.games.cirque.course import (
    Area,
    Circuit,
    Figure,
    Ground,
    Line,
    Look,
    Referee,
    Spoiler,
    Theme,
)
from pacenote.games.cirque.drawing import SCALE, marks, spot
from pacenote.games.cirque.drawing.pen import toward
from pacenote.games.cirque.pack import CATEGORIES, SIZES
from pacenote.games.cirque.packs import standard_pack
from pacenote.games.cirque.random_course import random_course
from pacenote.kit.svg import pipped_die
from tests.hosts import HOSTILE

PACK = standard_pack()
SHIPPED = ("emerald-hell", "dry-gulch", "pharaohs-mile")
BARE = Circuit(name="Bare", start=Line(at=(40, 30), heading=90, width=20))
OUTLINES = {
    "a hook": ((5, 5), (30, 5), (30, 9.5), (9, 9), (9, 25), (5, 25)),
    "a sliver": ((0, 0), (96, 60), (96, 59.9)),
    "a speck": ((50, 50), (50.2, 50), (50, 50.2)),
}


def parsed(text):
    """Well-formed, allowed by the pages' policy, and able to share a page."""
    root = ElementTree.fromstring(text)
    for element in root.iter():
        element.tag = element.tag.rpartition("}")[2]
        assert element.tag in {"svg", "g", "title", "text", "path", "rect", "circle", "ellipse"}
        assert not {"id", "style"} & set(element.attrib)
        assert not re.search("nan|inf", element.get("d", "") + element.get("transform", ""))
    return root


def corners(data):
    """Of a path that `svg.polygon` wrote."""
    numbers = [float(each) for each in re.findall(r"-?[\d.]+", data)]
    points, at = [], 0j
    for x, y in zip(numbers[::2], numbers[1::2], strict=True):
        at += complex(x, y)
        points.append((at.real, at.imag))
    return points


def words(root, tag="text"):
    return [each.text for each in root.iter(tag)]


@pytest.mark.parametrize("name", SHIPPED)
def test_a_course_names_all_that_is_on_it_and_is_drawn_the_same_each_time(name):
    circuit = shipped_course(name).layout
    drawn = drawing.course_svg(circuit)
    titles = "\n".join(words(parsed(drawn), "title"))
    for thing in (*circuit.gates, *circuit.terrain, *circuit.referees, *circuit.spoilers):
        assert thing.name in titles
    assert drawing.board_art.__wrapped__(circuit) in drawn
    assert len(drawn) < 200_000
    assert len(list(parsed(drawing.thumbnail(circuit)).iter())) < 80


def test_a_random_course_is_drawn():
    circuit = random_course(3)
    assert circuit.name.upper() in words(parsed(drawing.course_svg(circuit)))


@pytest.mark.parametrize("look", get_args(Look))
def test_any_look_keeps_the_true_outline_and_tells_its_kind(look):
    dice = Random(look)
    for kind, outline in product(get_args(Ground), OUTLINES.values()):
        area = Area(kind=kind, look=look, tall=True, outline=outline)
        circuit = replace(BARE, theme=dice.choice(get_args(Theme)), terrain=(area,))
        root = parsed(drawing.course_svg(circuit))
        assert f"{kind}, and tall".capitalize() in words(root, "title")
        drawn = shapely.Polygon(corners(root.find(f".//path[@class='{kind}']").get("d")))
        true = shapely.Polygon([(spot(*p).real, spot(*p).imag) for p in outline])
        assert drawn.hausdorff_distance(true) < 0.1


def test_terrain_that_is_wholly_covered_or_fills_the_largest_table_stays_light():
    whole = ((0, 0), (240, 0), (240, 240), (0, 240))
    terrain = tuple(Area(kind="rough", look=look, outline=whole) for look in get_args(Look))
    circuit = replace(BARE, width=240, depth=240, terrain=(*terrain, terrain[1]))
    drawn = drawing.course_svg(circuit)
    assert len(parsed(drawn).findall(".//path[@class='rough']")) == len(circuit.terrain)
    assert len(drawn) < 500_000


def test_hostile_names_stay_text():
    line = replace(BARE.start, name=HOSTILE)
    circuit = replace(
        BARE,
        name=HOSTILE,
        start=line,
        gates=(line,),
        finish=line,
        terrain=(Area(name=HOSTILE, kind="rough", outline=((0, 0), (90, 0), (90, 20), (0, 20))),),
        referees=(Referee(HOSTILE, (0, 60)),),
        spoilers=tuple(
            Spoiler(name=HOSTILE, at=(96, 60), look=look, factions=(HOSTILE,))
            for look in get_args(Figure)
        ),
    )
    assert words(parsed(drawing.course_svg(circuit))).count(HOSTILE) == 2 + len(circuit.spoilers)
    assert words(parsed(drawing.thumbnail(circuit)), "title") == [HOSTILE]
    portrait = drawing.portrait(replace(PACK.gallery[0], name=HOSTILE), PACK.small)
    assert parsed(portrait).get("aria-label") == HOSTILE


def test_flags_stand_across_the_way_through():
    left, right = marks.flags(Line(at=(10, 20), heading=90, width=8))
    assert (left, right) == pytest.approx((spot(10, 16), spot(10, 24)))


@pytest.mark.parametrize("facing", [0, 90, 200])
def test_9_2_a_referees_circle_reads_ahead_right_behind_left(facing):
    for figure in parsed(f"<g>{marks.quadrants(100, facing)}</g>").iter("text"):
        at = complex(float(figure.get("x")), float(figure.get("y")))
        assert abs(at - 72 * toward(facing + 90 * (int(figure.text) - 2))) < 20


def test_1_1_each_conveyance_has_its_own_picture_on_its_true_footprint():
    pictures = set()
    for category, size in product(CATEGORIES, SIZES):
        conveyance = replace(PACK.gallery[0], category=category, size=size)
        for build in (PACK.build(size), replace(PACK.small, width=2.5, length=8)):
            states = [{}, {"crashed": True}, {"aloft": True}]
            for state in states:
                root = parsed(drawn := drawing.model(conveyance, build, 11, **state))
                base = root.find("rect[@class='footprint']")
                found = [float(base.get(key)) / SCALE for key in ("x", "y", "width", "height")]
                assert found == [-build.width / 2, 0, build.width, build.length]
                assert words(root) == ["12"]
                assert drawn not in pictures
                pictures.add(drawn)


def test_thirty_seats_have_their_own_colours_and_legible_numbers():
    def luminance(colour):
        digits = colour[1:] if len(colour) == 7 else "".join(2 * c for c in colour[1:])
        linear = [
            ((byte / 255 + 0.055) / 1.055) ** 2.4 if byte > 10 else byte / 3294.6
            for byte in bytes.fromhex(digits)
        ]
        return 0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2] + 0.05

    assert len({drawing.seat_colour(seat) for seat in range(30)}) == 30
    for seat in range(30):
        dark, light = sorted(map(luminance, (drawing.seat_colour(seat), drawing.seat_ink(seat))))
        assert light / dark >= 4.5, seat


@pytest.mark.parametrize("free_turn", [0, 45, 60])
def test_5_2_the_coloured_zone_begins_where_free_turns_end(free_turn):
    root = parsed(drawing.turning_template(replace(PACK.small, free_turn=free_turn), 5))
    x, y = re.match(r"M0 0L(\S+) (\S+)A", root.find("path[@class='zone']").get("d")).groups()
    assert complex(float(x), float(y)) == pytest.approx(5 * SCALE * toward(free_turn), abs=0.1)


def test_a_template_on_which_every_turn_is_free_has_no_zone():
    assert "zone" not in drawing.turning_template(replace(PACK.small, free_turn=90))


def test_the_props_say_what_they_show():
    labels = {
        drawing.playing_card("QS"): "queen of spades",
        drawing.playing_card("10H"): "hearts",
        drawing.playing_card("Joker"): "joker",
        drawing.playing_card(None): "face down",
        drawing.wind_vane(120): "120",
        drawing.poster(): "race",
    }
    for drawn, label in labels.items():
        assert label in parsed(drawn).get("aria-label")
    assert [len(parsed(pipped_die(n)).findall("circle")) for n in range(1, 7)] == [1, 2, 3, 4, 5, 6]
