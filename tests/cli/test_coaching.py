"""`solve`, `review`, hints and practice."""

import json
from pathlib import Path

import pytest

from pacenote.cli.waiting import showing_progress
from pacenote.core.coaching import Figure, Question, Solution
from pacenote.core.game import Course
from pacenote.kit.solving.coach import RulesCoach
from pacenote.kit.solving.progress import report
from tests import toys

CASES = Path(__file__).parents[1] / "cases"
FORMATS = CASES.with_name("formats")


@pytest.mark.parametrize(
    ("arguments", "key", "value"),
    [
        ("farm-lane.toml --tyres asphalt --set time_attack=false", "expected_seconds", 62.6179),
        ("farm-lane.toml --stage 1", "expected_seconds", 44.1383),
        ("open-road.toml", "pole_score", 0.607699),
        ("eiskanal.toml --set pace=flat", "expected_seconds", 44.996173),
    ],
)
def test_solve_gives_the_reference_values(run, arguments, key, value):
    course, *rest = arguments.split()
    solved = run("solve --json", CASES / course, *rest).json
    assert (solved[key], solved["exact"]) == (pytest.approx(value, abs=1e-4), True)
    assert "best play, exact" in run("solve", CASES / course, *rest).out


def test_each_field_of_any_games_question_is_a_flag(run, monkeypatch):
    class Handicap(Question, frozen=True):
        head_start: int = 0

    class Handicapper(RulesCoach):
        question_type = Handicap

        def solve(self, question):
            return Solution((Figure("asked", question.head_start),))

    course = Course(toys.game(toys.Dash, coach=Handicapper), toys.Lane("Lane", 2))
    monkeypatch.setattr("pacenote.cli.solve.load_course", lambda name: course)
    assert run("solve --head-start 3 toy --json").json["asked"] == 3


def test_solve_says_when_it_can_only_estimate(run, lane):
    solved = run("solve cirque --json").json
    assert (solved["exact"], bool(solved["estimate"])) == (False, True)


@pytest.mark.parametrize(
    ("arguments", "cure"),
    [
        ("lane.toml --stage 2", "stage"),
        ("lane.toml --stage 0", "stage"),
        ("lane.toml --tyres slick", "asphalt"),
        ("grandprix --tyres snow", "tyres"),
        ("bobsleigh --stage 1", "stage"),
        ("cirque --stage 1", "stage"),
        ("--stage=2 lane.toml", "stage"),
        ("lane.toml --tires snow", "Write 'tyres'"),
        ("lane.toml --stage", "lacks its value"),
        ("lane.toml --self 1", "no self"),
        ("lane.toml grandprix", "one course"),
        ("--stage 1", "one course"),
    ],
)
def test_solve_refuses_what_the_course_lacks(run, lane, arguments, cure):
    assert cure in run(f"solve {arguments}").refusal


def test_a_solo_review_adds_up_with_nothing_left_over(run, lane):
    seconds = run("play lane.toml --seats novice --seed 3 --out r.json --json").json["standings"]
    review = run("review r.json --json").json
    (seat,) = review["seats"]
    assert (review["unit"], seat["exact"], seat["actual"]) == (
        "seconds",
        True,
        seconds[0]["seconds"],
    )
    assert seat["expected"] == pytest.approx(run("solve lane.toml --json").json["expected_seconds"])
    assert seat["expected"] + seat["lost"] + seat["luck"] == pytest.approx(seat["actual"])
    assert seat["lost"] == pytest.approx(sum(each["lost"] for each in seat["decisions"]))
    worst = max(seat["decisions"], key=lambda each: each["lost"])
    assert f"{worst['step']}. seat 1: {worst['move']}\n" in run("replay r.json --steps").out
    told = run("review r.json").out
    assert seat["summary"] in told
    assert f"{worst['moment']}: {worst['grade'].capitalize()}" in told
    assert f"Played: {worst['played']}. {worst['fault']}\n  Better: {worst['better']}." in told
    assert f"pacenote play r.json --from {worst['step']}\n" in told


def test_a_hint_is_recorded_once_and_can_be_refused(run, lane):
    played = run("play lane.toml --seats you:Ann --out r.json", typed=["hint", "hint", "asphalt"])
    assert "tyres asphalt: best" in played.out
    assert json.loads(Path("r.json").read_text())["steps"] == [
        "hint: seat 1",
        "seat 1: tyres asphalt",
    ]
    (seat,) = run("review r.json --json").json["seats"]
    assert (seat["hints"], seat["decisions"][0]["hinted"]) == (1, True)
    assert "without hints" in run("play r.json --no-hints", typed=["hint"]).out


def test_a_hint_cannot_be_taken_back_out_of_the_record(run, lane):
    played = run("play lane.toml --seats you --out r.json", typed=["asphalt", "hint", "undo"])
    assert "a move stands" in played.out


def test_a_review_keeps_sealed_orders_sealed(run):
    orders = "P1 " + "3S " * 8
    run("play bobsleigh --seats you:Ann,you:Bo --out r.json", typed=[orders])
    assert len(json.loads(Path("r.json").read_text())["steps"]) == 1
    assert [seat["decisions"] for seat in run("review r.json --json").json["seats"]] == [[], []]


def test_practice_goes_back_to_a_step_with_fresh_dice_and_spares_the_record(run, lane):
    run("play lane.toml --seats novice --seed 3 --out r.json")
    original = Path("r.json").read_text()
    run("play r.json --from 5 --out p.json")
    before, after = json.loads(original), json.loads(Path("p.json").read_text())
    assert after["steps"][:4] == before["steps"][:4]
    assert after["dice"]["seed"] != before["dice"]["seed"]
    assert "another name" in run("play r.json --from 5 --out r.json").refusal
    assert "no step 999" in run("play r.json --from 999").refusal
    assert "needs a record" in run("play lane.toml --from 5").refusal
    run("play r.json --from 5")
    assert Path("r.json").read_text() == original


def test_practice_is_refused_where_there_is_nothing_to_race_from(run, lane):
    run("play lane.toml --seats you --out r.json")
    assert "no steps" in run("play r.json --from 1").refusal
    assert "--from" not in run("review r.json").out
    for name in ("postal-1.json", "cirque-console-1.json"):
        assert "cannot be practised" in run("play --from 1", FORMATS / name).refusal
    assert "--from" not in run("review", FORMATS / "postal-1.json").out


@pytest.mark.parametrize("flags", ["", "--json"])
def test_a_race_at_a_real_table_cannot_be_reviewed(run, flags):
    refusal = run(f"review {flags}", FORMATS / "cirque-console-1.json").refusal
    assert "cirque-console-1.json: a race at a real table cannot be reviewed" in refusal


def test_each_hint_in_a_sealed_round_is_told_once(run):
    orders = "P1 " + "3S " * 8
    command = "play bobsleigh --seats you:Ann,you:Bo --set runs=1 --out r.json"
    out = run(command, typed=["hint", orders, "hint", orders]).out
    assert [out.count(f"{name} takes a hint.") for name in ("Ann", "Bo")] == [1, 1]


def test_away_from_a_terminal_each_job_is_told_once(capsys):
    with showing_progress():
        for doing in ("Planning", "Preparing", "Planning"):
            report(doing, 0)
    assert capsys.readouterr().err == "Planning...\nPreparing...\n"
