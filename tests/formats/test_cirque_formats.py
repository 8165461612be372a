"""Le Grand Cirque's files in released formats keep opening. Never rewrite a sample."""

from pathlib import Path

import pytest

import pacenote
from pacenote.files.records import load_record
from pacenote.games.cirque.events import MoveRolled

HERE = Path(__file__).parent


def test_a_format_1_course_opens():
    course = pacenote.load_course(HERE / "cirque-course-1.toml")
    assert course.summary == "110 by 48 inches, 1 gate, 2 spoilers"
    assert course == pacenote.replay(HERE / "cirque-finished-1.json").course


@pytest.mark.parametrize(
    ("name", "order", "sheets"),
    [
        (
            "finished",
            ["Di", "Ann", "Bo", "Zoë", "Latecomer"],
            [(22, 1, 0), (12, 1, 0), (10, 0, 1), (5, 0, 0), (17, 0, 0)],
        ),
        (
            "console",
            ["Latecomer", "Ann", "Bo", "Zoë", "Di"],
            [(11, 0, 0), (10, 0, 0), (4, 0, 2), (17, 2, 0), (18, 1, 0)],
        ),
    ],
)
def test_a_format_1_record_has_the_result_that_its_players_saw(name, order, sheets):
    record = HERE / f"cirque-{name}-1.json"
    assert [row.name for row in pacenote.replay(record).standings] == order
    pilots = load_record(record).state.pilots
    assert [(pilot.energy, pilot.wounds, pilot.cad_marks) for pilot in pilots] == sheets


@pytest.mark.parametrize(
    ("rules", "run_ups", "energy"), [(1, [], [13, 17, 15, 15]), (2, [4, 4], [17, 21, 19, 19])]
)
def test_a_field_in_rows_starts_as_its_version_of_the_rules_had_it(rules, run_ups, energy):
    record = HERE / f"cirque-rows-{rules}.json"
    assert pacenote.verify(record).fair
    match = load_record(record)
    rolls = (e for step in match.steps for e in step.events if isinstance(e, MoveRolled))
    assert [roll.run_up for roll in rolls if roll.run_up] == run_ups
    assert [pilot.ceiling for pilot in match.state.pilots] == energy
    assert [row.name for row in pacenote.replay(record).standings] == ["Di", "Ann", "Bo", "Cy"]
