"""Deadlines at a table: what moves them, and what happens when they pass."""

from threading import Event

import pytest

from pacenote.core.errors import BadInput, IllegalMove
from pacenote.games.rallyman.bots.novice import Novice
from pacenote.games.rallyman.turns import RallymanTurns
from pacenote.hosting import chat, controls, deadlines, moves
from pacenote.hosting.bulletins import bulletin
from pacenote.kit.terms import Terms
from pacenote.kit.web.access import Access, NotAllowed
from tests.by_post import shipped_match
from tests.consulting import steps_of
from tests.distance import THE_HOST, move, seated
from tests.hosts import NO_HAZARDS, bob_match, new_match, settle

ANN, BO = Access(seats=(0,)), Access(seats=(1,))


def rally(office, **terms):
    """Two people, with their tyres on. Gives the links and whose turn it is."""
    seats = office.open(new_match(("Ann", "Bo"), **NO_HAZARDS), **terms)
    for _ in range(2):
        settle(office.host, seats.id)
        move(office.host, seats.id, office.table(seats).awaited()[0], "tyres asphalt")
    return seats, office.table(seats).awaited()[0]


def test_the_deadline_belongs_to_the_turn_and_not_to_each_die(office):
    seats, first = rally(office)
    turn = office.table(seats).meta.clock.turn
    office.wait(5)
    move(office.host, seats.id, first, "1", "2")
    assert (office.hours_left(seats), office.table(seats).meta.clock.turn) == (19, turn)
    move(office.host, seats.id, first, "stop")
    assert (office.hours_left(seats), office.table(seats).meta.clock.turn) == (24, turn + 1)


def test_ending_a_turn_and_taking_that_back_gains_no_time(office):
    seats, first = rally(office)
    move(office.host, seats.id, first, "1")
    for left in (14, 4):
        office.wait(10)
        move(office.host, seats.id, first, "stop")
        assert office.hours_left(seats) == 24
        with office.host.table(seats.id) as table:
            moves.take_back(table, table.version, Access(seats=(first,)))
        assert office.hours_left(seats) == left


def test_other_orders_a_withdrawal_a_hint_and_chat_never_move_it(office, monkeypatch):
    seats = office.open(bob_match(["Ann", "Bo", "Cy"]), hints=True)
    office.wait(5)
    move(office.host, seats.id, 0, "3S 3S")
    with office.host.table(seats.id) as table:
        monkeypatch.setattr(table.coaching, "insist", lambda: None)
        monkeypatch.setattr(table.coaching, "prepare", lambda: None)
        moves.take_back(table, table.version, ANN)
        moves.take_hint(table, table.version, 1)
        chat.say(table, BO, "Hurry up")
        assert (office.hours_left(seats), table.meta.clock.turn) == (19, 1)


def test_the_reminder_comes_then_the_grace_and_then_an_nmr(office):
    seats = office.open(bob_match(["Ann", "Bo"]), reminder_hours=6, grace_hours=2)
    move(office.host, seats.id, 0, "3S 3S")
    office.wait(17.9)
    assert not bulletin(office.table(seats), None).deadline.reminded
    office.wait(0.2)
    assert bulletin(office.table(seats), None).deadline.reminded
    office.wait(7.8)
    assert office.table(seats).match.state.run == 0
    office.wait(0.2)
    table = office.table(seats)
    assert [team.bobs[0].descents[0].nmr for team in table.match.state.teams] == [False, True]
    assert office.told(seats)[-1] == "Bo missed the deadline, so it is an NMR."
    assert (table.meta.clock.missed, table.awaited()) == ({1: 1}, [0, 1])
    assert office.hours_left(seats) == 24
    assert not table.meta.clock.reminded


def test_a_cautious_bot_drives_the_rest_of_that_turn_only(office):
    seats, first = rally(office)
    move(office.host, seats.id, first, "1")
    office.wait(24)
    settle(office.host, seats.id)
    with office.host.table(seats.id) as table:
        assert steps_of(office.host, seats.id)[-1] == f"seat {first + 1}: stop"
        assert [seat.bot for seat in table.match.seats] == [None, None]
        assert (len(table.awaited()), office.hours_left(seats)) == (1, 24)
        assert moves.take_back_point(table, Access(seats=(first,))) is None


def test_a_bot_that_thinks_holds_up_neither_the_scheduler_nor_the_table(office, monkeypatch):
    thinking, done, choose = Event(), Event(), Novice.choose

    def slowly(*arguments):
        thinking.set()
        done.wait(60)
        return choose(*arguments)

    monkeypatch.setattr(Novice, "choose", slowly)
    seats, first = rally(office)
    office.wait(24)
    assert thinking.wait(60)
    with office.host.table(seats.id) as table:
        chat.say(table, ANN, "Oops")
        with pytest.raises(IllegalMove, match="the deadline has passed"):
            moves.move(table, table.version, first, "1")
    restarted = office.another()
    with restarted.table(seats.id) as table:
        assert table.waits_for_program()
    done.set()
    settle(restarted, seats.id)
    assert office.table(seats).meta.clock.missed == {first: 1}


@pytest.mark.parametrize(
    "course", ["county-fair", "first-gear", pytest.param("dry-gulch", marks=pytest.mark.slow)]
)
def test_each_missed_deadline_moves_the_race_on_by_a_turn(office, course):
    seats = office.open(shipped_match(course))
    for _ in range(14):
        settle(office.host, seats.id)
        with office.host.table(seats.id) as table:
            if table.match.finished:
                break
            turn = table.meta.clock.turn
            assert office.hours_left(seats) == 24
        office.wait(24)
        settle(office.host, seats.id)
        with office.host.table(seats.id) as table:
            if table.status == "paused":
                deadlines.resume(table, BO)
            else:
                assert table.match.finished or table.meta.clock.turn == turn + 1
    assert sum(office.table(seats).meta.clock.missed.values()) >= 6


def test_a_fault_in_the_cautious_move_leaves_it_to_the_bot(office, monkeypatch):
    seats, _ = rally(office)
    turn = office.table(seats).meta.clock.turn
    monkeypatch.setattr(RallymanTurns, "cautious", lambda *_: 1 / 0)
    office.wait(24)
    settle(office.host, seats.id)
    assert office.table(seats).meta.clock.turn == turn + 1


def test_a_table_that_everybody_has_left_is_paused_until_any_player_returns(office):
    seats = office.open(bob_match(["Ann", "Bo"]))
    for _ in range(5):
        office.wait(24)
    with office.host.table(seats.id) as table:
        assert (table.status, table.match.state.run, table.wake()) == ("paused", 1, None)
        with pytest.raises(NotAllowed):
            deadlines.resume(table, Access())
        deadlines.resume(table, BO)
    assert office.hours_left(seats) == 24


def test_one_player_who_comes_keeps_the_table_going(office):
    seats = office.open(bob_match(["Ann", "Bo"]))
    for _ in range(4):
        move(office.host, seats.id, 0, "34S 34S")
        office.wait(24)
    assert office.table(seats).status == "finished"
    assert office.table(seats).wake() is None


def test_a_pause_stops_the_clock(office):
    seats = office.open(bob_match(["Ann", "Bo"]))
    office.wait(10)
    controls.pause(office.table(seats), THE_HOST, True)
    office.wait(100)
    office.sleep(7)
    office.wait(0)
    assert office.hours_left(seats) is None
    controls.pause(office.table(seats), THE_HOST, False)
    office.wait(14 - 0.01)
    assert office.hours_left(seats) == pytest.approx(0.01)


def test_a_holiday_ends_by_itself_and_comes_out_of_an_allowance(office):
    seats = office.open(bob_match(["Ann", "Bo"]), holiday_days=10)
    table = office.table(seats)
    office.wait(10)
    with pytest.raises(NotAllowed):
        deadlines.call_holiday(table, ANN, 1, 3)
    deadlines.call_holiday(table, BO, 1, 3)
    with pytest.raises(IllegalMove, match="already"):
        deadlines.call_holiday(table, BO, 1, 3)
    with pytest.raises(NotAllowed):
        deadlines.resume(table, ANN)
    office.wait(71)
    assert table.status == "paused"
    office.wait(1)
    assert (table.status, office.hours_left(seats)) == ("racing", 14)
    with pytest.raises(BadInput, match="with 7 left"):
        deadlines.call_holiday(table, BO, 1, 8)
    deadlines.call_holiday(table, BO, 1, 7)
    office.wait(30)
    controls.pause(table, THE_HOST, False)
    assert (deadlines.days_left(table, 1), office.hours_left(seats)) == (5, 14)
    assert table.meta.holiday is None


def test_only_the_host_of_a_correspondence_table_sets_terms(office):
    seats = office.open(bob_match(["Ann", "Bo"]))
    with pytest.raises(NotAllowed):
        deadlines.set_terms(office.table(seats), ANN, None)
    deadlines.set_terms(office.table(seats), THE_HOST, None)
    office.wait(1000)
    assert steps_of(office.host, seats.id) == []
    live = seated(office.host, bob_match(["Ann"]))
    with pytest.raises(IllegalMove, match="no deadlines"):
        deadlines.set_terms(office.table(live), THE_HOST, Terms())


def test_a_rematch_keeps_the_terms_and_starts_no_clock_until_all_are_seated(office):
    seats = office.open(bob_match(["Ann", "Bo"]))
    controls.close(office.table(seats), THE_HOST)
    with office.host.table(office.host.rematch(office.table(seats), ANN)) as table:
        assert (table.meta.terms, table.deadline, table.wake()) == (Terms(24), None, None)
