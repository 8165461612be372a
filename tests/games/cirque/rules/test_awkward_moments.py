"""Rulings and arrivals in the middle of something else, and a table with no room."""

import json

import pytest

from pacenote.core.errors import IllegalMove
from pacenote.core.match import Dice, Match, Seat
from pacenote.core.protocol import Decide, Decision, Entry, Measure
from pacenote.core.record import read_record, write_record
from pacenote.files.courses import shipped_course
from pacenote.games.cirque import events
from pacenote.games.cirque.game import GAME
from pacenote.games.cirque.narration import narrate
from pacenote.games.cirque.phases import Acting, Attacking, CardTurning, Moving, Pausing
from pacenote.kit.registry import find_game
from tests.games.cirque.rules.paddock import (
    ANN,
    BO,
    CY,
    DI,
    NAMES,
    PACK,
    PASS,
    TIP,
    Paddock,
    area,
)

NO_ROOM_FOR_LARGE = {
    "terrain": [area("impassable", 0, 0, 240, 28), area("impassable", 0, 30.5, 240, 60)]
}


def test_7_2_at_a_real_table_a_ram_ends_the_rammers_move_and_nobody_elses():
    race = Paddock(real=True).act("redline", "1111111")
    assert race.rule("seat 2 rams seat 1, forced").roll("11111").phase == Moving(ANN, 7)
    assert race.rule("seat 1 rams seat 2, forced").roll("11111").due[0] == "saving throw"
    assert (race.roll("222").phase, race[ANN].moved_on, race[ANN].energy) == (Pausing(), 1, 16)


@pytest.mark.parametrize(
    "blow", ["seat 1 rams seat 2, forced", "seat 1 attacks the wheels of seat 2, from afar"]
)
class TestABlowAtARealTable:
    def test_11_1_is_refused_in_a_lightning_turn(self, blow):
        race = Paddock(real=True).note(deck=()).rule("Lightning next turn").say("ready")
        race.draw("1").say("answered").roll("111", "111")
        with pytest.raises(IllegalMove, match="no collisions or attacks"):
            race.rule(blow)

    def test_6_2_lapses_if_the_pilot_tips_over_before_its_dice(self, blow):
        race = Paddock(real=True).act("steam ahead", "111").rule(blow)
        assert race.rule("turn check for seat 1").roll(TIP).phase == Pausing()


def test_8_1_reach_is_measured_again_when_a_ruling_has_shifted_a_model():
    race = Paddock("medium steam", "large steam").put(BO, 46, 13).drive()
    assert isinstance(race.phase, Attacking)
    race.rule("hard check for seat 2").roll(TIP, "46")
    assert isinstance(race.phase, CardTurning)


def test_1_2_gates_are_not_amended_under_a_move_that_was_measured_by_them():
    race = Paddock().drive("left 50")
    with pytest.raises(IllegalMove, match="Wait until it is over"):
        race.rule("amend gates of seat 1 to 1")
    assert race.roll(PASS).rule("amend gates of seat 1 to 1")[ANN].gates == 1


def test_2_3_a_reserve_that_is_amended_away_under_an_action_stays_at_none():
    sail = {"name": "Sail", "energy": 0, "dice": 1, "by_wind": True, "basic": True}
    trim = {"name": "Trim", "energy": 0, "dice": 0, "reserve": "refill"}
    sheet = {"reserve": 1, "reserve_name": "Puff", "actions": [trim, sail | {"reserve": "spend"}]}
    race = Paddock("small wind", real=True, pack=PACK | {"wind": PACK["wind"] | sheet})
    assert race.act("sail").rule("amend reserve of seat 1 to 0").say("across")[ANN].reserve == 0


def test_11_4_a_latecomer_enters_at_once_while_another_is_being_prepared():
    race = Paddock().card(ANN).play(Entry("Cy")).move("enter steam").draw("2C").play(Entry("Di"))
    assert race.match.pending == Decide((DI,))
    race.move("enter steam").draw("3C").roll("11", "66")
    assert (race.phase, race.state.deck) == (Acting(ANN), (BO, DI, CY))
    assert race[DI].energy - race[CY].energy == 10


@pytest.mark.parametrize("real", [False, True])
def test_7_2_a_dodge_is_told_as_it_is_made(real):
    def told(race):
        return narrate(race.rules, NAMES, race.last(events.Dodged))

    gust = {"fortune": [{"text": "A gust.", "effect": "dodge"}] * 6}
    race = Paddock(course=gust, real=real, fortune=True).roll("111")
    assert told(race).endswith("to its right.")
    assert real or race.where(BO)[2] == 180
    pack = PACK | {"charts": PACK["charts"] | {"spoiler": ["dodge"] * 6}}
    race = Paddock(real=real, pack=pack).rule("spoiler 2 aims at seat 2").roll("1")
    assert told(race).endswith("away from the blow.")
    assert real or race.where(BO)[2] == 0


def in_the_ditch():
    """Ann's flyer is aloft, and too wide for the only passable ground."""
    race = Paddock("small flying", "small steam", course=NO_ROOM_FOR_LARGE).put(BO, 30, 29)
    large = race.rules.read_move("enter large flying").conveyance
    return race.mark(ANN, conveyance=large, aloft=True)


def test_1_1_a_flyer_with_nowhere_to_land_is_out_and_the_race_goes_on():
    race = in_the_ditch().act("land and refit")
    assert race.match.text(race.match.steps[-1]) == "table shift: no room"
    assert "no room anywhere" in race.match.narrate(race.match.steps[-1])[0]
    race.rule("last turn").idle()
    assert race.places() == [(BO, 1, ""), (ANN, 2, "crowded out")]


def test_1_1_so_is_a_latecomer_with_nowhere_to_start():
    race = in_the_ditch().play(Entry("Cy")).move("enter large steam").draw("2C").roll("11")
    assert (race[CY].status, race.state.deck, race.due[0]) == ("crowded out", (ANN, BO), "card")


def test_a_record_may_say_no_room_only_of_a_model_that_looks_for_it():
    race = Paddock().act("steam ahead", "111")
    race.match.play_text("seat 1: straight")
    with pytest.raises(IllegalMove, match="no model is looking for room"):
        race.say("no room")
    seats = [Seat(name) for name in NAMES]
    match = Match(shipped_course(GAME.default_course), GAME.options({}), seats, Dice.seeded(1))
    for seat in range(len(seats)):
        match.play(Decision(seat, match.rules.read_move("enter steam")))
    while not isinstance(match.pending, Measure):
        match.roll()
    match.play_text("table grid: no room")
    match.routine()
    assert sum(pilot.blocks for pilot in match.state.pilots) == len(seats) - 1
    assert read_record(json.loads(write_record(match)), find_game).state == match.state
