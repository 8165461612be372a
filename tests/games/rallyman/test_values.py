"""The rules engine, searched exactly, against expected times that were worked out elsewhere."""

import json

import pytest

from pacenote.games.rallyman.options import Options
from pacenote.games.rallyman.rallyman import Rallyman
from tests.games.rallyman.expectimax import Expectimax
from tests.games.rallyman.table import CASES, Table, read_rally


def cases():
    for case in json.loads((CASES / "values.json").read_text(encoding="utf-8")):
        course, settings = case["course"].removesuffix(".toml"), case.get("set", {})
        if course == "long-col" and settings.get("time_attack", True):
            continue  # With every count of markers, it has too many states for a plain search.
        name = " ".join([course, case["tyres"], *(f"{k}={v}" for k, v in settings.items())])
        slow = course != "drag-strip" and (course != "farm-lane" or "time_attack" not in settings)
        yield pytest.param(case, id=name, marks=[pytest.mark.slow] if slow else [])


@pytest.mark.parametrize("case", list(cases()))
def test_12_best_play_takes_the_expected_time(case):
    rules = Rallyman(read_rally(CASES / case["course"]), Options(**case.get("set", {})), 1)
    seconds = Expectimax(rules).seconds(Table(rules).fit(case["tyres"]).state)
    assert seconds == pytest.approx(case["expect"]["expected_seconds"], abs=0.001)
