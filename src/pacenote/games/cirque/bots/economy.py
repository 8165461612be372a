"""When to spend and when to rest: a dynamic programme over one sheet and the distance left.

Only the winner counts, so it maximises *hope*, the mean of `exp(-urgency * turns)`, and not the
mean number of turns. A wreck leaves no hope, and a lucky burst is worth more than its average.
"""

from functools import cache, lru_cache
from math import exp, log

import numpy as np

from pacenote.games.cirque.bots.model import Flags, Floats, Ints
from pacenote.games.cirque.bots.setbacks import setback
from pacenote.games.cirque.pack import Action, Sheet
from pacenote.games.cirque.rules.bad_things import SAVE_DICE, TABLE_DICE, row_for
from pacenote.games.cirque.state import Pilot

STEP = 3
"""These are inches between the table's columns."""
COLUMNS = 100
"""Further than this from the finish, every inch is like the last."""
MOST_STATES = 10_000
MOST_ENERGY, MOST_RESERVE, MOST_WEAR, MOST_FATIGUE = 40, 6, 11, 16
PASSES = 2
COMFORTABLE, WASTED = 13, 0.45
"""A roll loses this share of its inches over that many."""
FASTEST, SLOWEST = 40.0, 2.0


@cache
def totals(dice: int) -> Floats:
    """Return the chance of each total of so many dice, from 0."""
    if not dice:
        return np.ones(1)
    return np.convolve(totals(dice - 1), [0, *[1 / 6] * 6])


def useful(inches: Ints) -> Floats:
    """Return what is usually made of a roll. Bends and traffic waste some of a long one, and a
    pilot who forgot that would for ever be saving up for a better burst."""
    wasted: Floats = np.rint(WASTED * (inches - COMFORTABLE).clip(0))
    return inches - wasted


class Economy:
    def __init__(self, sheet: Sheet, most_energy: int, wear_per_point: int, urgency: float) -> None:
        self._sheet, self._wear_per_point, self.urgency = sheet, wear_per_point, urgency
        self.a_turn = exp(-urgency)
        """This is what one more turn leaves of hope."""
        self._shape = _shape(sheet, most_energy)
        self._survival = [self._survives(wear) for wear in range(self._shape[2] + 1)]
        self._hope = self._solved()
        self._marks = np.arange(COLUMNS) * float(STEP)
        typical = np.log(self._hope[self._index(most_energy // 2, sheet.reserve, 0, 0, 0, 0)])
        third = COLUMNS // 3
        self._fading = (typical[third] - typical[-1]) / (self._marks[-1] - self._marks[third])
        self.pace = min(max(urgency / max(self._fading, 1e-9), SLOWEST), FASTEST)
        """These are the inches a turn that it can keep up."""

    def hope(self, pilot: Pilot, turn: int, left: Floats) -> Floats:
        """Return the hope at the next activation after this turn's."""
        return self._at(self._state_of(pilot, turn, pilot.in_hand), left)

    def hope_after(self, pilot: Pilot, action: Action, moves: bool, left: Floats) -> Floats:
        """Return the hope at the activation after this action, if it calls for no saving throw."""
        strained = action.strain != "none"
        reserves = {"keep": pilot.reserve, "refill": MOST_RESERVE, "spend": pilot.reserve - 1}
        energy = pilot.in_hand + min(action.energy, pilot.ceiling - pilot.energy)
        reserve, fatigue = reserves.get(action.reserve, 0), pilot.fatigue + action.fatigue
        return self._at(
            self._index(energy, reserve, pilot.wear + strained, strained, fatigue, moves), left
        )

    def turns(self, hope: float) -> float:
        return -log(max(hope, 1e-300)) / self.urgency

    def survival(self, wear: int) -> float:
        """Return what a saving throw leaves of hope."""
        return self._survival[wear] if wear < len(self._survival) else self._survives(wear)

    def energy_price(self, pilot: Pilot, turn: int, left: float) -> float:
        """Return the inches that the last EP in hand is worth."""
        column = min(max(int(left / STEP), 0), COLUMNS - 1)
        has = self._hope[self._state_of(pilot, turn, pilot.in_hand), column]
        lacks = self._hope[self._state_of(pilot, turn, max(pilot.in_hand - 1, 0)), column]
        return log(has / lacks) / self.urgency * self.pace

    def _state_of(self, pilot: Pilot, turn: int, energy: int) -> int:
        stressed = pilot.stressed_on == turn
        return self._index(energy, pilot.reserve, pilot.wear, stressed, pilot.fatigue, 1)

    def _at(self, state: int, left: Floats) -> Floats:
        hope: Floats = np.interp(left, self._marks, self._hope[state])
        if left[0] > (COLUMNS - 1) * STEP:
            hope *= np.exp(-(self._fading * (left - self._marks[-1])).clip(0, 400))
        return hope

    def _index(
        self, energy: int, reserve: int, wear: int, stressed: int, fatigue: int, moved: int
    ) -> int:
        energies, reserves, wears, _, fatigues, moves = self._shape
        index = min(energy, energies - 1) * reserves + min(reserve, reserves - 1)
        index = (index * wears + min(wear, wears - 1)) * 2 + stressed
        return (index * fatigues + min(fatigue, fatigues - 1)) * moves + min(moved, moves - 1)

    def _survives(self, wear: int) -> float:
        bonus, saved = wear // self._wear_per_point, (5 / 6) ** SAVE_DICE
        left = sum(
            chance * self.a_turn ** setback(row_for(self._sheet, total + bonus).effect)
            for total, chance in enumerate(totals(TABLE_DICE))
            if chance
        )
        return float(saved + (1 - saved) * left)

    def _solved(self) -> Floats:
        """Return the hope by state and distance, working back from the finish."""
        options = zip(*map(self._option, self._sheet.actions), strict=True)
        allowed, dice, fresh, tired, survival = map(np.array, options)
        counts, kind = np.unique(dice, return_inverse=True)
        span = 6 * counts[-1] // STEP + 2
        columns_gone = useful(np.arange(span * STEP))[:, None] / STEP
        nearness = (1 - abs(columns_gone - np.arange(span))).clip(0)
        steps = np.array([totals(count) @ nearness[: 6 * count + 1] for count in counts])
        states, every = dice.shape[1], self._sheet.tires_every
        fresh, tired = kind * states + fresh, kind * states + tired
        survival *= allowed * self.a_turn

        hope = np.zeros((COLUMNS, states))
        for column in range(COLUMNS):
            # A move that ends on the column of the finish has crossed it half the time.
            lands = steps[:, : column + 1].copy()
            lands[:, column:] *= 0.5 if column else counts[:, None] == 0
            finishes = (1 - lands.sum(axis=1))[kind] * allowed * self.a_turn if column < span else 0
            further = lands[:, :0:-1] @ hope[column + 1 - lands.shape[1] : column]
            # Rests and short moves stay in this column, so it is guessed and then improved.
            guess = hope[column - 1]
            if column > 1:
                guess = guess * np.minimum(guess / hope[column - 2], 1)
            for _ in range(PASSES if column else 8):
                onward = (further + lands[:, :1] * guess).ravel()
                after = onward[fresh]
                if every:
                    after += (onward[tired] - after) / every
                guess = (finishes + survival * after).max(axis=0, initial=1e-300)
            hope[column] = guess
        return np.ascontiguousarray(hope.T)

    def _option(self, action: Action) -> tuple[Flags, Ints, Ints, Ints, Floats]:
        """Return, for each state, whether the action is allowed, its dice, the next state without
        and with a point of fatigue for the time, and what its saving throw leaves of hope."""
        sheet, shape = self._sheet, self._shape
        energy, reserve, wear, stressed, fatigue, moved = np.indices(shape).reshape(len(shape), -1)
        allowed = (energy + action.energy >= 0) & ((moved > 0) | (not action.coasting))
        if action.reserve in ("spend", "empty"):
            allowed &= reserve > 0
        dice = action.dice + (sheet.wind.across if action.by_wind and sheet.wind else 0)
        rolled = np.maximum(dice - fatigue // (sheet.fatigue_per_die or 1), min(dice, 1))
        strained = action.strain != "none"
        reserves = {"keep": reserve, "refill": reserve + MOST_RESERVE, "spend": reserve - 1}

        def after(tired: int) -> Ints:
            state = np.broadcast_arrays(
                energy + action.energy, reserves.get(action.reserve, 0), wear + strained,
                int(strained), fatigue + action.fatigue + tired, int(dice > 0),
            )  # fmt: skip
            return np.asarray(np.ravel_multi_index(state, shape, mode="clip"))

        saves = (action.strain == "redline") | (strained & (stressed > 0))
        survival = np.where(saves, np.array(self._survival)[wear + 1], 1)
        return allowed, rolled, after(0), after(1), survival


def _shape(sheet: Sheet, most_energy: int) -> tuple[int, ...]:
    """Return how many values are told apart of energy, reserve, wear, stress, fatigue, movement."""
    energy = min(max(most_energy, 1), MOST_ENERGY) + 1
    reserve = min(sheet.reserve, MOST_RESERVE) + 1
    moved = 1 + any(action.coasting for action in sheet.actions)
    wear, fatigue = MOST_WEAR + 1, min(3 * sheet.fatigue_per_die, MOST_FATIGUE) + 1
    while energy * reserve * wear * 2 * fatigue * moved > MOST_STATES:
        wear, fatigue = (wear - 1, fatigue) if 2 * wear > fatigue else (wear, fatigue - 1)
    return energy, reserve, wear, 2, fatigue, moved


economy_of = lru_cache(maxsize=48)(Economy)
