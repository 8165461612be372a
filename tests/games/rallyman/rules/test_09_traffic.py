import pytest

from pacenote.games.rallyman.events import CardTaken
from tests.games.rallyman.table import bump, corner, start, straight

ROAD = straight(20)
BEND = corner(2, slide=3, shortcut=3)


def behind(part, *rivals, gear=2, rival_gear=1, **options):
    """The first seat at place 1, with `part` just ahead and rivals on these spaces."""
    table = start(straight(1), part, ROAD, seats=len(rivals) + 1, **options).put(1, gear=gear)
    for seat, space in enumerate(rivals, 1):
        table.put(space, seat=seat, gear=rival_gear)
    return table


@pytest.mark.parametrize("part", [straight(1), bump(5)])
def test_9_1_a_straight_or_a_bump_holds_two_cars(part):
    assert behind(part, 2).drive("2").at() == 2
    assert not behind(part, 2, 2).dice


@pytest.mark.parametrize("part", [straight(1, narrow=True), bump(5, narrow=True)])
def test_9_1_a_narrow_space_holds_one(part):
    assert not behind(part, 2).dice


@pytest.mark.parametrize("space", ["2 inside", "2 slide 1", "2 slide 3"])
def test_9_1_a_car_passes_by_the_shortcut_while_the_rival_is_in_the_corner(space):
    assert behind(BEND, space).dice == {f"{die} shortcut" for die in ("1", "2", "3", "gas")}


def test_9_1_a_car_passes_by_the_corner_while_the_rival_is_on_the_shortcut():
    assert behind(BEND, "2 shortcut").dice == {"1", "2", "3", "gas"}


def test_9_1_a_car_passes_while_the_rival_is_off_the_road():
    assert behind(corner(2), "2 inside").put(seat=1, posture="left").drive("2").at() == "2 inside"


def test_9_2_a_car_never_blocks_itself():
    table = behind(BEND, 9).drive("3, gas, 2")
    assert table.at() == "2 inside"


def test_9_2_moves_within_a_corner_need_no_room_even_when_it_is_overfilled():
    table = behind(BEND, "2 inside").put("2 slide 1", gear=3)
    assert table.drive("3, 2").at() == "2 inside"


def test_9_2_a_jump_clears_what_is_under_it_but_needs_room_to_land():
    assert behind(bump(2, narrow=True), 2).dice == {"2", "3", "gas"}
    assert behind(bump(2), 3, 3).dice == {"1", "3"}


def test_9_3_a_car_that_cannot_go_on_ends_its_turn():
    table = behind(straight(2, narrow=True), 3).drive("3")
    assert table.happened(CardTaken) == [CardTaken(0, 3, 30, True)]


@pytest.mark.parametrize(("gear", "seconds"), [(0, 50), (1, 50), (4, 20)])
def test_9_3_a_car_that_cannot_move_stays_and_takes_its_gears_card(gear, seconds):
    table = behind(corner(5), "2 inside", gear=gear)
    assert table.legal == {"stay"}
    assert (table.drive("stay").at(), table.car.gear, table.car.chrono) == (1, gear, seconds)


def test_9_3_a_car_that_traffic_leaves_only_too_fast_moves_may_stay():
    table = behind(corner(1, shortcut=3), "2 shortcut", gear=3)
    assert table.legal == {"2", "3", "4", "gas", "stay"}


def test_9_3_two_over_a_bump_is_too_fast():
    assert behind(bump(1), 4, 4, gear=3).legal == {"3", "4", "gas", "stay"}


def test_9_3_a_car_may_not_stay_if_it_has_a_safe_move_or_is_too_fast_by_its_own_doing():
    assert "stay" not in behind(BEND, "2 shortcut", gear=4).legal
    assert "stay" not in behind(corner(1, shortcut=1), "2 shortcut", gear=4).legal


def test_9_4_a_car_placed_by_section_7_may_overfill_a_space():
    table = behind(BEND, "2 shortcut", gear=4).drive("4").roll("left").roll("clean")
    assert table.at(0) == table.at(1) == "2 shortcut"


def test_9_5_with_overtake_gear_drawing_level_takes_the_rivals_gear():
    assert behind(straight(1), 2, gear=3, rival_gear=4).dice == {"2", "3", "4", "gas"}
    assert behind(straight(1), 2, gear=3, rival_gear=4, overtake_gear=True).dice == {"4"}
    table = behind(straight(1), 2, gear=3, rival_gear=3, overtake_gear=True)
    assert table.dice == {"3", "4", "gas"}


def test_9_5_overtake_gear_ignores_a_rival_that_is_off_the_road_or_jumped_over():
    table = behind(straight(1), 2, rival_gear=5, overtake_gear=True).put(seat=1, posture="left")
    assert table.dice == {"1", "2", "3", "gas"}
    assert behind(bump(2), 2, rival_gear=5, overtake_gear=True).dice == {"2", "3", "gas"}


def test_9_5_without_traffic_cars_are_ghosts():
    table = behind(corner(2), "2 inside", rival_gear=5, traffic=False, overtake_gear=True)
    assert table.drive("2").at() == "2 inside"
