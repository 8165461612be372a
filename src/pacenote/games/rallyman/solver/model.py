"""A stage, its surface and the options, as the arrays that the kernels read."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from pacenote.games.rallyman.hand import DIE, GEARS
from pacenote.games.rallyman.options import Options
from pacenote.games.rallyman.road import Road, Space, Weather
from pacenote.games.rallyman.rules import corners
from pacenote.games.rallyman.rules.dice import card_seconds, hazard_faces
from pacenote.games.rallyman.rules.outlook import MOST_DICE, land, reaches
from pacenote.games.rallyman.solver import graph
from pacenote.games.rallyman.solver.tape import Floats, Ints, Shorts, Tape

STACK = 1024
"""This is ample for an attack's 96 hands and 128 falls, and a few choices for each die."""
TROUBLE = {
    None: 0,
    "jump": graph.JUMP,
    "corner": graph.TOO_FAST,
    "bump": graph.TOO_FAST,
    "crash": graph.CRASH,
}


class Model(NamedTuple):
    """See `graph` for what each array holds."""

    road: Road
    lands: Shorts
    ground: Shorts
    figures: Floats

    def record(self, roots: Ints, slots: int) -> Tape:
        """`slots` is a guess at the room needed, which only saves time."""
        spaces = roots >> graph.SPACE
        first = self.road.places[self.road.spaces[spaces.min()].place].id
        last = min(reaches(self.road)[spaces.max()][MOST_DICE][3] + 1, self.road.finish)
        while True:
            steps, amounts = np.empty((slots, 4), np.int32), np.empty(slots)
            links, known = np.zeros((slots, 2), np.int32), np.zeros((slots, 2), np.int64)
            ahead = np.zeros((last + 1, graph.CLEAN + 18), np.int64)
            if count := graph.record(
                self.lands, self.ground, self.figures, roots, first, last, steps, amounts,
                links, known, ahead, np.empty(STACK, np.int64), np.zeros(STACK),
            ):  # fmt: skip
                return Tape(steps[:count].copy(), amounts[:count].copy())
            slots *= 2

    def row(self, space: int, gear: int) -> int:
        return 6 * int(self.ground[space, graph.LIKE]) + gear


def model(road: Road, options: Options, snow: Weather) -> Model:
    """`snow` is the snow that the tyres feel."""
    figures = _figures(options)
    cards = bool(figures[graph.FLAT_ODDS])
    ground = [_ground(space, road.snowy(space.id, snow), cards) for space in road.spaces]
    return Model(road, _lands(road), np.array(ground, np.int32), figures)


def _figures(options: Options) -> Floats:
    real = not options.shakedown
    return np.array(
        [
            *(real * hazard_faces(options, die) / 6 for die in range(len(DIE))),
            *(card_seconds(options, gear) for gear in (0, *GEARS)),
            *(cards / sum(pile) for pile in ((1, 0, 0), *options.loss_cards) for cards in pile),
            options.loss_seconds,
            options.spare_seconds,
            real * options.shortcut_cards.flat_chance,
            options.time_attack,
            real and options.time_attack and options.securing,
            options.sisu,
        ]
    )


def _ground(space: Space, snowy: bool, cards: bool) -> list[int]:
    """7.3 to 7.6. Without `cards` a shortcut is a space like any other, as only a flat matters."""
    corner, like, spun = space.corner, space.id, space.id
    if corner and not corners.mid_slide(space):
        like = corner.shortcut or max((corner.inside, *corner.slide))
    if corner and space.kind == "slide":
        spun = corner.inside
    row = [like, 2 if snowy else 3, cards and space.kind == "shortcut", spun, 0]
    for side, damage in zip(("left", "right"), space.part.damage, strict=True):
        if corner and corner.shortcut and space.kind != "shortcut" and side == corner.turns:
            row += [corner.shortcut, graph.CUT if cards else 0]
        elif corner and space.kind == "shortcut" and side != corner.turns:
            row += [corner.inside, 0]
        else:
            row += [space.id, damage]
    return row


def _landings(road: Road, space: int, dirt: int, dirt_ahead: int) -> list[list[int]]:
    found = [[-1, -1] for _ in (0, *GEARS)]
    for gear in GEARS if space < road.finish else ():
        for shortcut in (False, True):
            if landing := land(road, space, dirt, gear, shortcut, dirt_ahead):
                found[gear][shortcut] = 4 * landing.space + TROUBLE[landing.trouble]
    return found


@lru_cache(maxsize=64)
def _lands(road: Road) -> Shorts:
    return np.array([_landings(road, space.id, 0, 0) for space in road.spaces], np.int32)


@lru_cache(maxsize=256)
def dirty_lands(road: Road, dirt: tuple[int, ...]) -> Shorts:
    lands = _lands(road).copy()
    for place in set(dirt):
        for space in road.spaces[road.places[place - 1].id : road.places[place + 1].id]:
            counts = dirt.count(space.place), dirt.count(space.place + 1)
            lands[space.id] = _landings(road, space.id, *counts)
    return lands
