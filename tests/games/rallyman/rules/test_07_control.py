import pytest

from pacenote.games.rallyman.events import CardDrawn, CardTaken, LostControl
from tests.games.rallyman.table import bump, corner, rally, stage, start, straight

ROAD = straight(30, damage=(1, 2))
THREE_HAZARDS = "1!, 2!, 3!"


def lost_on(space, turns="left", shortcut=3, **car):
    """Control just lost in a corner at place 3, with the card's back still to be turned."""
    part = corner(2, turns, slide=3, shortcut=shortcut, damage=(1, 2))
    any_back = ((1, 1, 1),) * 5  # The inside is for 2nd gear, whose own cards all say spin.
    table = start(straight(2), part, ROAD, loss_cards=any_back).put(**car).drive("1!, 2!")
    table.drive({"inside": "gas!", "slide": "3!", "shortcut": "3 shortcut!"}[space])
    return table.roll("clean") if space == "shortcut" else table


def test_7_1_the_turn_ends_there_for_sixty_seconds_in_gear_0():
    table = start(ROAD).drive(THREE_HAZARDS).roll("spin")
    assert (table.at(), table.car.chrono, table.car.gear) == (3, 60, 0)
    assert table.happened(CardTaken) == []


def test_7_1_the_cost_is_an_option():
    assert start(ROAD, loss_seconds=45).drive(THREE_HAZARDS).car.chrono == 45


@pytest.mark.parametrize(
    ("gear", "cards"),
    [
        (1, {"spin": 20}),
        (2, {"spin": 26}),
        (3, {"spin": 9, "left": 9, "right": 9}),
        (4, {"spin": 2, "left": 13, "right": 13}),
        (5, {"spin": 1, "left": 15, "right": 14}),
    ],
)
def test_7_2_the_back_of_the_current_gears_card_says_what_happens(gear, cards):
    table = start(ROAD).put(1, gear=gear - 1 or 2).drive(f"gas!, gas!, {gear}!")
    assert table.odds == [cards]


def test_7_2_the_backs_are_an_option():
    table = start(ROAD, loss_cards=((6, 0, 0),) * 2 + ((1, 0, 5),) * 3).drive(THREE_HAZARDS)
    assert table.odds == [{"spin": 1, "right": 5}]


def test_7_3_a_spin_does_no_damage_and_the_car_still_fills_its_space():
    table = start(straight(9, narrow=True, damage=(2, 2)), seats=2).put(2, seat=1, gear=1).put(2)
    table.drive(THREE_HAZARDS).roll("spin")
    assert (table.car.damage, table.car.posture) == (0, "spun")
    table.drive("1, stop").put(3, posture="spun", gear=0)
    assert table.legal == {"stay"}


def test_7_3_a_spin_on_a_slide_space_moves_to_the_inside():
    assert lost_on("slide").roll("spin").at() == "3 inside"
    assert lost_on("shortcut").roll("spin").at() == "3 shortcut"


@pytest.mark.parametrize(("side", "damage"), [("left", 1), ("right", 2)])
def test_7_4_off_the_road_the_car_takes_that_sides_damage(side, damage):
    table = start(ROAD).drive(THREE_HAZARDS).roll(side)
    assert (table.at(), table.car.posture, table.car.damage) == (3, side, damage)


def test_7_4_five_damage_retires_and_the_sixty_seconds_count():
    table = start(ROAD).put(gear=2, damage=3).drive("2!, 3!, gas!")
    assert (table.roll("right").car.retirement, table.car.chrono) == ("damage", 60)
    table = start(ROAD).put(gear=2, damage=3).drive("2!, 3!, gas!")
    assert table.roll("left").car.status == "running"


@pytest.mark.parametrize("space", ["inside", "slide"])
@pytest.mark.parametrize("turns", ["left", "right"])
def test_7_5_going_off_toward_the_turn_puts_the_car_on_the_shortcut(space, turns):
    table = lost_on(space, turns).roll(turns).roll("flat")
    assert (table.at(), table.car.damage, table.car.flats) == ("3 shortcut", 0, 1)
    assert (table.car.chrono, table.dice) == (60, {"1"})


def test_7_5_going_off_the_other_way_or_with_no_shortcut_does_damage():
    assert lost_on("inside").roll("right").car.damage == 2
    table = lost_on("slide", shortcut=None).roll("left")
    assert (table.at(), table.car.damage) == ("3 slide 1", 1)


@pytest.mark.parametrize(("turns", "away", "damage"), [("left", "right", 1), ("right", "left", 2)])
def test_7_6_from_a_shortcut_one_side_is_the_inside_and_the_other_does_damage(turns, away, damage):
    table = lost_on("shortcut", turns).roll(away)
    assert (table.at(), table.car.damage, table.car.posture) == ("3 inside", 0, "road")
    table = lost_on("shortcut", turns).roll(turns)
    assert (table.at(), table.car.damage, table.car.posture) == ("3 shortcut", damage, turns)


@pytest.mark.parametrize("back", ["spin", "left"])
def test_7_7_the_car_restarts_with_die_1_from_where_it_stands(back):
    table = start(ROAD).drive(THREE_HAZARDS).roll(back)
    assert table.dice == {"1"}
    assert (table.drive("1").at(), table.car.posture) == (4, "road")


def test_7_7_it_needs_room_only_in_the_space_that_the_die_enters():
    table = start(straight(9, narrow=True), seats=2).put(3, posture="left").put(3, seat=1)
    assert table.drive("1").at() == 4


def test_7_7_a_car_beside_a_slide_needs_room_in_its_own_corner():
    table = start(corner(1, slide=2), ROAD, seats=2).put("1 slide 1", posture="right")
    assert table.put("1 slide 3", seat=1, gear=2).legal == {"stay"}
    assert table.put(2, seat=1).drive("1").at() == "1 inside"


def test_7_8_sisu_is_offered_only_when_a_hazard_would_lose_control():
    table = start(ROAD, sisu=True).drive("1!, 2!")
    assert "sisu" not in table.legal
    assert table.drive("3!").legal == {"sisu", "keep sisu"}


def test_7_8_sisu_starts_the_count_again_and_is_discarded():
    table = start(ROAD, sisu=True).drive(f"{THREE_HAZARDS}, sisu, 4!, 5!")
    assert (table.car.sisu, table.happened(LostControl)) == (False, [])
    assert table.drive("gas!").happened(LostControl)


def test_7_8_the_driver_may_keep_it_and_lose_control():
    table = start(ROAD, sisu=True).drive(f"{THREE_HAZARDS}, keep sisu")
    assert (table.car.sisu, table.car.chrono) == (True, 60)


def test_7_8_sisu_cancels_hazards_on_dice_still_in_hand():
    table = start(ROAD, sisu=True).attack("1! 2! 3! 4! 5! gas! gas!")
    table.drive("1, 2, 3, sisu, 4, 5, gas, gas")
    assert (table.at(), table.car.chrono) == (7, 10)


def test_7_8_sisu_saves_a_jump_of_one_over():
    table = start(straight(1), bump(1), ROAD, sisu=True).drive("1, 2!, sisu")
    assert (table.at(), table.car.gear) == (4, 2)


def test_7_8_sisu_comes_before_the_shortcut_card():
    table = start(straight(2), corner(1, shortcut=3), ROAD, sisu=True)
    table.drive("1!, 2!, 3 shortcut!")
    assert table.happened(CardDrawn) == []
    assert "4" in table.drive("sisu").roll("clean").dice


@pytest.mark.parametrize(("part", "cause"), [(corner(2), "corner"), (bump(1), "bump")])
def test_7_8_sisu_is_no_help_when_too_fast(part, cause):
    table = start(straight(2), part, ROAD, sisu=True).drive(THREE_HAZARDS)
    assert (table.happened(LostControl)[0].cause, table.car.sisu) == (cause, True)


def test_7_8_sisu_saves_the_die_that_finishes():
    table = rally(stage(straight(2)), sisu=True).fit().drive(f"{THREE_HAZARDS}, sisu")
    assert (table.standings[0].seconds, table.car.damage) == (30, 0)
