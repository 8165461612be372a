"""A review claims only what it measured."""

import re
from functools import cache
from random import Random

import pytest
from msgspec.structs import replace

from pacenote.analysis.debrief import Debrief
from pacenote.analysis.hints import tips
from pacenote.analysis.review import review
from pacenote.core.protocol import Decision, Hint, StandIn
from pacenote.games.cirque.moves import Enter, Plot
from pacenote.games.cirque.phases import Plotting
from pacenote.library.coaching import review_of
from tests.consulting import quick_match, raced
from tests.following import in_fifth_on_space_eight
from tests.hosts import new_match
from tests.shipped import NAMES

TURNS = {
    "rallyman": r"Before stage 1|Turn \d+, .+ in (neutral|\d\w\w)",
    "grandprix": r"Round \d+, .+, Control \d+",
    "bobsleigh": r"Run [1-4]",
    "cirque": r"Turn \d+, .+",
}


def reviewed(match):
    return review_of(match, review(match)).seats[0]


@cache
def standing_still():
    """Ann pays to brake at once, in every turn of a race of five."""
    match = quick_match("cirque", ["Ann", *["bot:club"] * 4], seed=2)
    club = match.game.bots["club"](match.rules)
    list(match.run())
    while not match.finished:
        view = match.view(0)
        still = isinstance(view.race.phase, Plotting)
        match.play(Decision(0, Plot(brake_at=0) if still else club.choose(view, Random(1))))
        list(match.run())
    return match, reviewed(match)


def test_standing_still_is_an_error_however_far_behind():
    _, ann = standing_still()
    stops = [each for each in ann.decisions if each.move == "straight, brake at 0"]
    assert len(stops) >= 8
    assert stops[-1].lost < 0.001
    assert {each.grade for each in stops} <= {"mistake", "blunder"}
    assert all("to stand still" in each.fault for each in stops)
    assert all(0.25 <= each.ground < 3.5 for each in stops)


def test_decisions_cannot_lose_more_than_the_chance_that_there_was():
    match, ann = standing_still()
    assert 0.19 < ann.lost <= ann.expected == pytest.approx(0.2)
    assert ann.expected - ann.lost + ann.luck + ann.rest == pytest.approx(ann.actual)
    assert not ann.adds_up
    assert re.findall(r"[\d.]+%", ann.summary) == ["20.0%"]
    figures = Debrief(match).figures(review(match)[0])
    assert [each.label for each in figures] == ["Chance at the start", "Errors", "Result"]


def test_a_choice_that_the_coach_cannot_judge_is_neither_graded_nor_ranked():
    match, ann = standing_still()
    assert not any(isinstance(match.steps[it.step - 1].given.move, Enter) for it in ann.decisions)
    (tip,) = tips(match.coach, match.rules.view(match.state_at(0), 0))
    assert "no favourite" in tip.reason


def test_a_grand_prix_car_that_trails_is_graded_on_the_chance_that_it_had_left():
    coach = quick_match("grandprix", ["Ann", "Bo"]).coach
    assert coach.gravity(0.005, 0, best=0.5) < 0.25
    assert coach.gravity(0.005, 0, best=0.02) > 1
    assert coach.worded_loss(0.005, 0, 0.02) == "0.5% (25% of the chance left)"


def test_totals_beyond_the_starting_chance_are_not_shown():
    races = (quick_match("grandprix", ["Ann", "bot:random"], seed) for seed in range(400))
    for match in races:
        list(match.run())
        while not match.finished:
            match.play(Decision(0, match.coach.rank(match.view(0))[-1][0]))
            list(match.run())
        if (ann := reviewed(match)).lost > ann.expected:
            break
    assert ann.lost > ann.expected
    assert not ann.adds_up
    assert "swung too far" in ann.summary
    assert "Decisions cost" not in ann.summary


@pytest.mark.parametrize("name", NAMES)
def test_every_error_has_its_turn_and_its_fault_in_the_tables_words(name):
    errors = 0
    for seed in range(1 if name == "cirque" else 4):
        ann = reviewed(raced(quick_match(name, ["Ann", "bot:club"], seed), "random", steps=300))
        for each in ann.decisions:
            assert re.fullmatch(TURNS[name], each.moment)
            assert each.played[0].isupper()
            assert bool(each.better) == (each.grade != "best")
            assert bool(each.fault) == (each.grade not in ("best", "good"))
            errors += bool(each.fault)
    assert errors


def test_the_wrong_order_of_an_attack_is_explained_and_turns_are_counted():
    match = in_fifth_on_space_eight(0)
    match.play(Hint(0))
    for text in ("seat 1: attack 4 5 gas gas", "roll attack: clear, clear, clear, clear"):
        match.play_text(text)
    for die in ("4", "5", "gas", "gas"):
        match.play_text(f"seat 1: {die}")
    match.play_text("seat 1: 4")
    *earlier, order = [each for each in reviewed(match).decisions if "Turn 4" not in each.moment][
        :-1
    ]
    assert (order.moment, order.played, order.better) == (
        "Turn 3, space 8 in 5th",
        "Gear 4",
        "In this order: 5, 4, gas, gas",
    )
    assert "space 12 in 5th" in order.fault
    assert [each.hinted for each in earlier] == [
        each.moment.startswith("Turn 3") for each in earlier
    ]
    assert order.hinted
    assert not reviewed(match).decisions[-1].hinted


@pytest.mark.parametrize("name", NAMES)
def test_nobody_is_graded_on_a_stand_ins_moves(name):
    driven = raced(quick_match(name, ["Ann", "bot:club"]), "random", steps=120)
    match = quick_match(name, ["Ann", "bot:club"])
    for step in driven.steps:
        own = isinstance(step.given, Decision) and step.given.seat == 0
        match.play(replace(step.given, stand_in=StandIn("handed", "random")) if own else step.given)
    ann = reviewed(match)
    assert reviewed(driven).lost > 0
    assert (ann.decisions, ann.lost) == ((), 0)
    assert f"{ann.stood_in} moves made for Ann by a stand-in" in ann.summary
    assert "With luck removed" not in ann.summary


def test_dice_that_were_never_rolled_did_not_come_out_even():
    assert reviewed(new_match()).summary.endswith(
        "There is no decision to grade. No roll has made a difference."
    )


def test_half_a_win_is_explained():
    for seed in range(400):
        match = raced(quick_match("grandprix", ["Ann"], seed), "random")
        if match.pending.standings[0].reason:
            break
    ann = reviewed(match)
    assert ann.actual == 0.5
    assert "Nobody won outright" in ann.summary
