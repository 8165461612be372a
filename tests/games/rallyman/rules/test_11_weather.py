import pytest

from pacenote.games.rallyman.course import Leg, Route, Stage, Zone
from pacenote.games.rallyman.events import LostControl, SplitTimed, TyresFitted
from tests.games.rallyman.table import bump, corner, rally, stage, start, straight

ROAD = straight(30)
SPRINT = stage(straight(1))
ZONES = tuple(Zone(name, (Route("R", (straight(2),)),)) for name in "ABCDEF")


def snowy(table):
    """Whether two hazards on asphalt tyres lose control, at the start of the stage."""
    return bool(table.fit().drive("1!, 2!").happened(LostControl))


def through(zones, **options):
    return rally(Stage("SS", via=tuple(Leg(zone, "R") for zone in zones)), zones=ZONES, **options)


@pytest.mark.parametrize("snow", [True, False])
def test_11_1_fixed_weather_is_as_the_course_says_and_dry_has_no_snow(snow):
    road = stage(straight(9, snow=snow))
    assert snowy(rally(road)) == snow
    assert not snowy(rally(road, weather="dry"))


def test_11_1_variable_weather_rolls_a_gear_die_for_each_zone_and_die_5_for_any_further():
    table = through("ABCDEF", weather="variable", gear_hazards=(1, 2, 3, 4, 5))
    assert [die["hazard"] for die in table.odds] == [1, 2, 3, 4, 5, 5]


@pytest.mark.parametrize("snow", [True, False])
@pytest.mark.parametrize("face", ["hazard", "clear"])
def test_11_1_the_face_decides_whatever_the_course_says_and_a_bare_road_is_one_zone(snow, face):
    table = rally(stage(straight(9, snow=snow), corner(1)), weather="variable").roll(face)
    assert snowy(table) == (face == "hazard")


@pytest.mark.parametrize(("place", "loses"), [(0, True), (2, False), (4, True)])
def test_11_1_a_zone_crossed_twice_has_one_weather(place, loses):
    table = through("ABA", weather="variable").roll("hazard", "clear").fit()
    assert snowy(table.put(place)) == loses


def test_11_1_the_weather_is_rolled_before_each_stage():
    table = rally(SPRINT, stage(ROAD), weather="variable").roll("hazard").fit().drive("1, 2")
    assert not snowy(table.roll("clear"))


def test_11_2_tyres_are_chosen_once_the_weather_is_known_in_starting_order():
    table = rally(SPRINT, SPRINT, seats=2, weather="variable")
    table.roll("clear").drive("tyres snow, tyres asphalt, 1, gas, 1, 2").roll("hazard").fit("snow")
    fitted = [(event.seat, event.tyres) for event in table.happened(TyresFitted)]
    assert fitted == [(0, "snow"), (1, "asphalt"), (1, "snow"), (0, "snow")]


def checkpoints():
    return start(straight(2, checkpoint=True), straight(2, checkpoint=True), ROAD)


def test_11_3_a_split_is_the_pile_minus_markers_at_the_end_of_the_turn():
    table = checkpoints().drive("1, stop").attack("2 3").drive("2")
    assert table.happened(SplitTimed) == []
    assert table.drive("3").happened(SplitTimed) == [SplitTimed(0, 0, 50 + 30 - 2)]


def test_11_3_reaching_a_checkpoint_is_enough_and_each_is_timed_once():
    table = checkpoints().drive("1, 2, stop, gas, stop")
    assert table.happened(SplitTimed) == [SplitTimed(0, 0, 40)]


def test_11_3_a_turn_may_pass_two_checkpoints_and_end_in_a_spin():
    table = checkpoints().drive("1, 2!, 3!, 4!").roll("spin")
    assert table.happened(SplitTimed) == [SplitTimed(0, 0, 60), SplitTimed(0, 1, 60)]


def test_11_4_a_shakedown_rolls_but_ignores_hazards():
    table = start(straight(3), bump(3), ROAD, shakedown=True, sisu=True)
    table.drive("1!, 2!, 3!, 4!, stop").attack("3! 4! 5!").drive("3, 4, 5")
    assert (table.happened(LostControl), table.car.chrono) == ([], 30)


def test_11_4_a_shakedown_ignores_flats():
    table = start(corner(1, shortcut=1), ROAD, shakedown=True).drive("1 shortcut").roll("flat")
    assert table.drive("gas, gas").car.flats == 0


def test_11_4_dirt_still_counts():
    table = start(corner(2, shortcut=1), ROAD, shakedown=True).drive("1 shortcut").roll("dirt")
    assert table.drive("stop").put(0, gear=2).drive("2").happened(LostControl)


@pytest.mark.parametrize("part", [corner(2), bump(1)])
def test_11_4_being_too_fast_still_counts(part):
    assert start(straight(2), part, ROAD, shakedown=True).drive("1, 2, 3").car.chrono == 60
