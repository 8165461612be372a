"""This solves a track's tables, and finds a position in them."""

import numpy as np
from numpy.typing import NDArray

from pacenote.core.language import tr_later
from pacenote.games.grandprix.course import LEAST_CONTROL, MOST_CONTROL, Track
from pacenote.games.grandprix.effects import CLEAR, SPEEDS, Effect, Speed
from pacenote.games.grandprix.rules import checks
from pacenote.games.grandprix.state import Choosing, State
from pacenote.kit.solving.cache import Tables, key_of
from pacenote.kit.solving.progress import PREPARING, report

LONGEST_DUEL = 250
"""A duel's tables grow with the square of the length, and take 230 MB here."""
HASTE = 0.72
"""This is what a finish is worth for each turn that it is put off, where no duel is solved."""
WEAR, STOP, NO_EFFECT = 100, 101, 102
"""These stand in `effects`, where a check is its modifier."""

_CONTROLS = range(LEAST_CONTROL, MOST_CONTROL + 1)


def key(track: Track, duels: bool) -> str:
    hazards = [(hazard.space, hazard.high, hazard.controlled) for hazard in track.hazards]
    return key_of("grandprix", track.length, hazards, duels)


def solved(track: Track, duels: bool) -> Tables:
    """Without `duels`, the tables for two cars are empty."""
    report(PREPARING, 0)
    from pacenote.games.grandprix.solver import induction

    effects = [track.effects(speed) for speed in SPEEDS]
    kinds = {
        effect: _upshots(effect, induction.UPSHOTS)
        for effect in {*effects[0], *effects[1], Effect("check")}
    }
    hazards = np.array([[kinds[effect] for effect in row] for row in effects])
    passing, work, spaces = kinds[Effect("check")], induction.scratch(), track.length + 1
    codes = {"wear": WEAR, "stop": STOP, "clear": NO_EFFECT}
    coded = [[codes.get(effect.kind, effect.modifier) for effect in row] for row in effects]
    tables: dict[str, NDArray[np.generic]] = {"effects": np.array(coded, np.int8)}
    for name, haste in (("brisk", HASTE), ("alone", 1.0)):
        worth = np.zeros((spaces, MOST_CONTROL + 1))
        policy = np.zeros(worth.shape, np.uint16)
        induction.alone(hazards, passing, haste, work, worth, policy)
        tables |= {name: worth, f"{name}_policy": policy}
    shape = (spaces * duels, spaces + 1, len(_CONTROLS), len(_CONTROLS), 2)
    values, policy = np.zeros((*shape, 2)), np.zeros(shape, np.uint16)
    if duels:
        rows, chances, none = [], [], induction.NO_RIVAL
        for space in range(spaces):
            for control in _CONTROLS:
                found = induction.endings(hazards, passing, space, control, none, none, work)
                rows.append(work[0][:found].copy())
                chances.append(work[1][:found].copy())
        starts = np.cumsum([0, *map(len, rows)], dtype=np.int64)
        unhindered = np.concatenate(rows), np.concatenate(chances), starts
        for front in reversed(range(spaces)):
            induction.duel(hazards, passing, front, work, unhindered, worth, values, policy)
            report(tr_later("Solving the duel"), 1 - ((front + 1) / (spaces + 1)) ** 2)
    report(tr_later("Solving the duel") if duels else tr_later("Solving the track"), 1)
    return tables | {"duel": values, "duel_policy": policy}


def _upshots(effect: Effect, names: tuple[str, ...]) -> NDArray[np.float64]:
    """Return the chance of each, by Control. Nothing happens to a car with none."""
    table = np.zeros((MOST_CONTROL + 1, len(names)))
    for control, row in enumerate(table):
        met = effect if control else CLEAR
        if met.kind != "check":
            row[names.index({"clear": "pass", "wear": "wobble", "stop": "halt"}[met.kind])] = 1
            continue
        passed, gain = checks.chance_to_pass(control + met.modifier), checks.chance_to_pass(0)
        row[names.index("gain")], row[names.index("pass")] = gain, passed - gain
        for fate in checks.DRIVER_FATES:
            row[names.index(fate)] += float(1 - passed) / 6
    return table


def _place(state: State, driver: int, rival: int) -> tuple[int, ...]:
    ahead = state.order.index(rival) < state.order.index(driver)
    controls = (state.control[seat] - LEAST_CONTROL for seat in (driver, rival))
    return state.spaces[driver], state.spaces[rival] + ahead, *controls, int(rival in state.to_move)


def scores(tables: Tables, state: State, driver: int) -> tuple[float, ...]:
    """Return every seat's score, as a turn begins with one car running or two."""
    rivals = [seat for seat in state.order if seat != driver]
    if rivals:
        score, nobody = tables["duel"][_place(state, driver, rivals[0])].tolist()
    else:
        nobody = 1 - float(tables["alone"][state.spaces[driver], state.control[driver]])
        score = 1 - nobody / 2
    running = {driver: score} | dict.fromkeys(rivals, 1 - score)
    return tuple(running.get(seat, nobody / 2) for seat in range(len(state.spaces)))


def speed(tables: Tables, state: State, phase: Choosing) -> Speed:
    """Return the best speed with one car running or two, and else the one that rollouts take."""
    driver = phase.driver

    def threat(seat: int) -> float:
        worth = float(tables["brisk"][state.spaces[seat], state.control[seat]])
        return worth if seat in state.to_move else worth * HASTE

    rivals = [seat for seat in sorted(state.order) if seat != driver]
    if rivals and len(tables["duel"]):
        policy = tables["duel_policy"][_place(state, driver, max(rivals, key=threat))]
    else:
        name = "brisk_policy" if rivals else "alone_policy"
        policy = tables[name][state.spaces[driver], state.control[driver]]
    pair = (phase.high - 1) * (phase.high - 2) // 2 + phase.low - 1
    return "high" if int(policy) >> pair & 1 else "controlled"
