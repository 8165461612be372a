import csv
import re
import sys
from pathlib import Path

import pytest

from pacenote.cli.long_runs import with_error
from tests.plugins import SMALL_GAMES, installed


@pytest.fixture
def pig(monkeypatch):
    monkeypatch.setattr(sys, "path", [*sys.path])
    with installed(pig=SMALL_GAMES["pig"]):
        yield


def write_bot(move):
    Path("mine.py").write_text(f"class Mine:\n    def choose(self, turn):\n        return {move}\n")
    sys.modules.pop("mine", None)


def test_json_is_alone_on_standard_output(run):
    ran = run("benchmark novice --suite bobsleigh --workers 1 --json")
    data = ran.json
    assert (data["suite"], data["bot"], data["exact"]) == ("bobsleigh-1", "novice", True)
    assert 0 < data["stderr"] < data["raw_stderr"] < data["regret"]
    assert sum(course["races"] for course in data["courses"]) == data["races"] == 200
    assert "worst_record" not in data
    assert "200/200" in ran.err


def test_ones_own_bot_is_measured_and_its_worst_race_saved_for_review(run, pig):
    write_bot("turn.choices()[-1]")
    for _ in range(2):  # The second replaces what the first saved.
        ran = run("benchmark mine.py:Mine --suite pig --workers 1 --worst worst.json")
        assert re.search(r"Regret of Mine: [\d.]+ ± [\d.]+% of a win", ran.out), ran.err
    assert "pacenote review worst.json" in ran.out
    assert run("review worst.json --json").json["seats"][0]["lost"] > 0


def test_a_bots_illegal_move_names_the_course_and_the_race(run, pig):
    write_bot("'fly'")
    ran = run("benchmark mine.py:Mine --suite pig --workers 1")
    assert ran.code == 2
    assert "To Ten, race 1, the bot Mine, its move 'fly'" in ran.err


@pytest.mark.parametrize(
    ("command", "words"),
    [
        ("benchmark nocive", "bot: Rallyman has no bot 'nocive'. Write 'novice'"),
        ("benchmark club,best", "has no bot 'club,best'"),
        ("benchmark missing.py:Bold", "missing.py: there is no such file"),
        ("benchmark club --suite rallyman-9", "no suite 'rallyman-9'. Write 'rallyman-1'"),
        ("benchmark club --suite ?", "Use one of: rallyman-1, grandprix-1, bobsleigh-1"),
        ("benchmark club --suite cirque", "Le Grand Cirque has no suite"),
        ("benchmark club --workers 0", "workers: 0 is not possible"),
        ("benchmark club --worst lane.toml", "this file exists"),
        ("simulate cirque --bots random,random --regret", "regret: Le Grand Cirque has no solver"),
    ],
)
def test_refusals(run, lane, command, words):
    assert words in run(command).refusal


def test_simulate_tells_regret_only_when_asked_and_says_if_it_is_an_estimate(run):
    command = "simulate bobsleigh --bots novice --races 3 --seed 1 --workers 1 --csv seats.csv"
    assert "Regret" not in run(command).out
    assert "regret" not in Path("seats.csv").read_text()
    assert "Regret is an estimate: later runs." in run(f"{command} --regret").out
    data = run(f"{command} --regret --set runs=1 --json").json
    (row,) = csv.DictReader(Path("seats.csv").read_text().splitlines())
    assert float(row["regret"]) == data["seats"][0]["regret"] > 0
    assert (data["regret_unit"], data["regret_estimate"]) == ("seconds", None)


@pytest.mark.parametrize(
    ("amount", "error", "unit", "words"),
    [
        (1.049, 0.123, "seconds", "1.05 ± 0.12 s"),
        (1623.6, 164.9, "seconds", "1,624 ± 165 s"),
        (-0.0133, 0.0288, "chances", "−1.3 ± 2.9%"),
        (-1e-18, 0.0, "seconds", "0.00 ± 0.00 s"),
        (0.5, None, "chances", "50.00%"),
    ],
)
def test_a_figure_has_the_places_that_its_error_earns(amount, error, unit, words):
    assert with_error(amount, error, unit) == words
