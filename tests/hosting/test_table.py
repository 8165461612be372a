from threading import Event

import pytest

from pacenote.core.errors import IllegalMove
from pacenote.core.match import Dice, Match, Seat
from pacenote.core.protocol import Outcome, StandIn
from pacenote.files.courses import load_course
from pacenote.games.rallyman.game import GAME
from pacenote.hosting import moves
from pacenote.hosting.bot_turns import BotTurns
from pacenote.hosting.meta import ONE_SCREEN
from pacenote.hosting.table import NoSuchTable
from pacenote.store.store import Stale, Store
from tests.hosts import bob_match, new_match, open_host, settle


def play(host, table_id, *texts, seat=0):
    for move in texts:
        with host.table(table_id) as table:
            moves.move(table, table.version, seat, move)
        settle(host, table_id)


def steps(host, table_id):
    with host.table(table_id) as table:
        return [table.match.text(step) for step in table.match.steps]


def take_back(host, table_id):
    with host.table(table_id) as table:
        moves.take_back(table, table.version, ONE_SCREEN)


def test_a_move_and_its_roll_are_there_for_another_server(host, database):
    table_id = host.create(new_match())
    play(host, table_id, "tyres snow")
    take_back(host, table_id)
    play(host, table_id, "tyres asphalt", "1")
    other = open_host(database)
    assert steps(other, table_id) == steps(host, table_id)
    assert [text.split(":")[0] for text in steps(other, table_id)] == [
        "seat 1",
        "seat 1",
        "roll die 1",
    ]
    play(other, table_id, "stop")
    assert steps(host, table_id)[-1] == "seat 1: stop"
    other.close()


def test_a_repeated_request_acts_once(host):
    table_id = host.create(new_match())
    play(host, table_id, "tyres asphalt", "1")
    with host.table(table_id) as table:
        seen = table.version
        moves.move(table, seen, 0, "gas")
        with pytest.raises(Stale):
            moves.move(table, seen, 0, "gas")
    assert steps(host, table_id).count("seat 1: gas") == 1


def test_sealed_orders_from_other_seats_make_nothing_stale_but_a_repeat_or_a_new_run_does(host):
    with host.table(host.create(bob_match(["Ann", "Bo", "Cy"]))) as table:
        moves.move(table, 0, 0, "3S 3S")
        moves.move(table, 0, 1, "4S 4S")
        with pytest.raises(Stale):
            moves.move(table, 0, 1, "4S 4S")
        moves.move(table, 0, 2, "3T 3T")
        assert table.match.state.run == 1
        with pytest.raises(Stale):
            moves.move(table, 2, 0, "3S 3S")


def test_entries_are_stored_and_listed_or_else_all_undone(host, database):
    table_id = host.create(bob_match([]))

    def change(*steps):
        with host.table(table_id) as table:
            table.change(lambda: [table.match.play_text(step) for step in steps])

    change("referee: postal", "entry: Ann")
    with pytest.raises(IllegalMove):
        change("entry: Bo", "seat 2: 3S")
    assert host.listings()[0].drivers == ["Ann"]
    other = open_host(database)
    for each in (host, other):
        with each.table(table_id) as table:
            assert table.match.names == ("Ann",)
    other.close()


def test_a_move_that_cannot_be_stored_has_not_happened(host, monkeypatch):
    table_id = host.create(new_match())
    play(host, table_id, "tyres asphalt")

    def full(*_, **__):
        raise OSError("the disk is full")

    with monkeypatch.context() as patch:
        patch.setattr(Store, "append", full)
        with pytest.raises(OSError, match="full"):
            play(host, table_id, "1")
    assert steps(host, table_id) == ["seat 1: tyres asphalt"]
    play(host, table_id, "1")
    assert len(steps(host, table_id)) == 3


def test_a_move_is_taken_back_with_the_bots_replies_until_a_die_is_rolled(host):
    table_id = host.create(new_match(("Ann", "bot:novice")))
    play(host, table_id, "tyres snow")
    assert len(steps(host, table_id)) == 2
    take_back(host, table_id)
    assert steps(host, table_id) == []
    play(host, table_id, "tyres asphalt", "1")
    with pytest.raises(IllegalMove, match="once a die is rolled"):
        take_back(host, table_id)


def test_nobody_moves_or_resigns_for_a_bot(host):
    table_id = host.create(new_match(("Ann", "bot:novice")))
    for seat in (1, 2, -1):
        with pytest.raises(IllegalMove, match="no person drives"):
            play(host, table_id, "resign", seat=seat)


def test_the_bots_finish_the_race_after_the_last_person_resigns(host):
    table_id = host.create(new_match(("Ann", "bot:club")))
    play(host, table_id, "resign")
    with host.table(table_id) as table:
        assert [(row.seat, row.reason) for row in table.match.pending.standings] == [
            (1, ""),
            (0, "resigned"),
        ]
    assert host.listings()[0].finished


def test_real_dice_wait_for_people_and_not_for_bots(host):
    table_id = host.create(new_match(("bot:novice", "Ann")), typed_dice=True)
    settle(host, table_id)
    play(host, table_id, "tyres asphalt", "1", seat=1)
    with host.table(table_id) as table:
        with pytest.raises(IllegalMove, match="die 1 cannot show 'six'"):
            moves.type_roll(table, table.version, ("six",))
        moves.type_roll(table, table.version, ("hazard",))
        rolls = [step.given for step in table.match.steps if isinstance(step.given, Outcome)]
    assert [roll.typed for roll in rolls] == [False] * (len(rolls) - 1) + [True]
    assert len(rolls) > 1


def test_a_roll_cannot_be_typed_at_a_table_without_real_dice(host):
    table_id = host.create(new_match(weather="variable"))
    with host.table(table_id) as table, pytest.raises(IllegalMove, match="real dice"):
        moves.type_roll(table, table.version, ("clear",))


@pytest.mark.parametrize("fault", ["hangs", "raises", "cheats"])
def test_another_bot_stands_in_for_a_faulty_one(database, monkeypatch, fault):
    released = Event()

    class Faulty:
        def __init__(self, rules):
            self.rules = rules

        def choose(self, view, chance):
            if fault == "hangs":
                released.wait()
            if fault == "raises":
                raise RuntimeError
            return self.rules.read_move("5")

    monkeypatch.setitem(GAME.bots, "novice", Faulty)
    host = open_host(database, BotTurns(thinking_seconds=0.05))
    try:
        table_id = host.create(new_match(("bot:novice", "Ann")))
        settle(host, table_id)
        assert steps(host, table_id) == ["seat 1: tyres asphalt"]
        with host.table(table_id) as table:
            why = "slow" if fault == "hangs" else "failed"
            assert table.match.steps[0].given.stand_in == StandIn(why, "club")
    finally:
        released.set()
        host.close()


def test_an_uploaded_record_stays_as_it_came_and_its_copy_has_fresh_dice(host):
    match = new_match()
    for step in ("seat 1: tyres asphalt", "seat 1: 1", "roll die 1: clear"):
        match.play_text(step)
    uploaded = host.create(match, origin="uploaded")
    with pytest.raises(IllegalMove, match="practice copy"):
        play(host, uploaded, "2")
    copy = host.practise(uploaded)
    play(host, copy, "2")
    assert (len(steps(host, uploaded)), len(steps(host, copy))) == (3, 5)
    with host.table(copy) as table:
        assert (table.origin, table.match.dice.first_roll) == ("practice", 1)
        assert table.match.dice.commitment != match.dice.commitment


def test_no_solver_is_made_ready_for_people_who_race_without_hints_or_bots(host):
    course = load_course("cirque")
    match = Match(course, course.definition.options({}), [Seat("Ann"), Seat("Bo")], Dice.seeded(1))
    with host.table(host.create(match)) as table:
        assert match.game.bots_need_coach
    assert "coaching" not in vars(table)


def test_a_deleted_table_is_gone(host):
    table_id = host.create(new_match())
    play(host, table_id, "tyres asphalt")
    host.delete(table_id)
    with pytest.raises(NoSuchTable):
        steps(host, table_id)
