from itertools import product
from random import Random
from xml.etree import ElementTree

import pytest

from pacenote.core.game import Course, course_data, read_course
from pacenote.files.courses import shipped_course
from pacenote.games.bobsleigh.course import Corner, Track
from pacenote.games.bobsleigh.drawing import board, outline_svg, track_svg
from pacenote.games.bobsleigh.drawing.route import HALF_WIDTH, lay_out
from pacenote.games.bobsleigh.drawing.signs import Plot
from pacenote.games.bobsleigh.drawing.sled import sled
from pacenote.games.bobsleigh.game import GAME
from pacenote.kit.registry import find_game
from tests.games.bobsleigh.ice import KINDS, track
from tests.hosts import HOSTILE


def assert_never_meets_itself(kinds):
    route = lay_out(tuple(kinds))
    points = route.points[::3]
    nearest = min(abs(here - later) for n, here in enumerate(points) for later in points[n + 6 :])
    assert nearest > 2 * HALF_WIDTH + 10, kinds
    assert all(Plot(route.size / 2, route.size).within(at, -60 - 60j) for at in points), kinds
    assert [bend.kind for bend in route.bends] == list(kinds)


@pytest.mark.parametrize("corners", range(1, 13))
def test_the_run_stays_on_the_board_and_never_meets_itself(corners):
    chance = Random(corners)
    for _ in range(25):
        assert_never_meets_itself(chance.choices(KINDS, k=corners))


def test_nor_does_it_with_any_corners_above_and_below_any_turn():
    for above, turn, below in product(KINDS, repeat=3):
        assert_never_meets_itself([above, above, turn, below, below])


@pytest.mark.parametrize("corners", [1, 3, 5, 8, 12])
def test_signs_stand_clear_of_the_ice_and_of_each_other(corners):
    kinds = Random(corners).choices(KINDS, k=corners)
    drawn = board(Track("Long names", tuple(Corner("W" * 60, kind) for kind in kinds)))
    for plot in drawn.signs:
        assert not any(plot.within(point, HALF_WIDTH * (1 + 1j)) for point in drawn.route.points)
        assert sum(plot.within(other.centre, other.size / 2) for other in drawn.signs) == 1


@pytest.mark.parametrize("draw", [track_svg, outline_svg])
def test_names_stay_text_and_nothing_needs_a_style_or_a_script(draw):
    root = ElementTree.fromstring(draw(Track(HOSTILE, (Corner("<b>&\"'", "low"),))))
    assert root[0].text == HOSTILE
    assert not {each.tag.partition("}")[2] for each in root.iter()} & {
        "img",
        "b",
        "script",
        "style",
    }
    assert not any("style" in each.attrib for each in root.iter())


def test_the_board_names_each_corner_and_its_kind():
    words = set(ElementTree.fromstring(track_svg(track(KINDS))).itertext())
    assert words >= {"START", "FINISH", "Bend 1", "Bend 6", *map(str.upper, KINDS)}


def test_sleds_differ_without_their_colours():
    def shape(seat, bob):
        parts = ElementTree.fromstring(sled(seat, bob, 0j, 1)).iter()
        return tuple((part.text, part.get("d")) for part in parts)

    assert len({shape(seat, bob) for seat in (0, 1, 8, 499) for bob in (1, 2, 3)}) == 12


def test_a_random_course_repeats_with_its_seed_and_is_a_valid_file():
    courses = [Course(GAME, GAME.random_course(seed)) for seed in range(30)]
    assert GAME.random_course(7) == courses[7].layout
    assert len(set(courses)) == 30
    assert [read_course(course_data(course), find_game) for course in courses] == courses


def test_the_championship_run_has_every_kind_of_corner():
    corners = shipped_course(GAME.default_course).layout.corners
    assert (len(corners), {corner.kind for corner in corners}) == (8, set(KINDS))
