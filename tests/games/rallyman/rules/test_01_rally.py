import json

import pytest

from pacenote.core.errors import BadInput, IllegalMove
from pacenote.core.game import read_course
from pacenote.core.match import Dice, Match, Seat
from pacenote.core.record import write_record
from pacenote.core.schema import convert
from pacenote.games.rallyman.course import Leg, Rally, Route, Stage, Zone
from pacenote.games.rallyman.events import Drove, RallyEnded, StageEnded, StageStarted
from pacenote.games.rallyman.options import Options
from pacenote.kit.registry import find_game
from tests.games.rallyman.table import corner, rally, stage, start, straight

SPRINT = stage(straight(1))
SLOW, FAST = "1, gas", "1, 2"
"""Two ways to finish the sprint in one turn: 50 s and 40 s."""


def places(table):
    return [(row.seat, row.place) for row in table.standings]


def test_1_1_each_stage_has_its_winner_and_the_lowest_total_wins():
    table = rally(SPRINT, SPRINT, SPRINT, seats=2)
    table.fit().drive(f"{SLOW}, {FAST}").fit().drive(f"{SLOW}, {FAST}")
    table.fit().drive(f"{FAST}, {SLOW}")
    assert [end.winners for end in table.happened(StageEnded)] == [(1,), (0,), (1,)]
    assert [(row.seat, row.seconds) for row in table.standings] == [(1, 130), (0, 140)]
    assert table.happened(RallyEnded) == [RallyEnded((1,))]


def test_1_1_equal_times_share_the_place():
    table = rally(SPRINT, seats=3).fit().drive(f"{FAST}, {SLOW}, {FAST}")
    assert places(table) == [(0, 1), (2, 1), (1, 3)]
    assert table.happened(StageEnded) == [StageEnded(0, (0, 2))]


def test_1_1_a_course_holds_one_to_twelve_stages():
    def course(stages):
        return {"name": "R", "stages": [{"name": "SS", "road": [{"straight": 1}]}] * stages}

    assert [len(convert(course(count), Rally).stages) for count in (1, 12)] == [1, 12]
    for count in (0, 13):
        with pytest.raises(BadInput):
            convert(course(count), Rally)


def test_1_2_a_route_that_uses_a_corner_twice_counts_it_as_two():
    zone = Zone("Z", (Route("Loop", (corner(2, shortcut=2), straight(1))),))
    table = rally(Stage("SS", via=(Leg("Z", "Loop"),) * 2), zones=(zone,), seats=2).fit()
    table.drive("1 shortcut").roll("dirt").drive("gas, 2")
    assert table.at() == "3 inside"
    assert table.car.gear == 2, "the dirt lies on the first crossing only"


def test_1_2_a_zone_has_several_routes_and_a_snowy_side():
    zone = Zone("Z", (Route("Short", (straight(1),)), Route("Long", (straight(3),))))
    legs = (Leg("Z", "Long", snow=True), Leg("Z", "Short"))
    road = rally(Stage("SS", via=legs), zones=(zone,)).rules.setup.roads[0]
    assert [road.snowy(space.id, None) for space in road.places[1:-1]] == [True] * 3 + [False]


def test_1_3_a_race_keeps_all_that_the_course_sheet_holds():
    stages = [{"name": "SS", "road": [{"straight": 1}], "assistance": False}] * 2
    course = read_course(
        {"format": 1, "game": "rallyman", "name": "Monte", "stages": stages}, find_game
    )
    match = Match(course, Options(), [Seat("Ada", "club")], Dice.seeded(1), "2031-01-18")
    list(match.run())
    record = json.loads(write_record(match))
    assert (record["course"]["name"], record["date"]) == ("Monte", "2031-01-18")
    assert record["seats"][0]["name"] == "Ada"
    assert record["course"]["stages"] == stages
    first, second = (time.seconds for time in match.state.cars[0].times)
    assert first + second == match.pending.standings[0].seconds


def test_1_4_stage_one_starts_in_seat_order_and_later_ones_by_total_time():
    table = rally(SPRINT, SPRINT, seats=3).fit().drive(f"{SLOW}, {SLOW}, {FAST}").fit()
    assert [event.order for event in table.happened(StageStarted)] == [(0, 1, 2), (2, 0, 1)]


def test_1_4_ties_keep_the_previous_order():
    table = rally(SPRINT, SPRINT, SPRINT, seats=2)
    table.fit().drive(f"{SLOW}, {FAST}").fit().drive(f"{SLOW}, {FAST}").fit()
    assert table.cars[0].total == table.cars[1].total
    assert table.happened(StageStarted)[-1].order == (1, 0)


def test_1_4_the_start_order_may_be_drawn_by_lot():
    table = rally(SPRINT, seats=3, start_order="lot")
    assert table.odds == [{"seat 1": 1, "seat 2": 1, "seat 3": 1}]
    assert table.roll("seat 3").odds == [{"seat 1": 1, "seat 2": 1}]
    assert table.roll("seat 2").fit().happened(StageStarted)[0].order == (2, 1, 0)


def test_1_5_one_more_car_starts_in_each_round():
    table = start(straight(20), seats=3)
    for _ in range(6):
        table.drive("1, gas, stop")
    assert [event.seat for event in table.happened(Drove)[::2]] == [0, 0, 1, 0, 1, 2]


def test_1_5_any_number_wait_in_gear_0_before_the_first_space():
    table = start(straight(5, narrow=True), seats=4)
    for waiting in range(4):
        table.drive("1, stop").put(1)
        for _ in range(waiting):
            table.drive("stay")
    assert [(table.at(seat), table.cars[seat].gear) for seat in (1, 2, 3)] == [(0, 0)] * 3
    assert [car.status for car in table.cars] == ["running"] * 4


def next_round(table):
    """The order of the round after the first seat's turn, which takes it far ahead."""
    return table.put(15, gear=1).drive("1, stop").state.to_move[1:]


def test_1_6_the_furthest_car_goes_first_and_the_starter_last():
    table = start(straight(20), seats=4).put(3, seat=1, gear=5).put(4, seat=3, gear=1)
    assert next_round(table) == (3, 1, 2)


def test_1_6_in_one_space_the_higher_gear_goes_first():
    table = start(straight(20), seats=3).put(3, seat=1, gear=2).put(3, seat=2, gear=3)
    assert next_round(table) == (2, 1)


def test_1_6_in_one_space_and_gear_the_earlier_arrival_goes_first():
    table = start(straight(20), seats=2).put(2, gear=1).put(3, seat=1, gear=1)
    assert table.drive("1, stop").state.to_move == (1, 0)
    assert table.drive("1, stop, 1, stop").state.to_move == (1, 0)


def test_1_6_all_the_spaces_of_a_corner_are_one_place():
    table = start(corner(1, slide=2, shortcut=3), straight(20), seats=3)
    table.put("1 shortcut", seat=1, gear=1).put("1 slide 1", seat=2, gear=2)
    assert next_round(table) == (2, 1)


def test_1_6_the_order_is_fixed_when_the_round_begins():
    table = start(straight(20), seats=3).put(3, seat=1, gear=1).put(2, seat=2, gear=1)
    table.put(4, gear=1).drive("1, stop")
    assert table.state.to_move == (0, 1, 2)
    table.put(10, seat=2).drive("1, stop")
    assert table.seat == 1


def test_1_7_a_driver_starts_with_a_spare_and_one_sisu_card():
    assert Options().sisu
    car = start(straight(5), sisu=True).car
    assert (car.spare, car.sisu, car.damage, car.flats, car.markers) == (True, True, 0, 0, 0)
    assert not start(straight(5), sisu=False).car.sisu


def test_1_8_a_car_that_retires_leaves_the_board_at_once():
    table = start(straight(2), corner(1), straight(3), seats=2).put(2, gear=5).drive("5")
    assert table.car.status == "retired"
    assert table.put(2, seat=1, gear=1).drive("1").at(1) == "3 inside"


def test_1_8_the_retired_rank_last_by_stages_finished_and_then_by_place():
    road = stage(straight(2))
    table = rally(road, road, seats=4).fit()
    table.drive("1, 2, stop").resign(0).drive("1, 2, 3, 1, 2, 3, 1, 2, gas").fit()
    assert table.happened(StageStarted)[-1].order == (1, 2, 3)
    table.drive("1, stop").resign(1).drive("1, 2, stop").resign(2).drive("1, gas, gas")
    assert places(table) == [(3, 1), (2, 2), (1, 3), (0, 4)]
    assert [row.finished for row in table.standings] == [True, False, False, False]


def test_1_8_the_rally_ends_early_if_nobody_is_running():
    table = rally(stage(straight(2), corner(1)), SPRINT).fit().put(2, gear=5).drive("5")
    assert [(row.finished, row.reason) for row in table.standings] == [(False, "too fast")]
    assert table.happened(RallyEnded) == [RallyEnded(())]


def test_1_8_resigning_is_retiring_whoever_has_the_dice():
    table = start(straight(9), seats=3).drive("1, stop, 1").resign(1)
    assert table.drive("stop").state.to_move == (0, 2)
    assert table.say("1").resign(0).seat == 2
    with pytest.raises(IllegalMove, match="not in the rally"):
        table.resign(0)
    assert {row.reason for row in table.resign(2).standings} == {"resigned"}


def test_1_8_a_driver_who_resigns_is_not_asked_for_tyres():
    assert rally(SPRINT, seats=3).resign(0).resign(1).seat == 2
