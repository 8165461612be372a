import json

import pytest

from pacenote.core import dice
from pacenote.core.errors import BadInput, IllegalMove
from pacenote.core.protocol import Decision, Entry, Ruling
from pacenote.core.record import write_record
from pacenote.files.records import parse_record
from pacenote.games.bobsleigh.orders import Postal
from pacenote.hosting import chat, controls, moves, seating
from pacenote.hosting.host import new_meta
from pacenote.hosting.meta import TableMeta, access_to, new_link
from pacenote.kit.web.access import Access, NotAllowed
from pacenote.store.store import Stale
from tests.by_post import shipped_match
from tests.consulting import steps_of
from tests.distance import THE_HOST, move, seated
from tests.hosts import bob_match, eventually, new_match, open_host, settle

INVITED = Access(invited=True)


@pytest.fixture
def other(database):
    """Another process's view of the same database."""
    other = open_host(database)
    yield other
    other.close()


def test_the_race_starts_with_the_last_claim_and_its_dice_hold_every_seats_words(host, other):
    match = new_match(("A", "bot:novice", "B"))
    table_id = host.create(match, meta=new_meta(match, "live"))
    with host.table(table_id) as table:
        seating.claim(table, INVITED, 2, "Bo", "heads", new_link())
        with pytest.raises(IllegalMove, match="has not started"):
            moves.move(table, 0, 2, "tyres asphalt")
    with other.table(table_id) as table:
        for access, seat, name, refusal in [
            (Access(), 0, "Ann", NotAllowed),
            (INVITED, 2, "Cy", seating.Taken),
            (INVITED, 1, "Cy", IllegalMove),
            (INVITED, 0, "BO", BadInput),
        ]:
            with pytest.raises(refusal):
                seating.claim(table, access, seat, name, "tails", new_link())
        seating.claim(table, INVITED, 0, "Ann", "tails", new_link())
    for seat, text in [(0, "tyres asphalt"), (2, "tyres asphalt"), (0, "1")]:
        move(host, table_id, seat, text)
        settle(host, table_id)
    with host.table(table_id) as table:
        assert table.match.names == ("Ann", "Bot 2", "Bo")
        assert json.loads(write_record(table.match))["dice"]["entropy"] == ["tails", "", "heads"]
        assert table.match.dice.key == "1\ntails\n\nheads"
        roll = table.match.steps[-1]
        assert roll.given.faces == dice.throw("1\ntails\n\nheads", 0, roll.pending)


def test_a_new_link_ends_the_old_one_and_the_table_is_told(host):
    made = seated(host, new_match(("Ann", "Bo")))
    with host.table(made.id) as table:
        with pytest.raises(NotAllowed):
            controls.reissue(table, Access(seats=(0,)), 1)
        link = controls.reissue(table, THE_HOST, 1)
        assert access_to(table.meta, {made.seats[1]}, True) == Access()
        assert access_to(table.meta, {link}, False) == Access(seats=(1,))
        assert table.remarks[-1].text == "The host makes a new link for Bo’s seat."


def test_orders_sent_at_once_through_two_processes_both_count_and_the_run_is_raced_once(
    host, other
):
    made = seated(host, bob_match(["Ann", "Bo"]))
    with host.table(made.id) as here, other.table(made.id) as there:
        moves.move(here, 0, 0, "3S 3S")
        moves.move(there, 0, 1, "4S 4S")
        with pytest.raises(moves.Repeated):
            moves.move(there, 0, 0, "3S 3S")
    assert steps_of(host, made.id) == steps_of(other, made.id)
    heads = [text.split(":")[0] for text in steps_of(host, made.id)]
    assert heads == ["seat 1", "seat 2", "roll corner 1", "roll corner 2"]


def test_withdrawing_sealed_orders_keeps_the_others_and_makes_nobody_stale(host, other):
    made = seated(host, bob_match(["Ann", "Bo", "Cy"]))
    move(host, made.id, 0, "3S 3S")
    move(host, made.id, 1, "4S 4S")
    with host.table(made.id) as table:
        with pytest.raises(IllegalMove, match="no move to take back"):
            moves.take_back(table, 2, Access(seats=(2,)))
        moves.take_back(table, 2, Access(seats=(0,)))
        assert table.awaited() == [0, 2]
    with other.table(made.id) as table:
        moves.move(table, 0, 2, "5S 5S")
        with pytest.raises(Stale):
            moves.move(table, 0, 0, "3S 3S")
        assert table.awaited() == [0]
    assert [text[:6] for text in steps_of(host, made.id)] == ["seat 2", "seat 3"]


def test_a_bot_drives_a_seat_that_is_handed_to_it_until_it_is_handed_back(host, other):
    made = seated(host, new_match(("Ann", "Bo")))
    with host.table(made.id) as table:
        controls.hand_over(table, THE_HOST, 0, "novice")
    eventually(lambda: steps_of(host, made.id))
    with other.table(made.id) as table:
        with pytest.raises(IllegalMove, match="a bot is driving"):
            moves.move(table, table.version, 0, "resign")
        controls.hand_over(table, Access(seats=(0,)), 0, None)
    move(host, made.id, 1, "tyres asphalt")
    assert host.listings()[0].awaited == [0]


def test_nobody_moves_at_a_paused_or_closed_table_but_they_may_talk(host):
    made = seated(host, new_match(("Ann", "Bo")))
    with host.table(made.id) as table:
        controls.pause(table, THE_HOST, True)
        with pytest.raises(IllegalMove, match="paused"):
            moves.move(table, 0, 0, "tyres asphalt")
        controls.pause(table, THE_HOST, False)
        moves.move(table, 0, 0, "tyres asphalt")
        controls.close(table, THE_HOST)
        with pytest.raises(IllegalMove, match="closed"):
            moves.move(table, 1, 1, "tyres asphalt")
        for _ in range(2):
            chat.say(table, Access(seats=(1,)), " Another  time ", once="x")
        for access, text in [(Access(), "Hello"), (THE_HOST, ""), (THE_HOST, "a" * 501)]:
            with pytest.raises(BadInput):
                chat.say(table, access, text)
        assert [(r.speaker, r.text) for r in table.remarks if r.speaker] == [("Bo", "Another time")]


def test_a_rematch_is_made_once_with_fresh_dice_and_the_same_links(host, other):
    made = seated(host, new_match(("Ann", "Bo")))
    move(host, made.id, 0, "resign")
    move(host, made.id, 1, "resign")
    with host.table(made.id) as here, other.table(made.id) as there:
        rematch = host.rematch(here, Access(seats=(0,)))
        assert other.rematch(there, Access(seats=(1,))) == rematch
    assert len(host.listings()) == 2
    with host.table(rematch) as table:
        assert (table.status, table.match.dice.entropy) == ("gathering", ())
        assert table.match.dice.commitment != here.match.dice.commitment
        assert not seating.may_claim(table, INVITED, 0)
        assert seating.may_claim(table, access_to(table.meta, {made.seats[0]}, False), 0)


def test_a_listener_hears_sealed_orders_once_they_open_and_catches_up_after_a_gap(host):
    made = seated(host, bob_match(["Ann", "Bo"]))
    heard, late = [], []
    with host.table(made.id) as table:
        host.broadcaster.join(table, heard.append, 0)
    move(host, made.id, 0, "3S 3S")
    move(host, made.id, 1, "4S 4S")
    _, sealed, raced = map(json.loads, heard)
    assert (sealed["steps"], sealed["awaited"]) == ([], [2])
    assert [step["text"] for step in raced["steps"]] == steps_of(host, made.id)
    with host.table(made.id) as table:
        host.broadcaster.join(table, late.append, sealed["version"])
    assert json.loads(late[0])["steps"] == raced["steps"]
    host.delete(made.id)
    assert heard[-1] is None


def postal_match(names):
    """Its players are late entries, and may replace their orders."""
    match = bob_match([])
    for given in Ruling(Postal()), *map(Entry, names):
        match.play(given)
    return match


def test_a_withdrawal_leaves_those_who_sealed_after_it_their_retry_and_their_next_word(host, other):
    table_id = host.create(postal_match(["Ann", "Bo"]), meta=TableMeta("correspondence"))
    move(host, table_id, 0, "3S 3S")
    move(host, table_id, 1, "4S 4S", "5S 5S")
    with host.table(table_id) as table:
        seen = table.version
        moves.take_back(table, seen, Access(seats=(0,)))
        with pytest.raises(moves.Repeated):
            moves.move(table, seen - 1, 1, "5S 5S")
    with other.table(table_id) as table:
        moves.move(table, seen, 1, "4S 4S")
        assert table.awaited() == [0]
    assert steps_of(host, table_id)[-1] == "seat 2: 4S 4S"


def test_somebody_with_two_seats_withdraws_only_the_latest_ones_orders(host):
    made = seated(host, bob_match(["Ann", "Bo", "Cy"]))
    move(host, made.id, 0, "3S 3S")
    move(host, made.id, 1, "4S 4S")
    with host.table(made.id) as table:
        moves.take_back(table, 2, Access(seats=(0, 1)))
        with pytest.raises(Stale):
            moves.move(table, 0, 1, "4S 4S")
        assert table.awaited() == [1, 2]


def test_a_stand_ins_sealed_orders_are_not_the_players_to_withdraw(host):
    made = seated(host, bob_match(["Ann", "Bo"]))
    move(host, made.id, 0, "3S 3S")
    with host.table(made.id) as table:
        controls.hand_over(table, THE_HOST, 0, "novice")
        assert moves.take_back_point(table, Access(seats=(0,))) is None


def test_a_late_entrys_stand_in_outlasts_a_withdrawal_and_leaves_the_record_readable(host):
    match = postal_match(["Ann"])
    for given in Decision(0, match.rules.read_move("3S 3S")), Entry("Bo"):
        match.play(given)
    with host.table(host.create(match, meta=TableMeta("correspondence"))) as table:
        controls.hand_over(table, THE_HOST, 1, "novice")
        moves.take_back(table, table.version, Access(seats=(0,)))
        assert table.match.seats[1].bot == "novice"
        assert parse_record(write_record(table.match).encode()).names == ("Ann", "Bo")


def test_a_latecomers_link_holds_no_seat_in_the_rematch(host):
    made = seated(host, shipped_match("dry-gulch"))
    with host.table(made.id) as table:
        moves.play(table, table.version, Entry("Cy"))
        late = controls.reissue(table, THE_HOST, 2)
        controls.close(table, THE_HOST)
        rematch = host.rematch(table, THE_HOST)
    with host.table(rematch) as table:
        assert access_to(table.meta, {late, made.seats[1]}, False) == Access(seats=(1,))
