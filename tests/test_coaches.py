"""What every game's coach must do, over races that are played at random."""

import json
from functools import cache
from math import fsum

import pytest

from pacenote.analysis.hints import tips
from pacenote.analysis.review import review
from pacenote.core.coaching import score
from pacenote.core.match import Dice, Match, Seat
from pacenote.core.protocol import Decision, Hint
from pacenote.core.record import read_record, write_record
from pacenote.files.courses import shipped_course
from pacenote.kit.conformance import new_match
from pacenote.kit.registry import at_a_real_table, find_game
from pacenote.library.coaching import review_of
from tests.conformance import SUITES

COURSES = ("first-gear", "county-fair", "larch-hollow", "dry-gulch")
SEEDS = range(3)

every_course = pytest.mark.parametrize("name", COURSES)
every_race = pytest.mark.parametrize(
    ("name", "seed"),
    [pytest.param(n, s, marks=[pytest.mark.slow] if s else []) for n in COURSES for s in SEEDS],
)


@cache
def played(name, seed):
    """With options, resignations and rulings drawn from the seed, but never at a real table."""
    course = shipped_course(name)
    match = SUITES[course.game].race(course, seed)
    if at_a_real_table(match):
        return played(name, seed + 1)
    return match, review(match)


def by_bots(name, *bots):
    course = shipped_course(name)
    seats = [Seat(f"{bot} {number}", bot) for number, bot in enumerate(bots)]
    match = Match(course, find_game(course.game).options({}), seats, Dice.seeded(5))
    list(match.run())
    return match


@every_race
def test_skill_luck_and_the_rest_add_up_to_the_result(name, seed):
    match, accounts = played(name, seed)
    timed = match.coach.unit == "seconds"
    assert [each.seat for each in accounts] == list(range(len(match.seats)))
    for row in match.pending.standings:
        each = accounts[row.seat]
        result = row.scored_seconds if timed else score(match.pending, row.seat)
        if not timed and all(other.reason for other in match.pending.standings):
            result = each.actual  # What a race that nobody wins is worth is each game's affair.
        assert each.actual == pytest.approx(result)
        assert each.luck == fsum(throw.luck for throw in each.throws)
        assert all(graded.lost >= 0 for graded in each.decisions)
        skill = each.lost if timed else -each.lost
        assert each.expected + skill + each.luck + each.rest == pytest.approx(result)


@every_race
def test_every_error_is_explained_whatever_the_options(name, seed):
    for seat in review_of(*played(name, seed)).seats:
        for each in seat.decisions:
            assert each.fault.endswith(".") == (each.grade not in ("best", "good"))


@pytest.mark.parametrize("name", ["first-gear", "county-fair"])
@pytest.mark.parametrize("bot", ["random", "club"])
def test_alone_and_exact_nothing_is_left_over(name, bot):
    (account,) = review(by_bots(name, bot))
    assert (account.estimate, account.rest) == ("", pytest.approx(0, abs=1e-6))
    assert account.decisions


def test_in_an_exact_duel_the_rest_is_what_the_rival_lost():
    ours, theirs = review(by_bots("county-fair", "novice", "random"))
    assert theirs.lost > 0
    assert (ours.rest, theirs.rest) == pytest.approx((theirs.lost, ours.lost), abs=1e-6)


@every_course
def test_the_best_bot_loses_nothing(name):
    best, careless = review(by_bots(name, "best", "random"))
    assert best.decisions
    assert not best.slips
    unstaked = [each.lost for each in best.decisions if each.winning is None]
    assert sum(unstaked) == pytest.approx(0, abs=1e-3)
    assert careless.lost > 0.01
    assert careless.worst(1)[0].gravity == max(graded.gravity for graded in careless.decisions)


@every_course
def test_hints_are_legal_best_first_and_recorded(name):
    match, asked = new_match(shipped_course(name), 0), 0
    for step in played(name, 0)[0].steps:
        # Only the seat that moves next asks, so that no decision has two hints.
        if isinstance(step.given, Decision) and len(match.steps) % 7 < 2 and asked < 6:
            seat, asked = step.given.seat, asked + 1
            found = tips(match.coach, match.view(seat))
            assert found[0].cost == 0
            assert [tip.cost for tip in found] == sorted(tip.cost for tip in found)
            for tip in found:
                match.rules.apply(match.state, Decision(seat, match.rules.read_move(tip.move)))
                assert 0 <= tip.risk <= 1
                assert tip.reason.isprintable()
            assert not match.hinted(seat)
            match.play(Hint(seat))
            assert match.hinted(seat)
        match.play(step.given)
    again = read_record(json.loads(write_record(match)), find_game)
    assert sum(account.hints for account in review(again)) == asked > 0
