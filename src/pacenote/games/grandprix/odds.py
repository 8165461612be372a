"""This finds every way that a move can end, with its exact chance.

Walking the engine's rolls takes 6 branches for each car passed, so this keeps only what the
driver's fate depends on: the spaces in which a pass is due. Tests hold it to the engine.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import cache, lru_cache
from typing import Literal, NamedTuple

from pacenote.games.grandprix.course import LEAST_CONTROL, MOST_CONTROL
from pacenote.games.grandprix.effects import Effect, Speed
from pacenote.games.grandprix.rules import checks
from pacenote.games.grandprix.rules.race import Setup
from pacenote.games.grandprix.state import State


class Ending(NamedTuple):
    how: Literal["running", "crashed", "won", "beaten"]
    """A driver is beaten if a car that was being passed is pushed over the line."""
    moved: int = 0
    control: int = 0
    """Like `moved`, it is given only for a car that is still running."""


Odds = tuple[tuple[Ending, Fraction], ...]
Traffic = tuple[tuple[int, int], ...]
"""It gives the spaces ahead and the Control of each car that may have to be passed."""

_Going = dict[tuple[int, int], Fraction]
"""This is the chance of still moving, for each Control and number of free spaces gained."""

_CRASHED, _WON, _BEATEN = Ending("crashed"), Ending("won"), Ending("beaten")
_FAR = 20
"""This is more than a move can cover, with a free space from every check."""


def odds(setup: Setup, state: State, seat: int, speed: Speed, spaces: int) -> Odds:
    start = state.spaces[seat]
    ahead = state.order[: state.order.index(seat)]
    gaps = ((state.spaces[rival] - start, state.control[rival]) for rival in ahead)
    traffic = tuple(sorted(each for each in gaps if each[0] < spaces))
    return odds_from(setup, start, state.control[seat], speed, spaces, traffic)


def odds_from(
    setup: Setup, start: int, control: int, speed: Speed, spaces: int, traffic: Traffic = ()
) -> Odds:
    effects = setup.effects[speed][start + 1 : start + spaces + 1]
    return _odds(control, effects, min(setup.length + 1 - start, _FAR), traffic)


@lru_cache(maxsize=20_000)
def _odds(control: int, effects: tuple[Effect, ...], line: int, traffic: Traffic) -> Odds:
    if not traffic:
        return _walk(control, effects, line, 0)
    total: dict[Ending, Fraction] = defaultdict(Fraction)
    last = line if line <= len(effects) else len(effects) - 1
    for passes, share in _patterns(traffic, last):
        for ending, chance in _walk(control, effects, line, passes):
            total[ending] += share * chance
    return tuple(total.items())


@lru_cache(maxsize=5_000)
def _patterns(traffic: Traffic, last: int) -> tuple[tuple[int, Fraction], ...]:
    """Return each set of spaces up to `last` where rivals are met, as bits, with its chance.

    A pushed car keeps its Control and is met again, so each has its own run of spaces.
    """
    patterns = {0: Fraction(1)}
    for gap, control in traffic:
        pushed = (1 - checks.chance_to_pass(control)) * checks.PASSED_FATES.count("push") / 6
        wider: dict[int, Fraction] = defaultdict(Fraction)
        for passes, chance in patterns.items():
            for space in range(gap, last + 1):
                passes |= 1 << space
                onward = chance * pushed if space < last else Fraction(0)
                wider[passes] += chance - onward
                if not (chance := onward):
                    break
        patterns = wider
    return tuple(patterns.items())


@lru_cache(maxsize=20_000)
def _walk(control: int, effects: Sequence[Effect], line: int, passes: int) -> Odds:
    """Follow rule 3.3, with the passes known. `line` is the number of steps that wins."""
    ended: dict[Ending, Fraction] = defaultdict(Fraction)
    going: _Going = {(control, 0): Fraction(1)}
    for moved, effect in enumerate(effects):
        if passes >> moved & 1:
            going, stopped = _meet(going, Effect("check"), ended)
            if moved + 1 == line and passes >> line & 1:
                ended[_BEATEN] += sum(going.values()) + sum(stopped.values())
                going = {}
                break
            _stop(stopped, moved, ended)
        if effect.kind != "clear":
            going, stopped = _meet(going, effect, ended)
            _stop(stopped, moved + 1, ended)
    for (left, free), chance in going.items():
        moved = len(effects) + free
        ended[_WON if moved >= line else Ending("running", moved, left)] += chance
    return tuple((ending, chance) for ending, chance in ended.items() if chance)


def _stop(stopped: _Going, moved: int, ended: dict[Ending, Fraction]) -> None:
    for (control, _), chance in stopped.items():
        ended[Ending("running", moved, control)] += chance


def _meet(going: _Going, effect: Effect, ended: dict[Ending, Fraction]) -> tuple[_Going, _Going]:
    """Return those who go on, and those who are stopped. Crashes are added to `ended`."""
    onward: _Going = defaultdict(Fraction)
    stopped: _Going = defaultdict(Fraction)
    for (control, free), chance in going.items():
        for fate, left, share in upshots(control, effect):
            if fate == "crash":
                ended[_CRASHED] += chance * share
            else:
                group = stopped if fate == "stop" else onward
                group[left, free + (fate == "surge")] += chance * share
    return onward, stopped


@cache
def upshots(control: int, effect: Effect) -> tuple[tuple[str, int, Fraction], ...]:
    """Return what an effect can do to a driver: the fate, the Control left, and the chance."""
    merged: dict[tuple[str, int], Fraction] = defaultdict(Fraction)
    for fate, left, chance in _upshots(control, effect):
        merged["crash" if left < LEAST_CONTROL else fate, left] += chance
    return tuple((fate, left, chance) for (fate, left), chance in merged.items() if chance)


def _upshots(control: int, effect: Effect) -> Iterator[tuple[str, int, Fraction]]:
    if effect.kind != "check":
        yield effect.kind, control - (effect.kind == "wear"), Fraction(1)
        return
    passed, double_one = checks.chance_to_pass(control + effect.modifier), Fraction(1, 36)
    yield "pass", min(control + 1, MOST_CONTROL), double_one
    yield "pass", control, passed - double_one
    for fate in checks.DRIVER_FATES:
        yield fate, control - (fate in checks.COSTS_CONTROL), (1 - passed) / 6
