"""The lines that a driver could take in this turn, so that pointing at a space can pick one."""

from collections.abc import Iterator

from msgspec import Struct
from msgspec.structs import replace

from pacenote.core.protocol import Decision
from pacenote.games.rallyman import events
from pacenote.games.rallyman.moves import Play
from pacenote.games.rallyman.rules import driving
from pacenote.games.rallyman.rules.dice import hazard_faces
from pacenote.games.rallyman.rules.engine import Engine
from pacenote.games.rallyman.rules.outlook import Outlook, outlook
from pacenote.games.rallyman.rules.repairs import MOST_FLATS
from pacenote.games.rallyman.state import (
    Attacking,
    Car,
    DrawingShortcut,
    Driving,
    OfferingSisu,
    State,
    Turn,
)


class Way(Struct, frozen=True):
    """A way is one line, with enough about it to rank it."""

    plays: tuple[Play, ...]
    space: int
    gear: int
    danger: int
    """This rough measure chooses among lines that end alike. The preview has the real odds."""
    doomed: bool
    """The car could not slow down for what comes next."""
    loses: bool = False
    """In an attack, the faces already rolled lose control on its last die."""

    @property
    def shortcuts(self) -> int:
        return sum(play.shortcut for play in self.plays)


def can_slow(ahead: Outlook, space: int, dirt: int, gear: int) -> bool:
    """Say whether some way on is never too fast. Gear 1 suits all, so the search is short."""
    if gear <= 1 or space == ahead.road.finish:
        return True
    return any(
        can_slow(ahead, landing.space, landing.dirt, play.die)
        for play, landing in ahead.plays(space, dirt, gear).items()
        if play.die and not landing.too_fast and _may_help(ahead, space, gear, play.die)
    )


def _may_help(ahead: Outlook, space: int, gear: int, die: int) -> bool:
    """Braking is always best, but for a corner whose slide takes one gear exactly."""
    here = ahead.road.spaces[space]
    soon = ahead.road.places[here.place : here.place + 4]
    return die < gear or any(each.corner and each.corner.slide for each in soon)


def doomed(engine: Engine, state: State) -> bool:
    car = state.car
    return not can_slow(outlook(engine.setup, state, False), car.space, car.dirt, car.gear)


def ways(engine: Engine, state: State) -> list[Way]:
    """Return the best line to each space, for each gear and number of shortcuts, best first."""
    if isinstance(state.phase, Attacking):
        found = list(attack_orders(engine, state))
    else:
        assert isinstance(state.phase, Driving)
        found = _die_by_die(engine, state, state.phase.turn)
    found.sort(key=lambda way: (-way.gear, way.shortcuts, way.danger))
    found.sort(
        key=lambda way: (state.car.flats + way.shortcuts > MOST_FLATS, way.loses, way.doomed)
    )
    best: dict[tuple[int, int, int], Way] = {}
    for way in found:
        best.setdefault((way.space, way.gear, way.shortcuts), way)
    return list(best.values())


def _die_by_die(engine: Engine, state: State, turn: Turn) -> list[Way]:
    setup = engine.setup
    ahead = outlook(setup, state)
    found: list[Way] = []
    seen: set[tuple[Car, Turn, int, int]] = set()

    def explore(state: State, turn: Turn, plays: tuple[Play, ...], danger: int) -> None:
        for play, landing in driving.plays(ahead, state.car, turn).items():
            if landing.too_fast:
                continue
            after, then, _ = driving.move_car(setup, state, turn, play)
            fragile = driving.hazard_limit(setup, after, after.car, landing.space) < 3
            faces = hazard_faces(setup.options, play.die)
            risk = danger + faces * (1 + fragile + 10 * (landing.trouble == "jump"))
            line = (*plays, play)
            key = after.car, then, risk, sum(each.shortcut for each in line)
            if key not in seen:
                seen.add(key)
                found.append(Way(line, landing.space, after.car.gear, risk, doomed(engine, after)))
                if landing.space != ahead.road.finish:
                    explore(after, then, line, risk)

    explore(state, turn, (), 0)
    return found


def attack_orders(engine: Engine, state: State, plays: tuple[Play, ...] = ()) -> Iterator[Way]:
    """Yield every order of an attack's dice, up to its end or to where control would go."""
    assert isinstance(state.phase, Attacking)
    turn, setup = state.phase.turn, engine.setup
    for play in driving.plays(outlook(setup, state), state.car, turn):
        moved, then, landing = driving.move_car(setup, state, turn, play)
        after, log = engine.apply(state, Decision(state.driver, play))
        phase = after.phase
        loses = (
            isinstance(phase, OfferingSisu)
            or (isinstance(phase, DrawingShortcut) and phase.losing is not None)
            or any(isinstance(event, events.LostControl) for event in log)
        )
        line = (*plays, play)
        if loses or not then.hand:
            yield Way(line, landing.space, moved.car.gear, 0, doomed(engine, moved), loses)
        elif isinstance(phase, Attacking | DrawingShortcut) and phase.turn:
            yield from attack_orders(engine, replace(after, phase=Attacking(phase.turn)), line)
