"""On the board lie the cars, their places in a queue, and the Sticker."""

from dataclasses import dataclass

from markupsafe import Markup

from pacenote.core.wording import ordinal
from pacenote.games.grandprix.drawing import board
from pacenote.games.grandprix.drawing.markers import plate_beside
from pacenote.games.grandprix.drawing.oval import HALF_WIDTH, Oval
from pacenote.games.grandprix.drawing.queues import Slot, route, slot
from pacenote.games.grandprix.drawing.vehicles import vehicle
from pacenote.games.grandprix.effects import Speed
from pacenote.games.grandprix.grandprix import GrandPrix
from pacenote.games.grandprix.options import Vehicle
from pacenote.games.grandprix.preview import Outlook
from pacenote.games.grandprix.state import Checking, DiceOff, Failing, Over, State, View
from pacenote.kit import svg
from pacenote.kit.web.overlay import Piece
from pacenote.kit.web.table import Point
from pacenote.kit.web.templating import render

_CALLOUT = 132 + 44j
_NEAR = 7
_MOST_TAGGED = 4
"""In a longer queue the cars stand too close for a tag each, and the tower gives their order."""


@dataclass(frozen=True)
class Sticker:
    speed: Speed
    outline: str
    transform: str
    way: str
    callout: str
    """It leads from the Sticker to where its odds hide no marker."""
    outlook: Outlook | None = None
    """It is given while the speed is still to be chosen."""


def piece(oval: Oval, kind: Vehicle, seat: int, spot: Slot, skew: complex = 1) -> Piece:
    heading = oval.heading(spot.distance) * skew
    at = oval.at(spot.distance, spot.offset)
    return Piece(seat, at, heading, vehicle(kind, seat, heading), spot.scale)


def slot_of(oval: Oval, race: State, seat: int) -> Slot:
    queue = race.queue(race.spaces[seat])
    return slot(oval, race.spaces[seat], queue.index(seat), len(queue))


def wreck_slot(oval: Oval, space: int, seat: int) -> Slot:
    """A wreck lies off the track, on the side that has no signs."""
    side = -oval.marker_side(space)
    return Slot(oval.middle(space) + (seat % 4 - 1.5) * 16, side * (HALF_WIDTH + 30), 0.8)


def draw(rules: GrandPrix, view: View, picked: Speed | None) -> Markup:
    race, kind, oval = view.race, rules.options.vehicle, board(rules.setup.track).oval
    crashed = [gone.seat for gone in race.out if gone.reason == "crashed"]
    verges = {seat: wreck_slot(oval, race.spaces[seat], seat) for seat in crashed}
    return render(
        "grandprix/overlay.html",
        cars=[piece(oval, kind, seat, slot_of(oval, race, seat)) for seat in reversed(race.order)],
        wrecks=[piece(oval, kind, seat, verge, -0.8 + 0.6j) for seat, verge in verges.items()],
        placed=svg.placed,
        tags=_queue_tags(oval, race),
        stickers=_stickers(rules, oval, race),
        acting=_acting(race),
        mine=bool(rules.choices(view)),
        picked=picked,
    )


def _acting(race: State) -> int | None:
    """Return the car that the next roll or choice belongs to."""
    match race.phase:
        case Checking(check=check) | Failing(check=check):
            return check.seat
        case DiceOff(due=due):
            return due[0]
        case Over(winner=winner):
            return winner
    return race.driver


def _queue_tags(oval: Oval, race: State) -> list[tuple[str, str]]:
    tags = []
    for seat in race.order:
        queue = race.queue(race.spaces[seat])
        if race.spaces[seat] and 1 < len(queue) <= _MOST_TAGGED:
            spot = slot_of(oval, race, seat)
            tail = oval.at(spot.distance - 30 * spot.scale - 3, spot.offset)
            tags.append((ordinal(queue.index(seat) + 1), svg.placed(tail)))
    return tags


def _stickers(rules: GrandPrix, oval: Oval, race: State) -> list[Sticker]:
    if isinstance(race.phase, Checking | Failing):
        turn = race.phase.turn
        return [_sticker(oval, race, turn.speed, turn.sticker + turn.free)]
    return [_sticker(oval, race, each.speed, each.sticker, each) for each in rules.outlooks(race)]


def _sticker(
    oval: Oval, race: State, speed: Speed, space: int, outlook: Outlook | None = None
) -> Sticker:
    assert race.driver is not None
    lane = 0
    if outlook and space > oval.length:
        # Both may lie beyond the line, and each needs its own place to be pointed at.
        lane = 27 if speed == "high" else -27
    elif race.queue(space):
        lane = 58 if len(race.queue(space)) > 1 else 42
    end = Slot(oval.middle(space) + 14 * (space > oval.length), lane)
    start = slot_of(oval, race, race.driver)
    way = route(oval, start, end) if end.distance > start.distance + oval.pitch / 2 else []
    place = oval.at(end.distance, end.offset)
    callout = _callout(oval, end.distance, space) - place
    outline = svg.polygon(oval.outline(space, inset=3))
    return Sticker(speed, outline, svg.placed(place), svg.line(way), svg.placed(callout), outlook)


def _callout(oval: Oval, distance: float, space: int) -> complex:
    return plate_beside(oval, distance, -oval.marker_side(space), _CALLOUT).centre


def focus(rules: GrandPrix, race: State, picked: Speed | None) -> list[Point]:
    """Return the car, and as far as its turn could take it. With no car racing, the whole board."""
    oval = board(rules.setup.track).oval
    if race.driver is None:
        seat = _acting(race)
        return [] if seat is None else [svg.point(oval.at(oval.middle(race.spaces[seat])))]
    here = race.spaces[race.driver]
    last = max((each.sticker for each in rules.outlooks(race)), default=here)
    if isinstance(race.phase, Checking | Failing):
        last = race.phase.turn.sticker
    spaces = range(here, min(last, oval.length + 1) + 1)
    points = [oval.at(oval.middle(space)) for space in spaces]
    points += [
        oval.at(oval.middle(space), oval.marker_side(space) * (HALF_WIDTH + 60))
        for space in spaces
        if space in rules.setup.markers
    ]
    aims = (each.sticker for each in rules.outlooks(race) if each.speed == picked)
    points += [_callout(oval, oval.middle(space), space) for space in aims]
    if not rules.counts_rounds:  # With no race to have watched, the rivals must be in the picture.
        near = {race.spaces[seat] for seat in race.order if abs(race.spaces[seat] - here) <= _NEAR}
        points += [oval.at(oval.middle(space)) for space in sorted(near)]
    return [svg.point(each) for each in points]
