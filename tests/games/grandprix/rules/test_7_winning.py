from pacenote.games.grandprix.rules.winning import score
from tests.games.grandprix.table import ANN, BO, CY, DI, FAIL, HOLD, Table


def test_7_1_the_first_beyond_the_last_space_wins_at_once():
    assert not Table(7, 0, length=10).high(3).match.finished
    assert Table(7, 0, length=10).high(4).standings == [(ANN, True, ""), (BO, False, "")]


def test_7_1_a_free_space_can_win():
    table = Table(8, length=10, hazards={9: "check"}).high(2).roll(FAIL, 6)
    assert table.standings == [(ANN, True, "")]


def test_7_1_leaving_the_last_space_is_a_pass_and_a_push_can_win():
    table = Table(10, 10, 10, length=10).high(2).roll(HOLD, FAIL, 6)
    assert table.standings == [(BO, True, ""), (CY, False, ""), (ANN, False, "")]


def test_7_1_crashed_cars_rank_last_the_later_crash_first():
    table = Table(9, 9, 9, 0, length=10).high(2).roll(HOLD, FAIL, 1, FAIL, 1)
    assert [seat for seat, _, _ in table.standings] == [ANN, DI, CY, BO]
    assert [reason for _, _, reason in table.standings] == ["", "", "crashed", "crashed"]
    assert [row.place for row in table.match.pending.standings] == [1, 2, 3, 4]


def test_7_2_a_last_car_must_still_finish_and_if_all_crash_nobody_wins():
    table = Table(4, 4, hazards={6: "check"}).high(2).roll(FAIL, 1)
    assert table.due == ("speed", BO)
    table.high(2).roll(FAIL, 1)
    assert table.standings == [(BO, False, "crashed"), (ANN, False, "crashed")]


def test_8_a_car_scores_1_for_a_win_a_half_when_nobody_wins_and_otherwise_0():
    won = Table(7, 0, length=10).high(4).state.phase
    nobody = Table(0, control=3, hazards={1: "wear"}).high(2).state.phase
    assert [score(won, ANN), score(nobody, ANN), score(won, BO)] == [1, 0.5, 0]
