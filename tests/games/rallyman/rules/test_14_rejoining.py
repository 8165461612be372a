from pacenote.games.rallyman import events
from pacenote.games.rallyman.state import StageTime
from tests.games.rallyman.table import corner, rally, stage, straight

WALL = stage(straight(4), corner(1), assistance=False)
EASY = stage(straight(1))


def crash(table):
    return table.attack("1 2 3 4").drive("1, 2, 3, 4, 5")


def test_14_1_a_retirement_gives_the_stage_the_time_so_far_and_the_penalty():
    table = crash(rally(WALL, EASY, rejoin_seconds=300).fit())
    assert table.car.times == (StageTime(20 - 4 + 300, (), "too fast"),)
    assert table.happened(events.Rejoined) == [events.Rejoined(0, 0, 316)]
    assert table.happened(events.StageEnded) == [events.StageEnded(0, ())]
    (row,) = table.drive("1, 2").standings
    assert (row.finished, row.seconds, row.scored_seconds) == (True, 356, 356)


def test_14_1_so_does_one_on_the_last_stage():
    (row,) = crash(rally(WALL, rejoin_seconds=300).fit()).standings
    assert (row.finished, row.seconds) == (True, 316)


def test_14_2_the_car_comes_back_repaired_and_without_sisu():
    table = rally(WALL, EASY, rejoin_seconds=300, sisu=True).fit("snow")
    car = table.put(4, gear=5, damage=3, flats=1, spare=False).drive("5").car
    assert (table.state.stage, car.status, car.tyres) == (1, "running", "snow")
    assert (car.damage, car.flats, car.spare, car.sisu, car.clock) == (0, 0, True, False, 0)


def over_the_line_with_five_damage(*stages):
    table = rally(*stages, rejoin_seconds=300).fit()
    return table.put(10, gear=4, damage=4).drive("gas!, gas!, 5!").car.times[0]


def test_14_3_a_fifth_damage_on_the_line_costs_the_penalty_only_if_the_car_could_not_go_on():
    unassisted, assisted = (stage(straight(12), assistance=each) for each in (False, True))
    assert over_the_line_with_five_damage(unassisted, EASY) == StageTime(310, (), "damage")
    assert over_the_line_with_five_damage(assisted, EASY) == StageTime(10, ())
    assert over_the_line_with_five_damage(unassisted) == StageTime(10, ())


def test_14_4_resigning_still_ends_the_rally():
    (row,) = rally(WALL, EASY, rejoin_seconds=300).fit().resign(0).standings
    assert (row.finished, row.reason) == (False, "resigned")
