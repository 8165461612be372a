"""What each bot does in positions where a good driver has no doubt."""

from random import Random

import pytest
from msgspec.structs import replace

from pacenote.games.rallyman.events import CardTaken, LostControl
from pacenote.games.rallyman.game import GAME
from pacenote.games.rallyman.options import Deck
from tests.games.rallyman.table import bump, corner, rally, stage, start, straight

ROAD = straight(40)


def choice(table, bot="club"):
    return table.rules.write_move(GAME.bots[bot](table.rules).choose(table.view, Random(0)))


def turn(table, bot="club"):
    """The moves of one turn in which every die is clear and every card clean."""
    moves, cards = [], len(table.happened(CardTaken | LostControl))
    while len(table.happened(CardTaken | LostControl)) == cards:
        if hasattr(table.pending, "dice"):
            table.roll(*(die.faces[0] for die in table.pending.dice))
        else:
            moves.append(choice(table, bot))
            table.say(moves[-1])
    return moves


@pytest.mark.parametrize("bot", ["novice", "club"])
def test_it_brakes_for_a_hairpin(bot):
    table = start(straight(4), corner(1), ROAD, time_attack=False).put(1, gear=5)
    assert turn(table, bot)[:3] == ["4", "3", "2"]
    assert table.happened(LostControl) == []


@pytest.mark.parametrize("bot", ["novice", "club"])
def test_it_brakes_for_the_dirt_that_a_rival_left(bot):
    table = start(straight(9), corner(3, shortcut=1), ROAD).put(1, gear=5)
    table.state = replace(table.state, dirt=(10, 10))
    while table.car.space < 12:
        turn(table, bot)
    assert table.happened(LostControl) == []


@pytest.mark.parametrize("bot", ["novice", "club"])
def test_it_stops_one_hazard_short_of_trouble(bot):
    assert choice(start(ROAD).put(1, gear=4).drive("4!, 5!"), bot) == "stop"


@pytest.mark.parametrize("bot", ["novice", "club"])
def test_it_waits_behind_a_rival_rather_than_crash(bot):
    table = start(straight(1), corner(1, shortcut=3), ROAD, seats=2).put(1, gear=3)
    assert choice(table.put("2 shortcut", seat=1), bot) == "stay"


@pytest.mark.parametrize("bot", ["novice", "club"])
def test_it_takes_a_free_mend_between_stages(bot):
    table = rally(stage(straight(1), assistance=False), stage(ROAD)).fit().put(flats=1)
    assert choice(table.drive("1, 2"), bot) == "spare"


def test_novice_keeps_to_the_road_and_never_risks_a_jump():
    table = start(straight(1), corner(1, shortcut=5), straight(2), bump(2), ROAD)
    assert turn(table, "novice") == ["1", "gas", "2", "3", "stop"]
    assert turn(table, "novice")[0] == "2"


def hairpin_with_a_shortcut(**options):
    return start(straight(3), corner(1, shortcut=5), straight(12), **options).put(1, gear=4)


def test_club_takes_a_shortcut_that_saves_a_hairpin():
    assert any("shortcut" in move for move in turn(hairpin_with_a_shortcut()))


def test_club_shuns_it_when_a_flat_would_be_the_third():
    assert not any("shortcut" in move for move in turn(hairpin_with_a_shortcut().put(flats=2)))


def test_club_counts_the_cards_of_an_unreshuffled_deck():
    table = hairpin_with_a_shortcut(reshuffle=False, shortcut_cards=Deck(5, 0, 5)).put(flats=2)
    table.state = replace(table.state, deck=(3, 0, 0))
    assert any("shortcut" in move for move in turn(table))


def test_club_passes_by_the_shortcut_when_the_corner_is_full():
    table = start(straight(1), corner(3, shortcut=3), straight(9), seats=2).put(1, gear=3)
    assert any("shortcut" in move for move in turn(table.put("2 inside", seat=1)))


def test_club_attacks_when_it_is_safe_and_not_when_the_dice_are_wild():
    assert choice(start(ROAD, gear_hazards=(0,) * 5)).startswith("attack 1 2 3 4 5")
    table = start(ROAD, gear_hazards=(4,) * 5, gas_hazards=4).put(markers=30)
    assert choice(table) in ("1", "1 secured")


def test_club_secures_only_once_a_hazard_would_lose_control():
    table = start(ROAD).put(markers=9).drive("1")
    assert "secured" not in choice(table)
    assert "secured" in choice(table.drive("2!, 3!"))


def test_club_keeps_a_gas_die_without_a_hazard_for_the_jump():
    table = start(straight(2), bump(3), ROAD).put(1, gear=4).attack("gas gas!")
    assert turn(table) == ["gas hazard", "gas"]


def test_club_gives_up_the_gas_die_that_shows_a_hazard():
    table = start(corner(1, shortcut=1), ROAD).attack("1 gas gas!").drive("1 shortcut")
    assert choice(table.roll("flat")) == "give up gas hazard"


def test_club_plays_sisu_to_stay_on_the_road():
    table = start(straight(40, damage=(2, 2)), sisu=True).drive("1, 2, 3!, 4!, 5!")
    assert choice(table) == "sisu"


def test_club_keeps_sisu_when_the_loss_is_over_the_line_and_assistance_follows():
    table = rally(stage(straight(2)), stage(ROAD), sisu=True).fit().drive("1!, 2!, 3!")
    assert choice(table) == "keep sisu"


@pytest.mark.parametrize(("spaces", "mends"), [(200, True), (20, False)])
def test_club_fits_the_spare_only_with_enough_road_left_to_repay_it(spaces, mends):
    assert (choice(start(straight(spaces)).put(flats=2)) == "spare") == mends


@pytest.mark.parametrize(("assistance", "tyres"), [(True, "asphalt"), (False, "snow")])
def test_club_picks_tyres_for_all_the_stages_up_to_the_next_assistance(assistance, tyres):
    bends = (straight(4, snow=True), corner(2, snow=True, damage=(2, 2))) * 12
    table = rally(stage(straight(12), assistance=assistance), stage(*bends))
    assert choice(table) == f"tyres {tyres}"


@pytest.mark.parametrize(("damage", "move"), [((0, 0), "gas"), ((2, 2), "stop")])
def test_club_risks_a_hazard_to_save_a_turn_unless_going_off_would_retire_it(damage, move):
    table = start(straight(4, damage=damage), time_attack=False, loss_cards=((4, 1, 1),) * 5)
    assert choice(table.put(1, gear=2, damage=3).drive("2!, 1!")) == move


def test_club_knows_that_a_loss_in_first_gear_is_only_ever_a_spin():
    table = start(straight(4, damage=(2, 2)), time_attack=False).put(1, gear=2, damage=3)
    assert choice(table.drive("2!, 1!")) == "gas"
