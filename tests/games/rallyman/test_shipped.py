import tomllib
from importlib.resources import files
from itertools import product
from typing import get_args

import pytest

from pacenote.core.schema import convert
from pacenote.games.rallyman.course import Leg, Rally, Scenery, Stage
from pacenote.games.rallyman.course_check import checked
from pacenote.games.rallyman.drawing import board
from pacenote.games.rallyman.road import roads
from pacenote.games.rallyman.shipped import RALLIES, zones

COURSES = files("pacenote.games.rallyman") / "courses"


def load(stem):
    data = tomllib.loads((COURSES / f"{stem}.toml").read_text(encoding="utf-8"))
    assert (data.pop("format"), data.pop("game")) == (1, "rallyman")
    return checked(convert(data, Rally), zones())


def snow_share(road):
    return sum(road.snowy(space.id, None) for space in road.places[1:-1]) / road.length


def test_each_scenery_has_a_zone_of_several_routes():
    assert sorted(zone.scenery for zone in zones()) == sorted(get_args(Scenery))
    assert all(len(zone.routes) >= 3 for zone in zones())


def test_any_two_routes_join_in_either_direction():
    legs = [
        Leg(zone.name, route.name, reverse)
        for zone in zones()
        for route in zone.routes
        for reverse in (False, True)
    ]
    for via in product(legs, repeat=2):
        (road,) = roads(checked(Rally("Pair", (Stage("SS1", via=via),)), zones()))
        assert 30 <= road.length <= 60


def test_every_course_file_is_offered():
    assert {file.name for file in COURSES.iterdir()} == {f"{stem}.toml" for stem in RALLIES}


@pytest.mark.parametrize("stem", RALLIES)
def test_a_rally_has_raceable_stages_on_landscape_boards(stem):
    rally = load(stem)
    assert rally.description
    assert len(rally.stages) == (1 if stem == "first-gear" else 3)
    for road in roads(rally):
        assert 40 <= road.length <= 90
        assert road.checkpoints
        drawn = board(road)
        assert 1.1 < drawn.width / drawn.height < 2.6
        assert all(space.part.name in drawn.art for space in road.places if space.part.name)


def test_the_first_rally_shows_every_kind_of_space():
    (road,) = roads(load(RALLIES[0]))
    assert {"slide", "shortcut", "bump"} <= {space.kind for space in road.spaces}


def test_the_rallies_cover_tarmac_snow_and_a_mixture():
    assert all(snow_share(road) == 0 for road in roads(load("tour-des-vignes")))
    assert all(snow_share(road) == 1 for road in roads(load("white-night")))
    assert all(0.2 < snow_share(road) < 0.8 for road in roads(load("sea-to-summit")))
