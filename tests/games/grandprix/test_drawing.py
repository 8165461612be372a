from itertools import combinations
from typing import get_args
from xml.etree import ElementTree

import pytest

from pacenote.games.grandprix.course import Hazard, Scenery, Track
from pacenote.games.grandprix.drawing import thumbnail_svg, track_svg
from pacenote.games.grandprix.drawing.markers import plate_for
from pacenote.games.grandprix.drawing.oval import HALF_WIDTH, SPACE, Oval
from pacenote.games.grandprix.drawing.queues import slot
from pacenote.games.grandprix.drawing.stands import line_plates, title_plate
from pacenote.games.grandprix.drawing.vehicles import LIVERIES, vehicle
from tests.games.grandprix.table import track
from tests.hosts import HOSTILE

LENGTHS = [1, 2, 3, 8, 14, 21, 22, 30, 44, 50, 51, 100, 333, 1000]
TALL_NAME = "The long and winding name of a marker that takes three lines"


def test_every_length_makes_a_closed_lap_with_room_for_its_spaces():
    for length in [*range(1, 130), *range(130, 1001, 15)]:
        oval = Oval(length)
        assert abs(oval.sections[-1].pose(oval.lap)[0] - oval.at(0)) < 1e-6
        assert oval.pitch > SPACE - 1e-6
        assert oval.span(length + 1)[1] < oval.lap + oval.span(0)[0] + 1e-6


@pytest.mark.parametrize("length", LENGTHS)
def test_the_track_never_comes_near_itself(length):
    oval = Oval(length)
    points = [oval.at(oval.middle(space)) for space in range(1, length + 1)]
    near = [
        (a, b)
        for a, b in combinations(range(length), 2)
        if b - a > 4 and abs(points[a] - points[b]) < 5 * HALF_WIDTH
    ]
    assert near == []


@pytest.mark.parametrize("length", LENGTHS)
def test_with_a_marker_on_every_space_no_sign_hides_another_or_leaves_the_board(length):
    oval = Oval(length)
    markers = [plate_for(oval, Hazard(n + 1, TALL_NAME, "stop", "stop")) for n in range(length)]
    plates = [*markers, *line_plates(oval), title_plate(oval, markers)]
    for a, b in combinations(plates, 2):
        gap, room = a.centre - b.centre, (a.size + b.size) / 2
        assert abs(gap.real) >= room.real or abs(gap.imag) >= room.imag, (a, b)
    for plate in plates:
        for spare in (plate.centre - plate.size / 2, oval.size - plate.centre - plate.size / 2):
            assert min(spare.real, spare.imag) > 0


def words_in(drawing):
    return [each.text for each in ElementTree.fromstring(drawing).findall(".//{*}text")]


def test_the_board_shows_each_markers_name_and_both_effects():
    words = words_in(track_svg(track(12, hazards={4: ("check-2", "wear")})))
    at = words.index("Marker 4")
    assert words[at : at + 5] == ["Marker 4", "H", "check −2", "C", "wear"]
    assert {"START", "FINISH", "TEST TRACK", "1", "12"} <= set(words)


@pytest.mark.parametrize("scenery", get_args(Scenery))
def test_every_scenery_draws_only_props_that_it_defines(scenery):
    root = ElementTree.fromstring(track_svg(Track(name="T", length=20, scenery=scenery)))
    used = {each.get("href") for each in root.findall(".//{*}use")}
    assert len(used) > 5
    assert used <= {f"#{each.get('id')}" for each in root.iter()}


def test_names_are_escaped_and_there_are_no_styles_or_scripts():
    hostile = Track(name=HOSTILE, length=5, hazards=(Hazard(2, "<b>&</b>", "stop", "clear"),))
    assert "<b>&</b>" in words_in(track_svg(hostile))
    for drawing in (track_svg(hostile), thumbnail_svg(hostile)):
        for element in ElementTree.fromstring(drawing).iter():
            assert element.tag.rpartition("}")[2] not in ("script", "style", "img", "b")
            assert not [key for key in element.attrib if key == "style" or key.startswith("on")]


@pytest.mark.parametrize("kind", ["cars", "bikes"])
def test_liveries_differ_by_number_and_pattern_as_well_as_colour(kind):
    assert len({it.colour for it in LIVERIES}) == len({it.pattern for it in LIVERIES}) == 8
    for seat, livery in enumerate(LIVERIES):
        assert words_in(f"<g>{vehicle(kind, seat)}</g>") == [str(seat + 1)]
        assert livery.pattern in vehicle(kind, seat)


@pytest.mark.parametrize("space", [0, 5])
@pytest.mark.parametrize("cars", range(1, 9))
def test_a_queue_stands_front_to_back_inside_its_space(space, cars):
    oval = Oval(24)
    distances = [slot(oval, space, place, cars).distance for place in range(cars)]
    assert distances == sorted(set(distances), reverse=True)
    assert oval.span(space)[0] < distances[-1] <= distances[0] < oval.span(space)[1]
