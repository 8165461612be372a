"""The default coach, held to values that are known some other way."""

from random import Random

import pytest
from msgspec.structs import replace

import pacenote
from pacenote.analysis.debrief import Debrief
from pacenote.analysis.review import review
from pacenote.core.errors import BadInput
from pacenote.core.match import Dice, Match, Seat
from pacenote.core.protocol import Decide, Decision, Resignation
from pacenote.games.grandprix.course import Hazard, Track
from pacenote.games.grandprix.grandprix import GrandPrix
from pacenote.games.grandprix.options import Options as Grid
from pacenote.games.grandprix.solver.coaching import GrandPrixCoach
from pacenote.kit import SimpleRules, ranking
from pacenote.kit.commentary import Commentary
from pacenote.kit.solving import expectimax
from pacenote.kit.solving.coach import RulesCoach
from pacenote.kit.solving.lookahead import Lookahead
from pacenote.kit.solving.rollouts import random_races
from pacenote.library.coaching import review_of
from tests import toys
from tests.regatta import Options, Regatta, River
from tests.toys import Dash, Dawdle, Hand, Lane, Shells, Sprint


def coach_of(kind, length, seats):
    return RulesCoach(kind(Lane("Lane", length), None, seats))


def ranked(coach, state=None):
    view = coach.rules.view(state or coach.rules.opening(), 0)
    return [(move, value.amount, value.estimate) for move, value in coach.rank(view)]


def exactly(move, amount):
    return move, pytest.approx(amount, abs=1e-12), ""


def raced(course, bots, seed):
    seats = [Seat(f"Seat {number}", bot) for number, bot in enumerate(bots)]
    match = Match(course, course.definition.options({}), seats, Dice.seeded(seed))
    list(match.run())
    return match


def test_a_duel_whose_positions_repeat():
    """A slip hands the same position to the rival, so v = 1/2 + (1 - v)/2."""
    assert ranked(coach_of(Dash, 2, 2)) == [exactly("dash", 2 / 3), exactly("walk", 1 / 2)]


def test_a_race_for_places_is_solved_as_a_duel():
    solution = pacenote.solve(toys.course(Dash, 2))
    assert (solution.exact, solution.details["winning_chance"]) == (True, pytest.approx(2 / 3))


def test_three_seats_each_play_for_themselves():
    coach = coach_of(Dash, 2, 3)
    values = [coach.value(coach.rules.opening(), seat).amount for seat in range(3)]
    assert values == pytest.approx([4 / 7, 2 / 7, 1 / 7])
    assert ranked(coach) == [exactly("dash", 4 / 7), exactly("walk", 1 / 4)]


def test_a_timed_game_counts_seconds():
    """From one space out it takes 10 s, and from two 12 + 10/2."""
    coach = coach_of(Sprint, 3, 1)
    assert ranked(coach) == [exactly("dash", 12 + 17 / 2), exactly("walk", 10 + 17)]
    solution = coach.ask()
    assert (coach.unit, solution.estimate, solution.figures[0].value) == ("seconds", "", 20.5)


def test_a_game_deeper_than_the_stack_is_solved_and_best_does_not_dawdle():
    match = raced(toys.course(Dawdle, 3000), ["best"], 0)
    assert len(match.steps) == 3000
    assert ranked(match.coach) == [exactly("walk", 1), exactly("wait", 1)]


class OneRound(GrandPrix):
    """Its count of rounds would make every position a new one."""

    def opening(self):
        return replace(super().opening(), round=1)

    def apply(self, state, given):
        after, events = super().apply(state, given)
        return replace(after, round=1), events


def test_it_agrees_with_rally_grand_prixs_own_solver():
    track = Track(name="Tiny", length=2, control=3, hazards=(Hazard(2, "Rut", "check", "stop"),))
    rules = OneRound(track, Grid(grid="seats"), 2)
    ours, theirs = RulesCoach(rules), GrandPrixCoach(rules)
    states = {state for race in random_races(rules, 60, 10_000) for state, _ in race}
    for state in states:
        if not state.out[1:]:  # Each scores a race that nobody wins in its own way.
            assert ours.value(state, 0).estimate == ""
            assert ours.value(state, 0).amount == pytest.approx(theirs.value(state, 0).amount)
    assert len(states) > 50


class Kingmaker(Shells):
    """Seat 0 cannot win, and chooses who does."""

    def pending(self, state):
        scores = [0, state.called == "left", state.called == "right"]
        return ranking(scores) if state.called else Decide((0,))

    def view(self, state, seat):
        return state

    def imagine(self, view, chance):
        return view


def test_a_value_that_hangs_on_a_whim_is_not_called_exact():
    assert "favour" in coach_of(Kingmaker, 1, 3).value(Hand(), 1).estimate


def test_past_its_budget_it_samples_and_the_margin_covers_the_truth(monkeypatch):
    """At random, two spaces take (10 + 11)/2 + (12 + 11/2)/2 seconds."""
    monkeypatch.setattr(expectimax, "MOST_TRANSITIONS", 3)
    rules = Sprint(Lane("Lane", 2), None, 1)
    value = Lookahead(rules).value(rules.opening(), 0)
    assert value.estimate.startswith("too many positions, a sample")
    assert abs(value.amount - 19.25) < value.margin < 1
    assert Lookahead(rules).value(rules.opening(), 0) == value


def test_a_hidden_ball_is_guessed_and_never_looked_at():
    coach = coach_of(Shells, 1, 2)
    left, right = (coach.value(Hand(ball), 0) for ball in ("left", "right"))
    assert left == right
    (move, value), _ = coach.rank(coach.rules.view(Hand("right"), 0))
    assert (move, value.estimate.split(", ")[0]) == ("left", "hidden information")
    assert abs(value.amount - 0.75) < value.margin < 0.1
    assert coach.value(Hand("right", "right"), 0).amount == 1


def test_a_sealed_order_changes_nothing_that_a_rival_is_told():
    rules = Regatta(River("Reach", 4), Options(), 2)
    coach, told = RulesCoach(rules), set()
    for strokes in (1, 2, 3):
        state = rules.apply(rules.opening(), Decision(0, strokes))[0]
        told.add((coach.value(state, 1), *coach.advise(rules.view(state, 1), 3)))
    ((value, *advice),) = told
    assert all(each.estimate and each.margin for each in (value, *(it.value for it in advice)))
    alone = Regatta(River("Reach", 4), Options(), 1)
    assert RulesCoach(alone).value(alone.opening(), 0).estimate == ""


class Resignable(Dash):
    def resigned(self, state, seat):
        return replace(state, spaces=tuple(-9 * (n == seat) for n in range(self.seats))), []


def test_a_position_that_only_a_resignation_reaches_is_solved_too():
    coach = coach_of(Resignable, 2, 2)
    state = coach.rules.apply(coach.rules.opening(), Resignation(1))[0]
    assert (coach.value(state, 0).amount, coach.value(state, 0).estimate) == (1, "")


def test_a_view_that_is_not_enough_is_refused_and_bots_still_race():
    match = raced(toys.course(toys.Blindfold, 6), ["best", "club"], 0)
    assert match.finished
    with pytest.raises(BadInput, match="Define `imagine`"):
        review(match)


@pytest.mark.parametrize("seed", range(3))
def test_an_exact_review_leaves_only_what_the_rival_lost(seed):
    match = raced(toys.course(Dash, 9), ["best", "random"], seed)
    best, careless = review(match)
    assert (best.estimate, best.lost, careless.rest) == ("", 0, pytest.approx(0, abs=1e-9))
    assert best.rest == pytest.approx(careless.lost)
    assert best.expected + best.luck + best.rest == pytest.approx(best.actual)


def test_a_timed_review_adds_up_and_words_each_error():
    match = raced(toys.course(Sprint, 20), ["random"], 1)
    (seat,) = review_of(match, review(match)).seats
    assert seat.exact
    assert seat.expected + seat.lost + seat.luck == pytest.approx(match.state.seconds)
    slip = next(each for each in seat.decisions if each.fault)
    assert (slip.played, slip.better) == ("Walk", "Dash")
    assert [each.moment for each in seat.decisions[:2]] == ["Move 1", "Move 2"]


def test_a_sampled_review_does_not_speak_of_best_play():
    match = raced(toys.course(Shells), ["best", "random"], 1)
    seat = review_of(match, review(match)).seats[0]
    assert not seat.exact
    assert seat.summary.startswith("With random play")
    assert "races by the club bot" in match.coach.ask().estimate


class Unsolvable(Dash):
    """It has no risks to tell, and a guess is enough to keep the solver out."""

    preview = SimpleRules.preview

    def imagine(self, view, chance):
        chance.random()
        return view


def test_a_sampled_review_makes_nothing_of_what_is_within_its_margin():
    match = raced(toys.course(Unsolvable, 5), ["random"] * 3, 2)
    accounts, debrief = review(match), Debrief(match)
    labels, rows = debrief.field(accounts)
    assert labels == ["Chance at the start", "Errors", "Result"]
    assert all("±" in start and result.endswith("of 3") for start, _, result in rows)
    throws = [throw for each in accounts for throw in each.throws]
    assert throws
    assert all(abs(throw.luck) > throw.margin > 0 for throw in throws)
    close = []
    for account in accounts:
        for graded in account.decisions:
            (_, one), (_, other) = match.coach.rank(match.state_at(graded.step))
            if one.amount - other.amount <= one.margin + other.margin:
                close.append((graded.grade, debrief.remark(account, graded).better))
    assert set(close) == {("good", "")}


def test_an_error_without_a_risk_is_explained_by_its_figures():
    match = raced(toys.course(Dawdle, 2), ["random"] * 2, 0)
    fault = Commentary(match).fault(match.rules.opening(), "wait", "walk")
    assert fault == "With best play to follow it wins 0.0% of races, against 100.0% for Walk."


def test_every_row_of_the_field_has_the_same_kind_of_figures():
    match = raced(toys.course(Dash, 9), ["best", "random"], 0)
    first, second = review(match)
    _, rows = Debrief(match).field([first, replace(second, adds_up=False)])
    assert all("–" not in row and row[-1].endswith("of 2") for row in rows)


def test_each_bot_finds_the_better_move_more_often_than_the_last():
    course = toys.course(Dash, 2)
    rules, chance, found = Dash(course.layout, None, 2), Random(0), []
    for bot in course.definition.bots.values():
        driver = bot(rules)
        found.append(sum(driver.choose(rules.opening(), chance) == "dash" for _ in range(200)))
    assert list(course.definition.bots) == ["random", "novice", "club", "best"]
    assert found == sorted(set(found))
    assert found[-1] == 200
