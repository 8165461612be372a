from math import cos, sin, tau

import pytest

from pacenote.core.errors import BadInput
from pacenote.core.game import Course, course_data, read_course
from pacenote.core.schema import convert
from pacenote.games.cirque.course import Circuit
from pacenote.games.cirque.course_check import checked
from pacenote.games.cirque.game import GAME
from pacenote.games.cirque.random_course import lap_length, random_course
from tests.games.cirque.rules.paddock import area
from tests.games.cirque.table.tabletop import FIELD, Tabletop, model

RIVER = area("impassable", 60, 0, 62, 60)


def check(**keys):
    return checked(convert(FIELD | keys, Circuit))


def outline(*corners):
    return [area("rough", 1, 1, 2, 2), {"kind": "rough", "outline": [list(c) for c in corners]}]


@pytest.mark.parametrize(
    ("keys", "message", "where"),
    [
        ({"fortune": [{"text": "Rain."}]}, "fortune: .* 1 of 6 rows. Give 6", ("fortune",)),
        (
            {"referees": [{"name": "Pym", "at": [97, 3]}]},
            r"referee 1, at: 'Pym' is off the table, at \[97, 3\]. Keep it within 96 across",
            ("referees", 0, "at"),
        ),
        (
            {"spoilers": [{"name": name, "at": [3, 3]} for name in ("Geese", "Goat", "GEESE")]},
            "spoiler 3, name: spoiler 1 is also called 'GEESE'. Rename",
            ("spoilers", 2, "name"),
        ),
        (
            {"terrain": outline((0, 0), (9, 0), (9, 61))},
            "terrain 2, outline: corner 3 is off the table",
            ("terrain", 1, "outline"),
        ),
        (
            {"terrain": outline((0, 0), (8, 8), (8, 0), (0, 8))},
            r"crosses or touches itself near \[4.0, 4.0\]. List the corners in order",
            ("terrain", 1, "outline"),
        ),
        ({"terrain": outline((0, 0), (4, 4), (8, 8))}, "no ground", ("terrain", 1, "outline")),
        ({"terrain": outline((1, 1), (1, 1), (1, 1))}, "no ground", ("terrain", 1, "outline")),
        (
            {"terrain": outline(*((n / 9, 2 + n % 2 * 50) for n in range(90)), (11, 1), (0, 1))},
            "over 12 times as long .* Smooth",
            ("terrain", 1, "outline"),
        ),
        ({"gates": [], "finish": None}, "would end as it began. Add a gate", ("gates",)),
        (
            {"gates": [{"at": [70, 2], "heading": 90, "width": 10}]},
            r"gate 1: a flag is off the table, at \[70, -3\]",
            ("gates", 0),
        ),
        ({"terrain": [area("impassable", 68, 20, 72, 40)]}, "gate 1: .* no room", ("gates", 0)),
        ({"terrain": [area("impassable", 0, 0, 96, 60)]}, "start: .* no room", ("start",)),
        ({"terrain": [RIVER]}, "gate 1: a Large .* from the start. Leave a way", ("gates", 0)),
        ({"terrain": [RIVER, area("clear", 59, 9, 63, 12)]}, "cannot get here", ("gates", 0)),
        ({"terrain": [area("impassable", 80, 0, 82, 60)]}, "finish: .* from gate 1", ("finish",)),
        ({"terrain": [area("impassable", 33, 0, 34, 60)]}, "start: .* field of 30", ("start",)),
    ],
)
def test_a_bad_course_is_refused_with_the_place_and_the_cure(keys, message, where):
    with pytest.raises(BadInput, match=message) as refusal:
        check(**keys)
    assert refusal.value.keys == where


def test_a_bridge_makes_a_way_and_a_line_may_reach_the_edge():
    gates = [{"at": [70, 30], "heading": 90, "width": 60}]
    assert check(terrain=[RIVER, area("clear", 59, 9, 63, 12.5)], gates=gates).gates[0].width == 60


def test_a_gate_that_spans_a_wall_does_not_join_its_two_sides():
    wall = area("impassable", 0, 45, 96, 46)
    gates = [{"at": [70, 45], "heading": 90, "width": 28}]
    with pytest.raises(BadInput, match="finish: a Large conveyance cannot get here"):
        check(terrain=[wall], gates=gates, finish={"at": [90, 53], "heading": 90, "width": 8})


def test_outlines_that_are_too_tangled_to_lay_out_are_refused():
    teeth = [[10 + n, 50 if n % 2 else 5] for n in range(44)] + [[70, 2], [5, 2]]
    combs = [
        {"kind": "rough", "outline": teeth},
        {"kind": "rough", "outline": [t[::-1] for t in teeth]},
    ]
    with pytest.raises(BadInput, match=r"terrain 2: .* over 1,000 times\. Smooth them"):
        check(depth=96, terrain=combs)


@pytest.mark.slow
def test_the_largest_course_that_a_file_may_hold_is_checked_and_its_ways_found():
    def star(x, y):
        spokes = ((n * tau / 100, 9 if n % 2 else 6) for n in range(100))
        corners = [[x + size * cos(angle), y + size * sin(angle)] for angle, size in spokes]
        return {"kind": "impassable", "outline": corners}

    keys = {
        "width": 240,
        "depth": 240,
        "terrain": [star(15 + 26 * (n % 9), 70 + 26 * (n // 9)) for n in range(60)],
        "gates": [
            {"at": [28 + 26 * (n % 8), 83 + 26 * (n // 8)], "heading": 90, "width": 6}
            for n in range(30)
        ],
    }
    assert len(check(**keys).terrain) == 60
    top = Tabletop(model(230, 235), **keys)
    assert 250 < top.table.remaining(top.state, 0) < 290


def test_random_courses_are_sound_varied_and_repeatable():
    circuits = [random_course(seed) for seed in range(-2, 10)]
    assert len({circuit.terrain for circuit in circuits}) == len(circuits)
    assert {circuit.theme for circuit in circuits} == {"jungle", "west", "desert"}
    assert circuits[2] == random_course(0)
    for circuit in circuits:
        assert 150 <= lap_length(circuit) <= 180
        assert len(circuit.referees) in (4, 5)
        assert (len(circuit.spoilers) >= 2, len(circuit.fortune)) == (True, 6)
        course = Course(GAME, circuit)
        assert read_course(course_data(course), lambda _: GAME) == course
