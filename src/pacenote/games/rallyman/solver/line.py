"""The line that best play means to drive in a turn, and what may befall it."""

from msgspec import Struct

from pacenote.core.chance import Roll
from pacenote.core.protocol import Outcome
from pacenote.games.rallyman import events
from pacenote.games.rallyman.events import Log
from pacenote.games.rallyman.hand import GAS
from pacenote.games.rallyman.moves import Attack, Move, Play, Spare
from pacenote.games.rallyman.solver.evaluator import Evaluator
from pacenote.games.rallyman.solver.turn import moment_of
from pacenote.games.rallyman.state import Retirement, State


class Step(Struct, frozen=True):
    die: int
    gear: int
    space: int
    """This is where it lands, as an index into `Road.spaces`."""
    shortcut: bool
    secured: bool
    hazard: bool
    """In a time attack that has been thrown, it shows one."""


class Call(Struct, frozen=True):
    """A call is a turn, or the rest of one, if no new hazard shows and every shortcut is clean."""

    start: int
    steps: tuple[Step, ...]
    attack: bool
    seconds: int
    """This is what it adds to the clock: its card, less the markers that it gains."""
    loses: bool
    """Control is lost all the same."""
    risk: float
    """This is the chance of losing control in it, with best play."""
    sisu: float
    """This is the chance that best play saves it with Sisu."""
    retires: float
    """This is the chance that the car retires in it."""

    @property
    def plays(self) -> list[Play]:
        return [Play(s.die, s.shortcut, s.secured, s.hazard and s.die == GAS) for s in self.steps]


def _retirement(log: Log) -> Retirement | None:
    return next((event.reason for event in log if isinstance(event, events.Retired)), None)


def intended(evaluator: Evaluator, state: State, move: Move) -> tuple[Call, State]:
    """Return the driver's line if it begins with `move`, and where it leaves the rally."""
    engine, seat, car = evaluator.engine, state.driver, state.car
    log: Log = []
    now = engine.decided(state, move, log)
    if isinstance(move, Spare):
        move = evaluator.best(now, seat)
        now = engine.decided(now, move, log)
    risk, sisu, retires = 0.0, 0.0, float(_retirement(log) is not None)
    if (moment := moment_of(engine.setup, now)) is not None:
        risk, sisu, retires = evaluator.dangers(now, moment)
    if any(isinstance(event, events.LostControl) for event in log):
        risk = 1.0
    while moment_of(engine.setup, now) is not None:
        if isinstance(roll := engine.pending(now), Roll):
            now, more = engine.apply(now, Outcome(tuple(die.faces[0] for die in roll.dice)))
            log += more
        else:
            now = engine.decided(now, evaluator.best(now, seat), log)
    steps, gear, spaces = [], car.gear, engine.setup.roads[state.stage].spaces
    for event in log:
        if isinstance(event, events.Drove):
            gear = gear if event.die == GAS else event.die
            cut = spaces[event.target].kind == "shortcut"
            faces = event.face == "secured", event.face == "hazard"
            steps.append(Step(event.die, gear, event.target, cut, *faces))
    turn, end = getattr(state.phase, "turn", None), now.cars[seat]
    attack = isinstance(move, Attack) or bool(turn and turn.attack)
    seconds = end.total + end.clock - car.total - car.clock
    crashes = _retirement(log) == "too fast"
    loses = crashes or any(isinstance(event, events.LostControl) for event in log)
    odds = (min(1.0, chance) for chance in (risk + crashes, sisu, retires))
    return Call(car.space, tuple(steps), attack, seconds, loses, *odds), now
