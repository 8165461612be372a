"""A car's prospects from each space and Control, when it drives briskly through usual traffic."""

from functools import lru_cache
from itertools import combinations
from typing import NamedTuple

from pacenote.games.grandprix.course import LEAST_CONTROL, MOST_CONTROL, Track
from pacenote.games.grandprix.effects import Effect, Speed
from pacenote.games.grandprix.odds import odds_from, upshots
from pacenote.games.grandprix.rules.race import Setup

_HASTE = 0.72
"""What a finish is worth for each turn that it is put off, against a rival."""
_PATIENCE = 0.999
_CHECKS_A_RIVAL = 0.15
"""Roughly how often in a round each rival brings a check, by passing or being passed."""
_CONTROLS = range(LEAST_CONTROL, MOST_CONTROL + 1)
_HORIZON = 60
"""Spaces looked ahead. Beyond that, a race is judged as if it ended there."""


class Form(NamedTuple):
    """Sums over the ways of finishing, so that a mixture of forms is their weighted sum."""

    worth: float
    finishes: float
    turns: float
    turns_squared: float

    @property
    def mean(self) -> float:
        return self.turns / self.finishes if self.finishes else 0.0

    @property
    def variance(self) -> float:
        return self.turns_squared / self.finishes - self.mean**2 if self.finishes else 0.0


_HOME = Form(1.0, 1.0, 0.0, 0.0)


def _mix(parts: list[tuple[float, Form]]) -> Form:
    worth = finishes = turns = squared = 0.0
    for share, form in parts:
        worth += share * form.worth
        finishes += share * form.finishes
        turns += share * form.turns
        squared += share * form.turns_squared
    return Form(worth, finishes, turns, squared)


class FormBook:
    """Forms for the spaces from `first`, in a race to `last`."""

    def __init__(self, track: Track, rivals: int, first: int, last: int) -> None:
        self._setup = Setup(track)
        self._haste = _HASTE if rivals else _PATIENCE
        self._jostle = min(rivals * _CHECKS_A_RIVAL, 0.8)
        self._forms: dict[tuple[int, int], Form] = {}
        for space in range(last, first - 1, -1):
            turns = {control: self._turn(space, control) for control in _CONTROLS}
            for control in _CONTROLS:
                self._forms[space, control] = self._jostled(turns, control)

    def form(self, space: int, control: int) -> Form:
        return self._forms.get((space, control), _HOME)

    def _jostled(self, turns: dict[int, Form], control: int) -> Form:
        checked = [
            (self._jostle * float(chance), turns[left])
            for fate, left, chance in upshots(control, Effect("check"))
            if fate != "crash"
        ]
        return _mix([(1 - self._jostle, turns[control]), *checked])

    def _turn(self, space: int, control: int) -> Form:
        high = {die: self._move(space, control, "high", die) for die in range(2, 7)}
        low = {die: self._move(space, control, "controlled", die) for die in range(1, 7)}
        rolls = [(1 / 36, form) for form in low.values()]
        rolls += [(2 / 36, max(low[a], high[b])) for a, b in combinations(range(1, 7), 2)]
        worth, finishes, turns, squared = _mix(rolls)
        return Form(worth * self._haste, finishes, turns + finishes, squared + 2 * turns + finishes)

    def _move(self, space: int, control: int, speed: Speed, spaces: int) -> Form:
        return _mix(
            [
                (float(chance), _HOME if how == "won" else self.form(space + moved, left))
                for (how, moved, left), chance in odds_from(
                    self._setup, space, control, speed, spaces
                )
                if how != "crashed"
            ]
        )


def form_book(track: Track, rivals: int, last_car: int, leader: int) -> FormBook:
    """A long track is read in stretches, so that no decision waits for all of it."""
    first = last_car // _HORIZON * _HORIZON
    last = (leader // _HORIZON + 2) * _HORIZON
    return _form_book(track, rivals, first, min(last, track.length))


_form_book = lru_cache(maxsize=32)(FormBook)
