"""One compiled loop runs whole races, for rollouts. Tests replay its races through the engine.

Every driver takes the speed that is best in a duel with its most dangerous rival. Each roll is a
hash of what it is for: the rollout, the round, the driver, and a check's car, space and reason.
So rollouts from neighbouring positions meet the same dice, and their difference has little noise.
"""

import numpy as np
from numpy.typing import NDArray

from pacenote.games.grandprix.course import LEAST_CONTROL, MOST_CONTROL
from pacenote.games.grandprix.solver.tables import HASTE, NO_EFFECT, STOP, WEAR
from pacenote.kit.solving.compiled import inner, kernel

Ints = NDArray[np.int64]
Floats = NDArray[np.float64]
Policy = NDArray[np.uint16]

ROLLING, CHECKING, FAILING, CHOOSING, _DRIVING, _ENDED = range(6)
REASONS = ("hazard", "passing", "passed")
_HAZARD, _PASSING, _PASSED = range(3)
_CLOCK = 32
"""A car's place is its space above this many bits, which count down as cars arrive."""


@inner
def _throw(key: int) -> int:
    """Return a number from 0 to 35, by SplitMix64's mixer."""
    bits = np.uint64(key) * np.uint64(0x9E3779B97F4A7C15)
    bits = (bits ^ bits >> np.uint64(30)) * np.uint64(0xBF58476D1CE4E5B9)
    bits = (bits ^ bits >> np.uint64(27)) * np.uint64(0x94D049BB133111EB)
    return np.int64((bits >> np.uint64(32)) * np.uint64(36) >> np.uint64(32))  # type: ignore[return-value]


@kernel
def race(
    cars: Ints,
    turn: Ints,
    rollouts: int,
    effects: NDArray[np.int8],
    alone: Floats,
    brisk: Floats,
    brisk_policy: Policy,
    duel: Floats,
    duel_policy: Policy,
    sums: Floats,
    trace: Ints,
) -> int:
    """Add each seat's scores and their squares to `sums`, and count the rolls and decisions.

    `cars` has a row each for spaces, Controls (0 once out) and order. A rollout stops where the
    tables are exact. If `trace` has rows, each gets a step's phase, seat and dice or speed.
    """
    seats, line, duels, tracing = cars.shape[1], effects.shape[1] - 1, len(duel) > 0, len(trace) > 0
    place, control = np.zeros(seats, np.int64), np.zeros(seats, np.int64)
    within, threats = np.zeros(line + 1, np.int64), np.zeros(seats)
    steps = 0
    for rollout in range(rollouts):
        phase, round_, to_move, driver = turn[0], turn[1], turn[2], turn[3]
        speed, sticker, free, stopped = turn[4], turn[5], turn[6], turn[7] > 0
        seat, reason, modifier, waiting = turn[8], turn[9], turn[10], turn[11]
        running = count = 0
        clock = (1 << _CLOCK) - 1 - seats
        for car in range(seats):
            within[place[car] >> _CLOCK] = 0
        for car in range(seats):
            place[car] = cars[0, car] << _CLOCK | clock + seats - cars[2, car]
            control[car] = cars[1, car]
            threats[car] = brisk[cars[0, car], cars[1, car]]
            if control[car]:
                within[cars[0, car]] |= 1 << car
                running |= 1 << car
                count += 1
        winner = rival = -1
        score, nobody, has_passed = 1.0, 0.0, False
        while True:
            if phase == ROLLING:
                space, mine, most = place[driver] >> _CLOCK, control[driver], -1.0
                if count == 1:
                    nobody = 1 - alone[space, mine]
                    winner, score, rival = driver, 1 - nobody / 2, -1
                    break
                for car in range(seats):
                    threat = threats[car] * (1.0 if to_move >> car & 1 else HASTE)
                    threat = threat if (running ^ 1 << driver) >> car & 1 else -1.0
                    rival, most = car if threat > most else rival, max(threat, most)
                if duels:
                    column = (place[rival] >> _CLOCK) + (place[rival] > place[driver])
                    a, b = mine - LEAST_CONTROL, control[rival] - LEAST_CONTROL
                    if count == 2:
                        winner, score = driver, duel[space, column, a, b, to_move >> rival & 1, 0]
                        nobody = duel[space, column, a, b, to_move >> rival & 1, 1]
                        break
                    policy = duel_policy[space, column, a, b, to_move >> rival & 1]
                else:
                    policy = brisk_policy[space, mine]
                dice = _throw(rollout << 40 | round_ << 20 | driver << 17)
                high, low = max(dice // 6, dice % 6), min(dice // 6, dice % 6)
                fast = (high > low) & (policy >> ((high * (high - 1) >> 1) + low) & 1)
                if tracing:
                    trace[steps, 0], trace[steps, 1], trace[steps, 2] = ROLLING, driver, dice
                    trace[steps + 1, 0], trace[steps + 1, 1] = CHOOSING, driver
                    trace[steps + 1, 2] = 1 - fast
                steps += 1 + (high > low)
                speed, sticker = 1 - fast, space + 1 + (high if fast else low)
                phase, free, stopped, has_passed, rival = _DRIVING, 0, False, False, -1

            if phase <= FAILING:
                space = place[seat] >> _CLOCK
                key = rollout << 40 | round_ << 20 | driver << 17 | seat << 14 | space << 3
                dice = _throw(key | reason + 1 << 1 | phase - CHECKING)
                if tracing:
                    trace[steps, 0], trace[steps, 1], trace[steps, 2] = phase, seat, dice
                steps += 1
                if phase == CHECKING:
                    if dice and dice // 6 + dice % 6 + 2 > control[seat] + modifier:
                        phase = FAILING
                        continue
                    control[seat] += dice == 0 and control[seat] < MOST_CONTROL
                else:
                    face = dice // 6 + 1
                    control[seat] -= face < 6
                    if face == 1 or control[seat] < LEAST_CONTROL:
                        within[space] ^= 1 << seat
                        running, count = running ^ 1 << seat, count - 1
                    elif reason != _PASSED:
                        stopped, free = face <= 3, free + (face == 6)
                    elif face <= 3 or face == 6:
                        within[space] ^= 1 << seat
                        space, clock = space + (face == 6), clock - 1
                        within[space] |= 1 << seat
                        place[seat] = space << _CLOCK | clock
                        if space == line:
                            winner = seat
                            break
                threats[seat] = brisk[space, control[seat]]
                if not running >> driver & 1:
                    phase = _ENDED
                elif waiting:
                    most_placed = -1
                    for car in range(seats):
                        if waiting >> car & 1 and place[car] > most_placed:
                            seat, most_placed = car, place[car]
                    phase, reason, modifier, waiting = CHECKING, _PASSED, 0, waiting ^ 1 << seat
                    continue
                else:
                    phase, has_passed = _DRIVING, reason != _HAZARD

            if phase == _DRIVING:
                space = start = place[driver] >> _CLOCK
                phase, seat, waiting = _ENDED, driver, 0
                within[space] ^= 1 << driver
                while not stopped and space < sticker and space < line:
                    if within[space] and not has_passed:
                        for car in range(seats):
                            waiting |= (place[car] > place[driver]) << car
                        waiting &= within[space]
                        if waiting:
                            phase, reason, modifier = CHECKING, _PASSING, 0
                            break
                    space, has_passed = space + 1, False
                    place[driver] = space << _CLOCK
                    effect = effects[speed, space]
                    if effect == NO_EFFECT:
                        continue
                    if effect < WEAR:
                        phase, reason, modifier = CHECKING, _HAZARD, effect
                        break
                    control[driver] -= effect == WEAR
                    stopped = effect == STOP or control[driver] < LEAST_CONTROL
                if phase == _ENDED and not stopped:
                    space = min(space + free, line)
                if space > start:
                    clock -= 1
                    place[driver] = space << _CLOCK | clock
                if space == line:
                    winner = driver
                    break
                threats[driver] = brisk[space, control[driver]]
                if control[driver] < LEAST_CONTROL:
                    running, count = running ^ 1 << driver, count - 1
                else:
                    within[space] |= 1 << driver

            if phase == _ENDED:
                if not running:
                    nobody = 1.0
                    break
                to_move &= running
                if not to_move:
                    round_, to_move = round_ + 1, running
                first = 0
                for car in range(seats):
                    claim = (control[car] << 11 + _CLOCK | place[car]) << 3 | car
                    first = max(first, claim * (to_move >> car & 1))
                driver = first & 7
                phase, to_move = ROLLING, to_move ^ 1 << driver

        for car in range(seats):
            share = score if car == winner else 1 - score if car == rival else nobody / 2
            sums[0, car] += share
            sums[1, car] += share * share
    return steps
