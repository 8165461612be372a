import pytest

from pacenote.games.rallyman.events import CardDrawn, CardTaken, LostControl
from pacenote.games.rallyman.options import Deck
from tests.games.rallyman.table import corner, rally, stage, start, straight

AFTER = straight(20)
BEND = corner(2, slide=3, shortcut=3)


def before(part, gear, **options):
    """One space short of the corner, which is place 2."""
    return start(straight(1), part, AFTER, **options).put(1, gear=gear)


def too_fast(table):
    return [loss.cause for loss in table.happened(LostControl)] == ["corner"]


@pytest.mark.parametrize("space", ["2 inside", "2 slide 3", "2 shortcut"])
def test_5_1_the_inside_the_last_slide_space_and_the_shortcut_lead_on(space):
    assert before(BEND, 3).put(space).drive("4").at() == 3


@pytest.mark.parametrize(("spaces", "dice"), [(None, 3), (1, 1), (2, 2)])
def test_5_1_a_slide_has_three_spaces_unless_the_course_says(spaces, dice):
    table = before(corner(2, slide=3, slide_spaces=spaces), 3)
    table.drive(", ".join(["3", "gas", "gas"][:dice]))
    assert table.at() == f"2 slide {dice}"
    assert table.drive("4").at() == 3


@pytest.mark.parametrize(("gear", "space"), [(1, "2 inside"), (2, "2 inside"), (3, "2 slide 1")])
def test_5_2_the_gear_chooses_between_the_inside_and_the_slide(gear, space):
    for die in (str(gear), "gas"):
        table = before(BEND, gear).drive(die)
        assert (table.at(), too_fast(table)) == (space, False)


def test_5_2_the_shortcut_is_offered_up_to_its_note():
    table = before(BEND, 3)
    assert table.dice == {"2", "3", "4", "gas", "2 shortcut", "3 shortcut", "gas shortcut"}
    assert table.drive("3 shortcut").at() == "2 shortcut"


@pytest.mark.parametrize(("die", "space"), [("gas", "2 slide 2"), ("2", "2 inside")])
def test_5_3_a_slide_goes_on_or_drops_to_the_inside(die, space):
    table = before(BEND, 3).drive("3")
    assert not any("shortcut" in move for move in table.legal)
    assert (table.drive(die).at(), too_fast(table)) == (space, False)


@pytest.mark.parametrize(
    ("part", "gear"), [(BEND, 4), (BEND, 5), (corner(1, slide=3), 2), (corner(2), 4)]
)
def test_5_4_any_other_gear_goes_to_the_inside_and_loses_control(part, gear):
    table = before(part, gear).drive("gas")
    assert (table.at(), too_fast(table), table.car.chrono) == ("2 inside", True, 60)


def test_5_4_changing_up_in_a_slide_is_too_fast():
    table = before(BEND, 3).drive("3, 4")
    assert (table.at(), too_fast(table)) == ("2 inside", True)


@pytest.mark.parametrize(("part", "gear"), [(corner(1), 4), (corner(1, slide=2), 5)])
def test_5_4_more_than_two_gears_above_the_highest_note_retires_with_no_card(part, gear):
    table = before(part, gear).drive("gas")
    assert (table.car.retirement, table.car.chrono) == ("too fast", 0)


def test_5_4_the_road_is_legal_even_where_the_shortcut_would_fit():
    table = before(corner(1, shortcut=4), 4)
    assert {"4", "4 shortcut"} <= table.dice
    assert table.drive("4").car.retirement == "too fast"


def test_5_4_a_die_that_is_too_fast_is_still_rolled_and_securing_is_no_help():
    assert before(BEND, 4).say("4").odds == [{"clear": 4, "hazard": 2}]
    assert too_fast(before(BEND, 4).put(markers=1).say("4 secured"))


def test_5_5_a_shortcut_draws_from_the_whole_deck_every_time():
    table = start(BEND, BEND, AFTER).drive("1 shortcut")
    assert table.odds == [{"clean": 5, "dirt": 3, "flat": 2}]
    assert table.roll("dirt").drive("2 shortcut").odds == [{"clean": 5, "dirt": 3, "flat": 2}]


def test_5_5_an_unreshuffled_deck_lasts_across_stages_and_is_refilled_when_empty():
    cut = stage(BEND, BEND)
    table = rally(cut, cut, reshuffle=False, shortcut_cards=Deck(2, 1, 0)).fit()
    assert table.drive("1 shortcut").odds == [{"clean": 2, "dirt": 1}]
    assert table.roll("dirt").drive("2 shortcut").odds == [{"clean": 2}]
    assert table.roll("clean").drive("3").fit().drive("1 shortcut").odds == [{"clean": 1}]
    assert table.roll("clean").drive("2 shortcut").odds == [{"clean": 2, "dirt": 1}]


def test_5_5_the_card_comes_before_the_loss_of_control():
    table = start(straight(2), BEND, AFTER).drive("1!, 2!, 3 shortcut!").roll("flat").roll("spin")
    kinds = [type(event) for event in table.happened(CardDrawn | LostControl | CardTaken)]
    assert (kinds, table.car.flats, table.car.chrono) == ([CardDrawn, LostControl], 1, 60)


def after_dirt(part, cards, gear):
    """A car about to enter the corner, after so many dirt cards there."""
    table = before(part, 1)
    for _ in range(cards):
        table.drive("1 shortcut").roll("dirt").drive("stop").put(1)
    return table.put(1, gear=gear)


@pytest.mark.parametrize(
    ("cards", "inside", "slide"), [(0, 3, 4), (1, 2, 3), (2, 1, 2), (3, 1, 2), (4, 1, 2)]
)
def test_5_6_dirt_lowers_both_notes_cumulatively_down_to_1_and_2(cards, inside, slide):
    part = corner(3, slide=4, shortcut=4)
    tables = [after_dirt(part, cards, gear).drive("gas") for gear in (inside, slide, slide + 1)]
    assert [table.at() for table in tables] == ["2 inside", "2 slide 1", "2 inside"]
    assert [too_fast(table) for table in tables] == [False, False, True]


def test_5_6_dirt_lowers_the_gear_that_retires():
    assert after_dirt(corner(2, shortcut=2), 1, 4).drive("4").car.retirement == "too fast"


def test_5_6_the_shortcuts_note_stays():
    assert "3 shortcut" in after_dirt(BEND, 2, 3).dice


def test_5_6_a_car_keeps_the_notes_that_it_entered_with():
    table = before(BEND, 3, seats=2).put(1, seat=1, gear=1).drive("3, stop")
    table.drive("gas, stop").drive("1 shortcut").roll("dirt").drive("stop")
    assert (table.drive("3").at(), too_fast(table)) == ("2 slide 3", False)


def test_5_6_dirt_lasts_only_for_this_stage():
    road = stage(straight(1), BEND)
    table = rally(road, road).fit().drive("1, 2 shortcut").roll("dirt").drive("3").fit()
    assert table.drive("1, 2").at() == "2 inside"
