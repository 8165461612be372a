"""`pacenote solve` with a Rallyman position or a target."""

import pytest

import pacenote
from tests.games.rallyman.table import CASES

FARM_LANE = CASES / "farm-lane.toml"
POSITION = "space=7,gear=5,markers=7,sisu=no"


def test_a_position_has_the_values_that_the_library_gives(run):
    solved = run("solve --json --position", POSITION, FARM_LANE).json
    library = pacenote.solve(FARM_LANE, position=POSITION)
    assert (solved["expected_seconds"], solved["exact"]) == (library.expected_seconds, True)
    assert solved["moves"] == library.details["moves"]
    told = run("solve --position", POSITION, FARM_LANE).out
    assert f"0.00 s  {solved['moves'][0]['move']}" in told


def test_a_target_costs_the_moves_in_chance(run):
    solved = run("solve --json --target 35 --position", POSITION, FARM_LANE).json
    assert solved["chance"] == pytest.approx(0.8757, abs=1e-5)
    for move in solved["moves"]:
        assert move["chance"] + move["cost"] == pytest.approx(solved["chance"])
    assert "making 43 s with best play: 96.9%" in run("solve --target 43", FARM_LANE).out
