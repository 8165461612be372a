"""Seeded random play: footprints never overlap, everyone has a move, and every race ends."""

from random import Random

import pytest
import shapely

from pacenote.core.chance import Roll
from pacenote.core.protocol import Decision, Measure, Measurement, Outcome, Result
from pacenote.games.cirque.cirque import Cirque
from pacenote.games.cirque.game import GAME
from pacenote.games.cirque.moves import Manhandle, Plot, Right, Turn
from pacenote.games.cirque.options import Options
from pacenote.games.cirque.phases import Acting, Dashing, Plotting
from tests.games.cirque.table.tabletop import circuit_named

COURSES = [*GAME.courses, 1, 2]


def wild(rules, state, seat, chance):
    """Any legal plot, shove or righting, wherever it leads."""
    pilot, phase = state.pilots[seat], state.phase
    if not isinstance(phase, Acting | Plotting | Dashing):
        return None
    if pilot.crashed:
        return Right(chance.randrange(360))
    if isinstance(phase, Acting):
        most = rules.setup.pack.figures.manhandle * 100
        shove = Manhandle(chance.randrange(360), chance.randint(0, most), chance.randrange(360))
        return shove if chance.random() < 0.4 and not pilot.aloft else None
    whole = 100 * (phase.inches if isinstance(phase, Plotting) else pilot.dash)
    brake = chance.randrange(whole) if chance.random() < 0.2 else None
    turns = 0 if pilot.jammed else chance.randint(0, rules.setup.build(pilot).turns)
    places = sorted(chance.randint(0, whole if brake is None else brake) for _ in range(turns))
    turned = tuple(Turn(at, chance.choice((-1, 1)) * chance.randint(1, 90)) for at in places)
    return Plot(turned, brake, ram=isinstance(phase, Plotting) and chance.random() < 0.5)


def steps(rules, chance, wildness):
    state = rules.opening()
    while not isinstance(pending := rules.pending(state), Result):
        if isinstance(pending, Roll):
            given = Outcome(tuple(chance.choices(d.faces, d.weights)[0] for d in pending.dice))
        elif isinstance(pending, Measure):
            given = Measurement(rules.measure(state))
        else:
            view = rules.view(state, seat := chance.choice(pending.seats))
            choices = rules.choices(view)
            assert len(set(choices)) == len(choices) > 0
            if isinstance(state.phase, Acting | Plotting | Dashing):
                for choice in choices:
                    rules.check(state, seat, choice)
            move = chance.random() < wildness and wild(rules, state, seat, chance)
            given = Decision(seat, move or chance.choice(choices))
            assert 0 <= rules.preview(view, [given.move]).risk < 1
        state = rules.apply(state, given)[0]
        yield state


def race(name, pilots, seed, wildness, turn_limit=60):
    circuit = circuit_named(name)
    rules = Cirque(circuit, Options(lightning=True, fortune=True, turn_limit=turn_limit), pilots)
    walls = shapely.Polygon()
    for area in circuit.terrain:
        shape = shapely.Polygon(area.outline)
        walls = walls | shape if area.kind == "impassable" else walls - shape
    table = shapely.box(0, 0, circuit.width, circuit.depth)
    before = {}
    for state in steps(rules, Random(f"{name} {seed}"), wildness):
        now = {seat: (p.pose, p.blocks) for seat, p in enumerate(state.pilots) if p.pose}
        for seat in (seat for seat in now if now[seat] != before.get(seat)):
            pilot = state.pilots[seat]
            shape = rules.table.footprint(pilot)
            assert table.contains_properly(shape)
            if pilot.blocks:
                rivals = [p for p in state.pilots if p.blocks and p is not pilot]
                assert not shape.intersects([walls, *map(rules.table.footprint, rivals)]).any()
        before = now
    assert state.turn <= turn_limit
    assert len(rules.pending(state).standings) == pilots
    return state


@pytest.mark.parametrize("name", COURSES)
def test_1_1_footprints_never_overlap_in_a_full_field(name):
    assert race(name, 30, 1, wildness=0.5, turn_limit=9).turn == 9


def test_1_6_random_choices_among_the_candidates_usually_get_round():
    ends = [race(name, 6, seed, wildness=0) for name in COURSES for seed in (1, 2)]
    assert sum(any(p.status == "finished" for p in state.pilots) for state in ends) >= 6


@pytest.mark.slow
@pytest.mark.parametrize("name", [*GAME.courses, 3])
@pytest.mark.parametrize(("pilots", "wildness"), [(30, 0.1), (30, 1), (12, 0.5), (2, 0.3)])
def test_1_6_every_race_ends_with_no_overlap_on_the_way(name, pilots, wildness):
    assert race(name, pilots, 2, wildness).turn > 1
