"""This finds where each car stands in its space's queue, and its way to another space."""

from dataclasses import dataclass

from pacenote.games.grandprix.drawing.oval import Oval

GRID_SLOTS = 8


@dataclass(frozen=True)
class Slot:
    distance: float
    offset: float
    scale: float = 1.0


def slot(oval: Oval, space: int, place: int, cars: int) -> Slot:
    """A queue is an echelon, with its front furthest on and nearest the infield."""
    if not space:
        return Slot(oval.start - 42 - place * 25.5, (-34, 0, 34)[place % 3])
    middle = oval.middle(space)
    if cars == 1:
        return Slot(middle, 0)
    if cars <= 4:
        along = place / (cars - 1) * 2 - 1
        return Slot(middle - along * 19, along * (21, 34, 41)[cars - 2], 1 if cars < 4 else 0.8)
    row, lane = divmod(place, 4)
    return Slot(middle + 28 - row * 47 - lane * 3, lane * 27 - 40.5, 0.7)


def route(oval: Oval, source: Slot, target: Slot) -> list[complex]:
    """It eases from lane to lane, so that the car comes to rest pointing along the track."""
    run, drift = target.distance - source.distance, target.offset - source.offset
    steps = max(6, round(run / 10))
    shares = [step / steps for step in range(steps + 1)]
    return [
        oval.at(source.distance + run * t, source.offset + drift * t * t * (3 - 2 * t))
        for t in shares
    ]
