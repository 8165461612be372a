"""Positions: their text, what is refused, and their values against the rules engine."""

import json
from random import Random

import pytest
from msgspec.structs import replace

import pacenote
from pacenote.core.chance import Roll
from pacenote.core.errors import BadInput
from pacenote.core.protocol import Decision
from pacenote.games.rallyman.notation import write_move
from pacenote.games.rallyman.position import (
    Position,
    position_of,
    read_position,
    state_at,
    write_position,
)
from pacenote.games.rallyman.rules.choices import legal_moves
from pacenote.games.rallyman.solver import stage as stage_solver
from pacenote.games.rallyman.solver.coach import RallyCoach
from pacenote.games.rallyman.state import Driving
from tests.games.rallyman.expectimax import Expectimax
from tests.games.rallyman.generated import play_out
from tests.games.rallyman.solver.test_against_the_engine import alone, slow
from tests.games.rallyman.table import CASES

FARM_LANE = CASES / "farm-lane.toml"
REFERENCE = json.loads((CASES / "positions.json").read_text(encoding="utf-8"))


class EveryMove(Expectimax):
    """It passes over no move: where a loss cannot be avoided, a shakedown is not the best case."""

    def _search(self, state):
        if isinstance(self.rules.pending(state), Roll):
            return super()._search(state)
        moves = legal_moves(self.rules.setup, state)
        return min(self._after(state, Decision(0, move)) for move in moves)


def asked(rules, **question):
    return {figure.key: figure.value for figure in RallyCoach(rules).ask(**question).figures}


def turns(rules, race):
    """Return the state at the start of each turn of a race at random."""
    return [state for state, *_ in play_out(rules, race) if state.phase == Driving()]


def any_position(rules, chance):
    """Return a place and gear that a race reaches, with a dashboard that it may well not."""
    setup = rules.setup
    position = position_of(setup, chance.choice(turns(rules, chance.random())), 0)
    return replace(
        position,
        markers=chance.randint(0, 6) * bool(setup.options.time_attack and position.space),
        damage=chance.randint(0, 4),
        flats=chance.randint(0, 2) * (not setup.options.shakedown),
        spare=chance.random() < 0.7,
    )


@pytest.mark.parametrize("case", REFERENCE, ids=range(len(REFERENCE)))
def test_12_the_reference_values(case):
    question = {key: case[key] for key in ("tyres", "position", "target") if key in case}
    solved = pacenote.solve(CASES / case["course"], options=case.get("set"), **question)
    ((key, value),) = case["expect"].items()
    assert getattr(solved, key) == pytest.approx(value, abs=1e-6 if key == "chance" else 1e-4)
    assert solved.exact


@pytest.mark.parametrize("seed", [*range(200, 204), *(slow(seed) for seed in range(204, 230))])
def test_every_move_costs_what_a_plain_search_of_the_engine_finds(seed):
    rules, chance = alone(seed, parts=2, stages=1), Random(seed)
    search = EveryMove(rules)
    for tyres in ("asphalt", "snow") * 3:
        position = any_position(rules, chance)
        state = state_at(rules.setup, position, tyres)
        seconds = {
            write_move(move): search.seconds(rules.apply(state, Decision(0, move))[0])
            for move in legal_moves(rules.setup, state)
        }
        best = min(seconds.values())
        found = asked(rules, position=write_position(position), tyres=tyres)
        assert found["expected_seconds"] == pytest.approx(best, abs=1e-7)
        costs = {each["move"]: each["cost"] for each in found["moves"]}
        assert costs == pytest.approx({move: s - best for move, s in seconds.items()}, abs=1e-7)
        assert list(costs.values()) == sorted(costs.values())


@pytest.mark.parametrize("seed", [0, 1, 2, *(slow(seed) for seed in range(3, 30))])
def test_any_turn_of_a_rally_can_be_written_and_asked_about(seed):
    rules = alone(seed, parts=4, rejoin=300 * (seed % 2))
    for state in turns(rules, seed):
        position = position_of(rules.setup, state, 0)
        text = write_position(position)
        assert read_position(text) == position
        to_come = asked(rules, position=text, tyres=state.car.tyres)["expected_seconds"]
        whole = RallyCoach(rules).value(state, 0).amount
        assert state.car.total + state.car.chrono + to_come == pytest.approx(whole, abs=1e-7)


def test_a_position_on_a_solved_course_solves_nothing(monkeypatch):
    par = pacenote.solve(FARM_LANE)
    monkeypatch.delattr(stage_solver, "solve_stage")
    start = pacenote.solve(FARM_LANE, position="space=0")
    assert start.expected_seconds == pytest.approx(par.expected_seconds)
    assert start.details["tyres"] == par.details["tyres"]
    assert pacenote.solve(FARM_LANE, position="space=8,gear=3,markers=9,damage=1,flats=1").exact


def test_case_and_spaces_do_not_matter():
    position = read_position(" Space = 5, LANE=Slide2 gear=3,sisu=NO, ")
    assert position == Position(space=5, lane="slide2", gear=3, sisu=False)
    assert write_position(position) == "space=5,lane=slide2,gear=3,sisu=no"


@pytest.mark.parametrize(
    ("text", "options", "field", "cure"),
    [
        ("space=19", {}, "space", "0 to 18"),
        ("space=-1", {}, "space", "0 to 18"),
        ("space=five", {}, "space", "such as 2"),
        ("space=" + "9" * 5000, {}, "space", "such as 2"),
        ("space=3,space=4", {}, "space", "once"),
        ("space", {}, "", "such as 'space=5"),
        ("marker=3", {}, "", "Write 'markers'"),
        ("stage=2", {}, "stage", "Give 1"),
        ("space=3,lane=shortcut", {}, "lane", "Leave the lane out"),
        ("space=5,lane=slide4", {}, "lane", "inside, slide1, slide2, slide3, shortcut"),
        ("space=15,lane=shortcut", {}, "lane", "one of: inside"),
        ("space=3,gear=6", {}, "gear", "0 to 5"),
        ("gear=1", {}, "gear", "Give 0"),
        ("space=5,gear=3", {}, "gear", "at most 2"),
        ("space=5,lane=slide1,gear=2", {}, "gear", "Give 3, or 0"),
        ("space=5,lane=shortcut,gear=4", {}, "gear", "at most 3"),
        ("space=9,gear=3", {}, "gear", "at most 2"),
        ("space=3,markers=-1", {}, "markers", "0 to"),
        ("markers=2", {}, "markers", "later space"),
        ("space=3,markers=2", {"time_attack": False}, "markers", "time_attack=true"),
        ("damage=5", {}, "damage", "0 to 4"),
        ("flats=3", {}, "flats", "0 to 2"),
        ("flats=1", {"shakedown": True}, "flats", "shakedown=false"),
        ("sisu=yes", {"sisu": False}, "sisu", "sisu=true"),
        ("spare=2", {}, "spare", "yes or no"),
        ("snow=1", {}, "snow", "weather=variable"),
        ("snow=1+2", {"weather": "variable"}, "snow", "from 1"),
    ],
    ids=lambda value: str(value)[:30],
)
@pytest.mark.parametrize("target", [None, 60])
def test_an_impossible_position_is_refused_with_its_field_and_cure(
    text, options, field, cure, target
):
    with pytest.raises(BadInput) as refused:
        pacenote.solve(FARM_LANE, options=options, position=text, target=target)
    assert refused.value.place == f"position, {field}".removesuffix(", ")
    assert cure in refused.value.cure


def test_a_stage_is_chosen_only_once():
    with pytest.raises(BadInput, match="already chosen"):
        pacenote.solve("tour-des-vignes", stage=2, position="stage=2,space=1")
