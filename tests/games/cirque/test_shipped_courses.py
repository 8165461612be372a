import re
from itertools import pairwise
from pathlib import Path
from typing import get_args

import pytest
import shapely
from msgspec.structs import fields

from pacenote.core.match import Dice, Match, Seat
from pacenote.files.courses import parse_course, shipped_course
from pacenote.games.cirque import course
from pacenote.games.cirque.packs import standard_pack

MANUAL = (Path(__file__).parents[3] / "docs/designing/cirque-courses.md").read_text("utf-8")


@pytest.mark.parametrize(
    ("name", "theme"),
    [("emerald-hell", "jungle"), ("dry-gulch", "west"), ("pharaohs-mile", "desert")],
)
def test_1_2_a_shipped_course_has_all_that_a_course_should(name, theme):
    circuit = shipped_course(name).layout
    pack = standard_pack()
    assert (circuit.theme, circuit.finish) == (theme, None)
    assert len(circuit.referees) in (4, 5)
    assert {area.kind for area in circuit.terrain} == set(get_args(course.Ground))
    assert any(area.tall for area in circuit.terrain)

    assert circuit.fortune[-1].gift
    assert sum(omen.effect != "nothing" for omen in circuit.fortune) > 3
    assert all(("{pilot}" in row.text) == (row.who != "everyone") for row in circuit.fortune)

    lap = shapely.MultiLineString(
        [(a.at, b.at) for a, b in pairwise((circuit.start, *circuit.lap))]
    )
    factions = {conveyance.faction for conveyance in pack.gallery}
    assert any(spoiler.factions for spoiler in circuit.spoilers)
    for spoiler in circuit.spoilers:
        assert lap.distance(shapely.Point(spoiler.at)) < pack.figures.spoiler_range
        assert set(spoiler.factions) <= factions


def test_the_manuals_example_can_be_raced():
    example = parse_course(re.search("```toml\n(.*?)```", MANUAL, re.S)[1].encode())
    game = example.definition
    match = Match(example, game.options({}), [Seat(n, "club") for n in "AB"], Dice.seeded(1))
    list(match.run())
    assert "finished" in {pilot.status for pilot in match.state.pilots}


def test_the_manual_has_every_key_and_every_look():
    for kind in (course.Circuit, course.Line, course.Area, course.Spoiler, course.Omen):
        for field in fields(kind):
            assert f"`{field.name}`" in MANUAL
    for words in (course.Theme, course.Ground, course.Look, course.Figure):
        for word in get_args(words):
            assert f'`"{word}"`' in MANUAL
