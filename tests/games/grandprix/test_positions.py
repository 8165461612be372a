"""Positions' codes, the board's dials, and `solve --position` against the plain expectimax."""

from random import Random

import pytest

import pacenote
from pacenote.analysis import hints
from pacenote.analysis.training import lines
from pacenote.core.errors import BadInput
from pacenote.games.grandprix.game import GAME
from pacenote.games.grandprix.position import read_position, write_position
from pacenote.games.grandprix.state import Choosing, Rolling
from tests.games.grandprix.table import ANN, BO, CY, any_track, new_match, random_race, track
from tests.games.grandprix.test_values import Duel

TRACK = track(20, 9, {4: "check-2", 9: "stop"})


def essence(race):
    cars = [(seat, race.spaces[seat], race.control[seat]) for seat in race.order]
    return cars, race.to_move, race.phase


def turns(seed, most_drivers=8):
    races = random_race(seed, most_drivers, resigning=0.02)
    return (match for match in races if isinstance(match.state.phase, Rolling | Choosing))


def test_what_is_left_out_is_the_start_of_a_duel():
    opening = new_match(TRACK, grid="seats").state
    assert read_position(TRACK, "") == read_position(TRACK, GAME.positions.first) == opening


def test_the_turn_and_the_round_follow_from_each_other():
    cars = "space1=5,space2=7,space3=2,control3=10"
    for given, driver, to_move in [
        ("", CY, (ANN, BO)),
        ("moved=3", BO, (ANN,)),
        ("turn=2", BO, (ANN,)),
        ("turn=1", ANN, ()),
        ("turn=3,moved=2", CY, (ANN,)),
    ]:
        race = read_position(TRACK, f"{cars},{given}")
        assert (race.driver, race.to_move) == (driver, to_move)


def test_an_order_puts_cars_first_in_their_own_spaces():
    race = read_position(TRACK, "space1=5,space2=5,space3=5,space4=6,order=3")
    assert race.order == (3, CY, ANN, BO)


@pytest.mark.parametrize(
    "code",
    [
        "space1=3,space2=4,dice=2-5",
        " Space1 = 3, SPACE2=4 dice=52\r\n",
        "dice=5+2,space2=04,space1=3,moved=no,order=no,space3=out,",
    ],
)
def test_a_code_is_read_as_people_type_it(code):
    tidy = "space1=3,control1=9,space2=4,control2=9,turn=2,dice=5-2"
    assert write_position(read_position(TRACK, code)) == tidy


@pytest.mark.parametrize(
    ("code", "told"),
    [
        ("space2=21", "space2: 21 is out of range. Give 0 to 20"),
        ("control1=2", "control1: 2 is out of range. Give 3 to 12"),
        ("space1=far", "space1: 'far' is not a small whole number"),
        ("space=3", "there is no field 'space'. Write 'space"),
        ("space1=out,space2=out", "space1: every car is out"),
        ("turn=3", "turn: car 3 is not running. Give one of 1, 2"),
        ("turn=1,moved=1", "turn: car 1 has moved in this round"),
        ("turn=1,moved=no,control2=10", "turn: car 2 .* more Control.* Add 2 to moved"),
        ("turn=2,moved=no", "turn: car 1 .* is ahead.* write turn=1"),
        ("moved=1+2", "moved: every car has moved. Write moved=no"),
        ("moved=3", "moved: there is no car 3"),
        ("order=2+2", "order: car 2 is listed twice"),
        ("dice=4-4", "dice: a double leaves no choice"),
        ("dice=7-1", "dice: '7-1' is not two dice. Write such as 5-2"),
    ],
)
def test_an_impossible_position_is_refused_with_the_field_and_the_cure(code, told):
    with pytest.raises(BadInput, match=f"^position.*{told}"):
        read_position(TRACK, code)


@pytest.mark.parametrize("seed", range(25))
def test_every_turn_of_a_race_has_a_code_and_dials_that_give_it_back(seed):
    for match in turns(seed):
        layout, race = match.course.layout, match.state
        assert essence(read_position(layout, write_position(race))) == essence(race)
        dials = GAME.positions.dials(match.rules, race, ANN)
        assert all(dial.value in dial.choices for dial in dials)
        code = ",".join(f"{dial.name}={dial.value}" for dial in dials)
        assert essence(read_position(layout, code)) == essence(race)


@pytest.mark.parametrize("code", ["", "space1=4,space2=4,space3=4,order=2,dice=6-1", "space1=out"])
def test_any_one_dial_can_be_turned(code):
    match = lines.set_up(new_match(TRACK), code)
    dials = GAME.positions.dials(match.rules, match.state, ANN)
    values = {dial.name: dial.value for dial in dials}
    for dial in dials:
        turned = (values | {dial.name: value} for value in dial.choices)
        codes = (",".join(map("=".join, each.items())) for each in turned)
        assert len({read_position(TRACK, each) for each in codes}) == len(dial.choices)


def test_a_tap_moves_the_car_whose_turn_it_is_and_keeps_its_dice():
    match = lines.set_up(new_match(TRACK), "space1=6,space2=8,turn=2,dice=4-1")
    spots = GAME.ui.coaching.spots(match, match.view(BO))
    races = [read_position(TRACK, spot.code) for spot in spots]
    assert [race.spaces for race in races] == [(6, space) for space in range(21)]
    assert {race.phase for race in races} == {Choosing(BO, 4, 1)}
    assert (races[6].order, races[6].to_move, races[7].to_move) == ((ANN, BO), (), (ANN,))


@pytest.mark.parametrize("seed", range(1, 5))
def test_every_move_costs_what_expectimax_finds(seed):
    chance = Random(seed)
    layout = any_track(chance, longest=3)
    plain, course = Duel(layout), new_match(layout).course
    for _ in range(6):
        cars = [
            f"space{car}={chance.randint(0, layout.length)},control{car}={chance.randint(3, 7)}"
            for car in (1, 2)
        ]
        code = ",".join([*cars, f"order={chance.randint(1, 2)},turn={chance.randint(1, 2)}"])
        race, solution = read_position(layout, code), pacenote.solve(course, position=code)
        first = plain.turn(race)
        assert solution.exact
        assert [it["score"] for it in solution.details["cars"]] == pytest.approx([first, 1 - first])
        assert (solution.details["moves"], len(solution.details["rolls"])) == ([], 15)
        for roll in solution.details["rolls"]:
            dice = zip(("high", "controlled"), map(int, roll["dice"].split("-")), strict=True)
            worth = {speed: abs(race.driver - plain.move(race, speed, die)) for speed, die in dice}
            costs = {speed: max(worth.values()) - each for speed, each in worth.items()}
            assert {it["move"]: it["cost"] for it in roll["moves"]} == pytest.approx(
                costs, abs=1e-9
            )
        rolled = pacenote.solve(course, position=f"{code},dice={roll['dice']}")
        assert rolled.details["moves"] == roll["moves"]


@pytest.mark.parametrize(
    ("cars", "exact"), [("space2=out", True), ("space2=3", True), ("space2=3,space4=5", False)]
)
def test_solve_gives_the_boards_values_and_labels_an_estimate(cars, exact):
    grid, code = new_match(TRACK), f"space1=2,{cars},turn=1,dice=5-1"
    match, solution = lines.set_up(grid, code), pacenote.solve(grid.course, position=code)
    tips = hints.tips(match.coach, match.view(ANN))
    assert solution.details["moves"] == [
        {"move": tip.move, "cost": tip.cost, "score": tip.expected} for tip in tips
    ]
    assert (solution.exact, not solution.details["margin"]) == (exact, exact)


def test_a_duel_left_from_a_larger_race_is_worth_the_same_from_its_code():
    duels = 0
    for match in (each for seed in range(6) for each in turns(seed, 4)):
        if len((race := match.state).order) == 2:
            duels += 1
            again = lines.set_up(match, write_position(race))
            assert again.coach.value(again.state, race.driver) == match.coach.value(
                race, race.driver
            )
    assert duels
