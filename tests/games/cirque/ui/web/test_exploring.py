"""Any moment of a race, on the analysis board and as a review's "Try again"."""

import re
from functools import cache
from urllib.parse import parse_qs

import pytest

from pacenote.analysis.review import review
from pacenote.analysis.training import puzzles
from pacenote.analysis.training.form import race_form
from pacenote.core.protocol import Decision
from pacenote.games.cirque import phases
from pacenote.games.cirque.packs import KEPT_BACK
from tests.consulting import raced
from tests.games.cirque.ui.web.ring import sprint, values, words
from tests.training import answered, frame, shown

KINDS = (
    *(phases.Entering, phases.Dealing, phases.Fuelling, phases.CardTurning, phases.Acting),
    *(phases.MoveRolling, phases.Plotting, phases.Attacking, phases.Fighting, phases.Over),
    *(phases.QuestionDrawing, phases.Quizzing, phases.Dashing),
)


@cache
def whole_race():
    options = {"lightning": True, "fortune": True, "jokers": 2, "laps": 2, "turn_limit": 4}
    return raced(sprint("Ann", "Bo", "Cy", entered="", seed=4, **options), "random")


def firsts(match):
    """The first step of each kind of moment."""
    steps = reversed(range(len(match.steps) + 1))
    return {type(match.state_at(step).phase): step for step in steps}


def mover(match, step):
    given = match.steps[step].given if step < len(match.steps) else None
    return given.seat + 1 if isinstance(given, Decision) else 1


def ways_on(panel):
    """The steps that a panel's links, buttons and dice lead to."""
    links = (parse_qs(href[1:]) for href in values(panel, "href") if href.startswith("?"))
    dice = dict(re.findall(r'name="(die-\d+)" value="([^"]*)"', panel))
    faces = re.findall(r'name="face" value="([^"]*)"', panel)
    rolls = [",".join(dice.values())] if dice else faces
    return [*(link["then"][0] for link in links), *values(panel, "data-move"), *rolls]


@pytest.fixture
def hosted(operator):
    return operator.app.state.host.create


def sketched(client, query, **gesture):
    return client.post(f"/position/sketch?{query}", json=gesture)


@pytest.mark.parametrize("every", [False, pytest.param(True, marks=pytest.mark.slow)])
def test_every_moment_opens_as_an_estimate_and_leads_on(operator, hosted, every):
    match = whole_race()
    table = hosted(match)
    assert set(KINDS) <= set(firsts(match))
    for step in range(len(match.steps) + 1) if every else firsts(match).values():
        for tab in ("", "own"):
            address = {"table": table, "step": step, "seat": mover(match, step), "tab": tab}
            board = shown(operator, **address)
            if step == len(match.steps):
                assert "wins" in words(board["panel"])
            elif 'class="flag"' not in board["panel"]:
                assert "estimated" in board["head"]
                after = shown(operator, **address, then=ways_on(board["panel"])[:1])
                assert 'id="step-back"' in after["head"]


def test_a_card_is_offered_with_its_holder(operator, hosted):
    match = whole_race()
    panel = shown(operator, table=hosted(match), step=firsts(match)[phases.CardTurning])["panel"]
    assert re.findall(r"[♠♥♦♣] (\w+)", panel) == ["Ann", "Bo", "Cy"]


@pytest.mark.parametrize("kind", [phases.Entering, phases.Quizzing])
def test_nothing_is_called_best_where_the_coach_has_no_opinion(operator, hosted, kind):
    address = {"table": hosted(whole_race()), "step": firsts(whole_race())[kind]}
    panel = shown(operator, **address)["panel"]
    assert len(values(panel, "data-move")) > 2
    assert "Best" not in panel
    assert "cannot judge" in frame(operator, "puzzle", **address).json()["error"]


@pytest.mark.parametrize("kind", [phases.Plotting, phases.Dashing])
def test_a_plot_is_dragged_out_and_played(operator, hosted, kind):
    match = whole_race()
    table, step = hosted(match), firsts(match)[kind]
    address = {"table": table, "step": step, "seat": mover(match, step)}
    query = "&".join(f"{name}={value}" for name, value in address.items())
    plan = sketched(operator, query, grip="ghost", at=[900, 100]).json()["plan"]
    assert plan != ["straight"]
    assert plan[0] in values(shown(operator, **address, tab="own", plan=plan)["panel"], "data-move")
    assert 'id="step-back"' in shown(operator, **address, then=plan)["head"]
    assert 'id="verdict"' in answered(operator, plan, **address)


def test_a_sheet_is_shown_as_the_line_leaves_it(operator, hosted):
    match = sprint()
    seat, table = match.pending.seats[0], hosted(match, hints=True)
    query = f"table={table}&step={len(match.steps)}&then=steam+ahead"
    sheet = sketched(operator, query, grip="sheet", figures={"seat": seat}).json()["parts"]["sheet"]
    assert f"Energy {match.state.pilots[seat].energy - 2} of" in words(sheet)
    for wrong in (2, -1, 0.5):
        assert sketched(operator, query, grip="sheet", figures={"seat": wrong}).status_code == 400


def until(kind):
    match = sprint(lightning=True)
    while not isinstance(match.state.phase, kind):
        seat = match.pending.seats[0]
        if isinstance(match.state.phase, phases.Quizzing):
            put = match.options.pack.questions[match.state.phase.question]
            match.play_text(f"seat {seat + 1}: answer {put.offered.index(put.answer) + 1}")
        else:
            match.play_text(f"seat {seat + 1}: manhandle")
        while list(match.run()) and isinstance(match.state.phase, phases.Attacking):
            match.play_text(f"seat {match.pending.seats[0] + 1}: pass")
    return match


def test_a_sealed_plot_changes_nothing_that_is_shown(operator, hosted):
    def explored(plot):
        match = until(phases.Dashing)
        match.play_text(f"seat 2: {plot}")
        table = hosted(match, hints=True)
        boards = [
            shown(operator, table=table, step=999, seat=seat, tab=tab, then=line)
            for seat in (1, 2)
            for tab in ("", "own")
            for line in ([], ["straight"])
        ]
        return str(boards).replace(table, "")

    assert explored("left 40") == explored("right 10, brake at 1")


def test_a_question_is_kept_back_until_it_is_settled_or_the_race_is_over(operator, hosted):
    match = until(phases.Quizzing)
    drawn, questions = firsts(match)[phases.QuestionDrawing], match.options.pack.questions

    def asked(table):
        boards = (shown(operator, table=table, step=drawn, then=[number]) for number in "12")
        return [words(board["panel"]) for board in boards]

    assert all(KEPT_BACK.ask in panel for panel in asked(hosted(match, hints=True)))
    for seat in (1, 2):
        match.play_text(f"seat {seat}: resign")
    assert all(it.ask in panel for it, panel in zip(questions, asked(hosted(match)), strict=True))


def test_trying_again_faults_just_what_the_review_calls_a_mistake():
    match = whole_race()
    graded = [(it.seat, each) for it in review(match) for each in it.decisions]
    assert {"best", "inaccuracy", "mistake"} <= {each.grade for _, each in graded}
    for seat, each in graded:
        then = match.snapshot()
        then.rewind(each.step)
        played, best = (
            puzzles.grade(then, seat, [match.rules.read_move(text)])
            for text in (each.move, each.best)
        )
        assert played.right == (each.grade not in ("mistake", "blunder"))
        assert best.right


def test_form_names_a_habit_for_every_slip():
    errors = [each for it in review(whole_race()) for each in race_form(whole_race(), it).errors]
    assert all(each.habit for each in errors)
    assert len({each.habit for each in errors}) > 2


def test_a_leader_who_cannot_lose_is_still_judged_by_ground(operator, hosted):
    match = sprint(laps=4)
    seat = match.pending.seats[0]
    match.play_text(f"referee: amend gates of seat {seat + 1} to 6")
    address = {"table": hosted(match, hints=True), "step": len(match.steps), "seat": seat + 1}
    idle = "manhandle 3 toward 270 facing 270"
    verdict = puzzles.grade(match, seat, [match.rules.read_move(idle)])
    assert verdict.cost < match.coach.mistake
    assert f"✗ It costs {verdict.ground:.2f} turns" in answered(operator, [idle], **address)
    best = match.rules.write_move(match.coach.best(match.view(seat)))
    assert "✓ The best" in answered(operator, [best], **address)
