"""Bots in a crowd, and a suggestion that agrees with the page's advice."""

from itertools import combinations

import pytest
from msgspec.structs import replace

from pacenote.games.cirque.blockage import blockage
from pacenote.games.cirque.bots import suggest
from pacenote.games.cirque.moves import Act, Manhandle, Mend, Plot
from pacenote.games.cirque.pack import CATEGORIES, SIZES
from pacenote.games.cirque.phases import Acting, Plotting
from pacenote.games.cirque.table.body import nose
from pacenote.games.cirque.table.gates import Gate
from pacenote.games.cirque.ui.guidance import action_advice
from tests.games.cirque.bots.racing import Scene, entered
from tests.games.cirque.table.tabletop import model

CROWD = [f"club:{size} {category}" for size in SIZES for category in CATEGORIES]
CROWD += CROWD[7:10]


@pytest.mark.parametrize(
    "course",
    [
        "emerald-hell",
        *(pytest.param(c, marks=pytest.mark.slow) for c in ("dry-gulch", "pharaohs-mile", 1)),
    ],
)
def test_a_crowd_is_over_the_line_by_the_end_of_turn_2(course):
    match = entered(course, CROWD)
    next(step for step in match.run() if match.state.turn == 3)
    line, pilots = Gate.of(match.rules.setup.circuit.start), match.state.pilots
    assert sum(line.beyond(*nose(pilot.pose)) > 0 for pilot in pilots) >= 23
    shapes = [match.rules.table.footprint(pilot) for pilot in pilots if not pilot.aloft]
    assert not any(one.intersects(other) for one, other in combinations(shapes, 2))


@pytest.mark.parametrize("bot", ["club", "best"])
def test_it_steers_round_a_queue_that_is_further_off_than_this_move(bot):
    queue = [model(x, y, stalled=True) for x in (48, 53) for y in (27.5, 30, 32.5)]
    alone, behind = (
        Scene(Plotting(0, 8), model(30, 30), *rivals).outlook(bot).survey.end
        for rivals in ((), queue)
    )
    assert abs(alone.y - 3000) < 100
    assert abs(behind.y - 3000) > 200


def advised(scene):
    """The advice before Suggest is pressed, the suggestion, and the advice after."""
    rules, move = scene.rules, suggest(scene.rules, scene.view)
    blocked = blockage(rules.setup, rules.table, scene.state, 0)
    before, after = (
        action_advice(rules.setup, scene.state, 0, ["Ann", "Bo"], blocked, shown)
        for shown in (None, move)
    )
    return before, move, after


def behind_a_coach(**sheet):
    pilot = model(30, 30, ceiling=21, **{"energy": 21} | sheet)
    return Scene(Acting(0), pilot, model(37.02, 30, size="large"))


@pytest.mark.parametrize("energy", [0, 3, 8, 21])
def test_a_blocked_steamer_is_told_to_manhandle_and_that_gets_it_clear(energy):
    scene = behind_a_coach(energy=energy)
    advice, move, _ = advised(scene)
    assert "up against Bo" in advice
    assert "Manhandle" in advice
    assert isinstance(move, Manhandle)
    assert isinstance(scene.move("best"), Manhandle)
    rules, (pilot, rival) = scene.rules, scene.state.pilots
    pilot = replace(pilot, pose=rules.table.carry(scene.state, 0, move).pose)
    assert not blockage(rules.setup, rules.table, replace(scene.state, pilots=(pilot, rival)), 0)


@pytest.mark.parametrize(
    ("sheet", "move", "word"),
    [
        ({"category": "galvanic", "energy": 1}, Act("Recharge"), "Recharge"),
        ({"category": "clockwork", "reserve": 0}, Act("Wind the spring"), "Wind the spring"),
        ({"damaged": True}, Mend(), "Mend"),
    ],
)
def test_a_wait_behind_a_rival_is_put_to_use(sheet, move, word):
    advice, suggested, _ = advised(behind_a_coach(**sheet))
    assert suggested == move
    assert word in advice
    assert "anhandle" not in advice


def test_a_flyer_at_the_edge_is_told_to_land_first():
    scene = Scene(Acting(0), model(40, 0.02, 0, category="flying", aloft=True))
    advice, move, _ = advised(scene)
    assert move == Act("Land and refit")
    assert "Choose Land and refit" in advice


def test_long_idleness_does_not_drive_it_into_a_wall():
    advice, move, _ = advised(Scene(Acting(0), model(40, 0.02, 0), state={"turn": 20}))
    assert isinstance(move, Manhandle)
    assert "Manhandle" in advice


def test_a_nose_that_can_be_turned_past_a_corner_is_not_called_blocked():
    scene = Scene(Acting(0), model(30, 30), model(34.45, 31.95))
    assert scene.rules.table.survey(scene.state, 0, 1, Plot()).stop == "conveyance"
    assert "up against" not in advised(scene)[0]


def test_the_advice_says_why_a_suggestion_neither_rests_nor_mends():
    _, move, advice = advised(Scene(Acting(0), model(84, 30, gates=1, ceiling=21, energy=3)))
    assert f"{move.action} gains more than Stoke" in advice
    _, move, advice = advised(Scene(Acting(0), model(82, 30, gates=1, damaged=True)))
    assert f"{move.action} gains more than Mend" in advice
