"""This finds a car's prospects from each space and Control, at a brisk pace in usual traffic."""

from collections import Counter
from functools import lru_cache
from itertools import combinations
from typing import NamedTuple

from pacenote.games.grandprix.course import LEAST_CONTROL, MOST_CONTROL, Track
from pacenote.games.grandprix.effects import Effect, Speed
from pacenote.games.grandprix.odds import odds_from, upshots
from pacenote.games.grandprix.rules.race import Setup

_HASTE = 0.72
"""This is what a finish is worth for each turn that it is put off, against a rival."""
_PATIENCE = 0.999
_CHECKS_A_RIVAL = 0.15
"""This is roughly how often in a round each rival brings a check, by passing or being passed."""
_CONTROLS = range(LEAST_CONTROL, MOST_CONTROL + 1)
_STRETCH = 45
_NEGLIGIBLE = 1e-5


class Prospect(NamedTuple):
    worth: float
    """This is the chance of finishing, marked down for every turn that it takes."""
    turns: list[float]
    """This is the chance of finishing in exactly 0, 1, 2 ... more turns. The rest is crashes."""


_HOME = Prospect(1.0, [1.0])
_Mixture = list[tuple[float, Prospect]]


def _mix(parts: _Mixture) -> Prospect:
    turns = [0.0] * max((len(prospect.turns) for _, prospect in parts), default=0)
    for share, prospect in parts:
        for number, chance in enumerate(prospect.turns):
            turns[number] += share * chance
    while turns and turns[-1] < _NEGLIGIBLE * max(turns):
        turns.pop()
    return Prospect(_worth(parts), turns)


def _worth(parts: _Mixture) -> float:
    return sum(share * prospect.worth for share, prospect in parts)


class ProspectTable:
    """It covers the spaces from `first`, in a race to `last`."""

    def __init__(self, track: Track, rivals: int, first: int, last: int) -> None:
        self.first = first
        self._setup = Setup(track)
        self._haste = _HASTE if rivals else _PATIENCE
        self._jostle = rivals * _CHECKS_A_RIVAL
        self._prospects: dict[tuple[int, int], Prospect] = {}
        for space in range(last, first - 1, -1):
            turns = {control: self._turn(space, control) for control in _CONTROLS}
            for control in _CONTROLS:
                self._prospects[space, control] = self._jostled(turns, control)

    def prospect(self, space: int, control: int) -> Prospect:
        return self._prospects.get((space, control), _HOME)

    def _jostled(self, turns: dict[int, Prospect], control: int) -> Prospect:
        checked = [
            (self._jostle * float(chance), turns[left])
            for fate, left, chance in upshots(control, Effect("check"))
            if fate != "crash"
        ]
        return _mix([(1 - self._jostle, turns[control]), *checked])

    def _turn(self, space: int, control: int) -> Prospect:
        choices: list[tuple[Speed, int]] = [("controlled", die) for die in range(1, 7)]
        taken = Counter(choices)
        choices += [("high", die) for die in range(2, 7)]
        moves = {choice: self._move(space, control, *choice) for choice in choices}
        worths = {choice: _worth(move) for choice, move in moves.items()}
        for low, high in combinations(range(1, 7), 2):
            options: list[tuple[Speed, int]] = [("high", high), ("controlled", low)]
            taken[max(options, key=worths.__getitem__)] += 2
        parts: _Mixture = []
        for choice, rolls in taken.items():
            parts += [(rolls / 36 * chance, prospect) for chance, prospect in moves[choice]]
        worth, turns = _mix(parts)
        return Prospect(worth * self._haste, [0.0, *turns])

    def _move(self, space: int, control: int, speed: Speed, spaces: int) -> _Mixture:
        return [
            (float(chance), _HOME if how == "won" else self.prospect(space + moved, left))
            for (how, moved, left), chance in odds_from(self._setup, space, control, speed, spaces)
            if how != "crashed"
        ]


def prospect_table(track: Track, rivals: int, space: int) -> ProspectTable:
    """A long track is read a few stretches at a time, and judged as if it ended there."""
    stretch = space // _STRETCH
    first, last = max(stretch - 1, 0) * _STRETCH, (stretch + 2) * _STRETCH
    return _cached_table(track, rivals, first, min(last, track.length))


_cached_table = lru_cache(maxsize=32)(ProspectTable)
