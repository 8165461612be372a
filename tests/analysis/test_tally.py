import statistics
from fractions import Fraction

import pytest

from pacenote.analysis.tally import Tally
from pacenote.core.protocol import Standing


def of_race(standings):
    return Tally.of([standings], len(standings), steps=10)


def solo(seconds):
    return of_race([Standing(0, 1, True, seconds, seconds)])


def test_a_tie_splits_the_win_and_seats_keep_their_order():
    standings = [Standing(2, 1, True), Standing(0, 1, True), Standing(1, 3, False, reason="flats")]
    seats = of_race(standings).seats
    assert [seat.wins for seat in seats] == [Fraction(1, 2), 0, Fraction(1, 2)]
    assert [seat.finishes for seat in seats] == [1, 0, 1]
    assert seats[0].seconds.mean is None


def test_the_mean_and_its_error_do_not_depend_on_the_order():
    times = [0.1, 44.88, 1e9, 0.3, 51.07]
    total = sum(map(solo, times), Tally.of([], 1, 0))
    assert total == sum(map(solo, reversed(times)), Tally.of([], 1, 0))
    assert (total.races, total.steps) == (5, 50)
    assert total.seats[0].seconds.mean == pytest.approx(statistics.mean(times))
    assert total.seats[0].seconds.standard_error == pytest.approx(statistics.stdev(times) / 5**0.5)


def test_races_tallied_together_come_to_the_sum_of_each():
    tie = [Standing(0, 1, True, 9.5, 9.5), Standing(1, 1, True, 9.5, 9.5)]
    win = [Standing(0, 1, True, 9.5, 9.5), Standing(1, 2, False, None, 99, "damage")]
    races = [tie, win, tie, tie, win]
    assert Tally.of(races, 2, 50) == sum(map(of_race, races), Tally.of([], 2, 0))


def test_a_retirement_counts_with_its_penalty():
    (seat,) = of_race([Standing(0, 1, False, None, 3650, "damage")]).seats
    assert (seat.seconds.mean, seat.seconds.standard_error) == (3650, None)


def test_a_race_that_nobody_finishes_has_no_winner():
    standings = [Standing(1, 1, False, reason="crashed"), Standing(0, 2, False, reason="crashed")]
    assert [seat.wins for seat in of_race(standings).seats] == [0, 0]


def test_the_leader_at_a_turn_limit_wins_without_finishing():
    standings = [Standing(1, 1, False), Standing(0, 2, False)]
    assert [seat.wins for seat in of_race(standings).seats] == [0, 1]


def test_a_car_still_running_when_the_winner_finishes_is_no_casualty():
    seats = of_race([Standing(0, 1, True), Standing(1, 2, False)]).seats
    assert [(seat.wins, seat.finishes) for seat in seats] == [(1, 1), (0, 1)]
