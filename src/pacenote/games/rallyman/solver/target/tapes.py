"""The plain solver's tapes, rewritten so that only their ends put seconds on the chrono pile."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from pacenote.games.rallyman.options import Options
from pacenote.games.rallyman.road import Road, Weather
from pacenote.games.rallyman.solver import graph, stage, tape
from pacenote.games.rallyman.solver.model import Model, dirty_lands, model
from pacenote.games.rallyman.solver.stage import Problem, Stretch
from pacenote.games.rallyman.solver.tape import DAMAGES, KITS, Floats, Ints, Shorts


class Going(NamedTuple):
    """This is all that the turns of one stage depend on."""

    road: Road
    options: Options
    snow: Weather
    """This is the snow that the tyres feel."""
    gas: int
    dirt: tuple[int, ...] = ()

    def model(self) -> Model:
        clean = model(self.road, self.options, self.snow)
        return clean._replace(lands=dirty_lands(self.road, self.dirt)) if self.dirt else clean


class Turns(NamedTuple):
    """This is a tape with its roots. A FLAT's `n` is the step that follows a third flat."""

    steps: Shorts
    amounts: Floats
    answers: Ints
    """They give each root's step. Likewise its row, and as bits the conditions that it serves."""
    rows: Ints
    wanted: Ints


@lru_cache(maxsize=16)
def stretches(going: Going) -> list[Stretch]:
    """Return the starts of turns for a car in any condition, from the finish back."""
    problem = Problem(going.model(), going.gas, KITS // 2, DAMAGES - 1, np.empty(0), 0, 1)
    return list(stage.stretches_of(problem, stage.possible(problem)))


@lru_cache(maxsize=24)
def turns_of(going: Going, number: int) -> Turns:
    return recorded(going, stretches(going)[number], stage.SLOTS)


def recorded(going: Going, stretch: Stretch, slots: int) -> Turns:
    """Record a stretch. Only a loss of control ends a turn in gear 0, so that end pays for it."""
    of_stage = going.model()
    steps, amounts = of_stage.record(stretch.roots, slots)
    kinds, a, b, n = steps.T
    loss = of_stage.figures[graph.LOSS_SECONDS]
    lost = (kinds == tape.REST) & (n % 6 == 0)
    amounts[lost] = loss
    flats, losses = kinds == tape.FLAT, kinds == tape.LOSS
    n[flats] = lost[a[flats]]
    kinds[losses], b[losses], n[losses] = tape.LEAST, a[losses], 0
    # A third flat retires the car, with or without a loss already charged (8.1).
    retirements = np.array([[tape.RETIRE, 0, 0, 0]] * 2, np.int32)
    a[kinds >= tape.ANSWER] += len(retirements)
    b[kinds >= tape.LEAST] += len(retirements)
    steps, amounts = np.concatenate([retirements, steps]), np.concatenate([[0, loss], amounts])
    answers = np.flatnonzero(steps[:, 0] == tape.ANSWER)
    return Turns(steps, amounts, answers, stretch.rows, stretch.wanted)
