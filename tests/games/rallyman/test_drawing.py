import os
import re
import subprocess
import sys
from xml.etree import ElementTree

import pytest

from pacenote.games.rallyman.course import Leg, Part, Rally, Stage
from pacenote.games.rallyman.course_check import checked
from pacenote.games.rallyman.drawing import board, car_shape, outline_svg, rally_svg, stage_svg
from pacenote.games.rallyman.drawing.car import LIVERIES
from pacenote.games.rallyman.drawing.surface import SNOW, TARMAC
from pacenote.games.rallyman.road import roads
from pacenote.games.rallyman.shipped import zones

SVG = "{http://www.w3.org/2000/svg}"
AWKWARD = "<script>&\"'</text>"
PARTS = (
    Part(straight=4, damage=(1, 0)),
    Part(corner="left", inside=2, slide=3, shortcut=4, name=AWKWARD, damage=(0, 2)),
    Part(bump=5, snow=True),
    Part(straight=5, snow=True, checkpoint=True),
)
EVERY_ZONE = tuple(Leg(zone.name, zone.routes[0].name) for zone in zones())
RALLY = checked(Rally(AWKWARD, (Stage(AWKWARD, PARTS), Stage("Tour", via=EVERY_ZONE))), zones())
SHORT, TOUR = roads(RALLY)


def texts(document):
    return [each.text for each in ElementTree.fromstring(document).iter(f"{SVG}text")]


def test_every_note_is_painted_and_can_be_found_by_its_space():
    found = ElementTree.fromstring(stage_svg(SHORT)).findall(f".//{SVG}text[@class='note']")
    notes = {int(each.get("data-space")): each.text for each in found}
    assert notes == {5: "2", 6: "3", 7: "3", 8: "3", 9: "4", 10: "5"}


def test_names_stay_text():
    assert texts(stage_svg(SHORT)).count(AWKWARD) == 2
    assert texts(rally_svg(RALLY)).count(AWKWARD) == 3
    title = ElementTree.fromstring(outline_svg(SHORT)).findtext(f"{SVG}title")
    assert title == f"{AWKWARD}: 11 spaces, 1 corner"


@pytest.mark.parametrize("weather", [None, (True,) * 4])
def test_the_art_suits_a_strict_content_policy(weather):
    document = stage_svg(TOUR, weather)
    elements = list(ElementTree.fromstring(document).iter())
    assert not {each.tag for each in elements} & {f"{SVG}style", f"{SVG}script", f"{SVG}filter"}
    assert not any("style" in each.attrib for each in elements)
    ids = [each.get("id") for each in elements if each.get("id")]
    assert len(ids) == len(set(ids))
    assert set(re.findall(r'(?:href="|url\()#?([^")]+)', document)) == set(ids)


def test_different_boards_share_no_ids():
    boards = board(SHORT), board(SHORT, (True,)), board(TOUR)
    ids = [name for each in boards for name in re.findall(r' id="([^"]+)"', each.art)]
    assert len(ids) == len(set(ids)) > 0


def test_weather_changes_the_surface_and_moves_nothing():
    mixed, dry, snowy = board(SHORT), board(SHORT, (False,)), board(SHORT, (True,))
    surfaces = [(TARMAC.road in each.art, SNOW.road in each.art) for each in (mixed, dry, snowy)]
    assert surfaces == [(True, True), (True, False), (False, True)]
    assert mixed.spots == dry.spots == snowy.spots


def test_an_outline_is_small_and_marks_snow():
    assert 'class="snow"' in outline_svg(SHORT)
    assert 'class="snow"' not in outline_svg(TOUR)
    assert 'stroke="currentColor"' in outline_svg(TOUR)
    assert len(outline_svg(TOUR)) < 4000


def test_a_board_stays_light():
    assert len(board(TOUR).art) < 400_000


def test_a_rally_sheet_names_its_stages_and_explains_its_marks():
    assert {"Stage 2: Tour", "Shortcut", "Damage 2"} <= set(texts(rally_svg(RALLY)))


def test_cars_differ_by_number_and_pattern_as_well_as_colour():
    patterns = set()
    for seat, colour in enumerate(LIVERIES):
        car = ElementTree.fromstring(car_shape(seat))
        assert car.findtext(".//text") == str(seat + 1)
        assert colour in car_shape(seat)
        patterns.add(tuple(each.get("d") for each in car.iter("path")))
    assert len(patterns) == len(set(LIVERIES)) == 4


@pytest.mark.slow
def test_a_drawing_does_not_depend_on_hash_order():
    script = (
        "from pacenote.games.rallyman.drawing import rally_svg;"
        "from pacenote.games.rallyman.random_rally import random_rally;"
        "print(ascii(rally_svg(random_rally(3, stages=2))))"
    )
    drawings = {
        subprocess.check_output(
            [sys.executable, "-c", script], env={**os.environ, "PYTHONHASHSEED": seed}
        )
        for seed in ("1", "2")
    }
    assert len(drawings) == 1
