"""Rule 1.3: a field that needs rows."""

import pytest

from pacenote.core.protocol import Entry, Measurement
from pacenote.games.cirque import events
from pacenote.games.cirque.game import GAME
from pacenote.games.cirque.phases import Plotting
from tests.games.cirque.bots.racing import entered
from tests.games.cirque.rules.paddock import ANN, BO, CY, PACK, TIP, Paddock, area

NARROW = {"start": {"at": [20, 30], "heading": 90, "width": 4}}


def in_file(pilots=3, **options):
    """One behind another, with their noses 0.1, 5.6 and 11.1 inches short of the line."""
    table = Paddock(*["medium steam"] * pilots, course=NARROW, **options)
    for seat, pose in enumerate(grid_of(table)):
        table.mark(seat, pose=pose)
    return table


def grid_of(table):
    return next(s.given.fact.poses for s in table.match.steps if isinstance(s.given, Measurement))


def test_a_first_move_is_measured_from_the_line_and_passes_through_rivals():
    table = in_file().act("steam ahead", "334", seat=CY)
    assert table.phase == Plotting(CY, 21)
    assert table.match.narrate(table.match.steps[-1])[0].endswith("The run-up adds 11.")
    table.move("straight")
    assert table.where(CY) == (29.9, 30, 90)
    assert (table[CY].energy, table[CY].run_up, table[CY].blocks) == (19, 0, True)


def test_a_move_that_would_end_on_a_rival_stops_behind_it_for_nothing():
    table = in_file().drive(seat=CY).drive("straight, ram", seat=ANN)
    assert table.where(ANN) == (25.9, 30, 90)
    assert table[ANN].energy == 19
    assert table.last(events.Rammed) is None


def test_a_model_that_tips_over_on_top_of_a_rival_is_set_down_clear_of_it():
    table = in_file().drive("left 60 at 10", seat=CY).roll(TIP)
    assert table[CY].crashed
    assert table[CY].blocks
    assert table.rules.table.fits(table.state, CY, table[CY].pose)


def test_afterwards_rivals_block_the_way_and_only_the_unmoved_keep_their_run_up():
    table = in_file().drive(seat=ANN).idle()
    assert table.state.turn == 2
    table.drive(dice="666", seat=BO)
    assert table.where(BO) == (38.4, 30, 90)
    table.drive(seat=ANN)
    assert (table.where(ANN), table.last(events.Stopped).met) == ((34.4, 30, 90), BO)


@pytest.mark.parametrize(("pilots", "turns"), [(7, 0), (8, 1), (15, 1), (16, 2), (24, 3), (30, 3)])
def test_it_lasts_one_turn_to_every_eight_pilots_if_they_do_not_fit_abreast(pilots, turns):
    for real in (False, True):
        match = entered("emerald-hell", ["club:medium steam"] * pilots, real=real)
        while not match.state.turn:
            step = match.routine()
            lined_up = [each for each in step.events if isinstance(each, events.LinedUp)]
            if lined_up:
                assert (f"until the end of turn {turns}." in match.narrate(step)[-1]) == bool(turns)
        assert match.state.rolling_turns == turns


def test_a_model_that_is_carried_toward_the_line_has_less_of_a_run_up():
    table = in_file().rule("move seat 3 to 16 40 facing 90").rule("move seat 2 to 50 40 facing 90")
    assert (table[CY].run_up, table[BO].run_up) == (4, 0)


def test_a_latecomer_who_must_stand_behind_the_others_has_a_run_up_too():
    walls = [area("impassable", 0, 0, 30, 27.5), area("impassable", 0, 32.5, 30, 60)]
    table = Paddock(course=NARROW | {"terrain": walls}).put(ANN, 19.9, 30).put(BO, 50, 30)
    table.play(Entry("Cy")).move("enter medium steam", CY).draw("QS").roll("34")
    assert table.act("steam ahead", "334", seat=CY).phase == Plotting(CY, 16)


def test_a_standing_start_gives_the_back_rows_nothing():
    table = in_file(rolling_start=False).drive(seat=CY)
    assert (table.where(CY), table.last(events.Stopped).met) == ((10.4, 30, 90), BO)


def test_only_a_race_under_the_first_rules_stands_by_default():
    old = GAME.options({"pack": PACK}, rules_version=1)
    assert not old.rolling_start
    assert GAME.options({"pack": PACK}).rolling_start
    assert GAME.corrected(old, 1).rolling_start


def test_2_2_a_sheet_may_give_one_size_more_energy():
    pack = PACK | {"flying": PACK["flying"] | {"size_energy": {"small": 6}}}
    table = Paddock("small flying", "medium flying", "small steam", pack=pack)
    assert [table[seat].ceiling for seat in (ANN, BO, CY)] == [27, 21, 21]
