"""The one road that is on the board, a stage's or a route's, drawn whatever its faults."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache
from itertools import groupby
from operator import itemgetter
from typing import NamedTuple

from msgspec.structs import replace

from pacenote.core.errors import BadInput, Keys
from pacenote.core.limits import SPACES
from pacenote.games.rallyman import shipped
from pacenote.games.rallyman.course import (
    RUN_OUT,
    Leg,
    Part,
    Rally,
    Route,
    Scenery,
    Stage,
    Zone,
    find_leg,
    find_route,
    find_zone,
    known_zones,
    leg_parts,
)
from pacenote.games.rallyman.drawing import Board
from pacenote.games.rallyman.drawing.assembly import working_board
from pacenote.games.rallyman.itinerary import TypedLeg, read_itinerary
from pacenote.games.rallyman.road import Road, road_of

GAP = Part(straight=RUN_OUT, narrow=True)
"""This is drawn for a road that is missing."""


class Span(NamedTuple):
    keys: Keys
    """Pointing at it picks these: the part, or the leg that crosses it."""
    written: Keys
    """The file gives it here. For a shipped zone's part, that is the leg."""
    part: Part
    places: range


@dataclass(frozen=True)
class Sketch:
    holder: Keys
    """These are the stage's or the route's."""
    spans: tuple[Span, ...]
    road: Road
    board: Board

    def at(self, place: int) -> complex:
        spot = self.board.spots[self.road.places[place].id]
        return complex(spot.x, spot.y)

    def nearest(self, point: complex) -> tuple[Span, int]:
        on_road = ((span, place) for span in self.spans for place in span.places)
        return min(on_road, key=lambda each: abs(self.at(each[1]) - point))


def holder_of(rally: Rally, picked: Keys) -> Keys:
    """Return the stage or the route that holds what is picked, or else the first stage."""
    match picked:
        case ("zones", int(zone), *rest) if zone < len(rally.zones):
            match rest:
                case ["routes", int(route), *_] if route < len(rally.zones[zone].routes):
                    return "zones", zone, "routes", route
            return "zones", zone, "routes", 0
        case ("stages", int(stage), *_) if stage < len(rally.stages):
            return "stages", stage
    return "stages", 0


def stage_at(rally: Rally, holder: Keys) -> Stage:
    """A route counts as a stage of its own."""
    if holder[0] == "stages":
        return rally.stages[int(holder[1])]
    zone = rally.zones[int(holder[1])]
    route = zone.routes[int(holder[3])]
    return Stage(route.name, route.road, scenery=zone.scenery)


def zones_of(rally: Rally) -> tuple[Zone, ...]:
    """Return all that it may cross, its own first."""
    return known_zones(rally.zones, shipped.zones())


def typed_legs(rally: Rally, stage: Stage) -> list[tuple[TypedLeg, Leg | None]]:
    """Return the legs of an itinerary that can be read, each with its route if that is known."""
    known, legs = zones_of(rally), list[tuple[TypedLeg, Leg | None]]()
    with suppress(BadInput):
        for typed in read_itinerary(stage.itinerary):
            try:
                legs.append((typed, find_leg(known, typed)))
            except BadInput:
                legs.append((typed, None))
    return legs


def legs_at(rally: Rally, holder: Keys) -> list[tuple[Keys, Leg]]:
    """Return a stage's legs, listed or typed, and what picks each."""
    stage = stage_at(rally, holder)
    listed = [((*holder, "via", index), leg) for index, leg in enumerate(stage.via)]
    typed = (leg or Leg("", "") for _, leg in typed_legs(rally, stage))
    return listed or [((*holder, "itinerary"), leg) for leg in typed]


def crossing(rally: Rally, leg: Leg) -> tuple[Zone, Route] | None:
    try:
        zone = find_zone(zones_of(rally), leg.zone)
        return zone, find_route(zone, leg.route)
    except BadInput:
        return None


def route_keys(rally: Rally, leg: Leg) -> Keys:
    """Return where the file gives the route that a leg drives, if it does."""
    found = crossing(rally, leg)
    if not found or (zone := zones_of(rally).index(found[0])) >= len(rally.zones):
        return ()
    return "zones", zone, "routes", found[0].routes.index(found[1])


def legible(part: Part) -> Part:
    """Return the nearest part that has no fault."""
    if not part.corner:
        bare = replace(part, inside=None, slide=None, slide_spaces=None, shortcut=None)
        return replace(bare, straight=None if part.bump else part.straight or 1)
    inside = part.inside or 3
    slide = part.slide if (part.slide or 0) > inside else None
    part = replace(part, slide=slide, slide_spaces=part.slide_spaces if slide else None)
    return replace(part, straight=None, bump=None, inside=inside)


def sketch_of(rally: Rally, picked: Keys) -> Sketch:
    holder = holder_of(rally, picked)
    stage, spans, lands, place = stage_at(rally, holder), [], [], 1
    for keys, written, part, scenery in _parts(rally, holder, stage):
        part = legible(part)
        if part.straight:
            part = replace(part, straight=min(part.straight, SPACES + 1 - place))
        spans.append(Span(keys, written, part, range(place, place + (part.straight or 1))))
        lands.append((part, scenery))
        if (place := spans[-1].places.stop) > SPACES:
            break
    return Sketch(holder, tuple(spans), *_drawn(stage.name, tuple(lands)))


def _parts(rally: Rally, holder: Keys, stage: Stage) -> Iterator[tuple[Keys, Keys, Part, Scenery]]:
    if stage.road or not (legs := legs_at(rally, holder)):
        for index, part in enumerate(stage.road or (GAP,)):
            keys = (*holder, "road", index) if stage.road else holder
            yield keys, keys, part, stage.scenery
        return
    for keys, leg in legs:
        found = crossing(rally, leg)
        if not found or not found[1].road:
            yield keys, keys, GAP, stage.scenery
            continue
        parts, route = leg_parts(leg, found[0]), route_keys(rally, leg)
        for n, part in enumerate(parts):
            written = (*route, "road", len(parts) - 1 - n if leg.reverse else n) if route else keys
            yield keys, written, part, found[0].scenery


@lru_cache(maxsize=16)
def _drawn(name: str, lands: tuple[tuple[Part, Scenery], ...]) -> tuple[Road, Board]:
    """Each run of one scenery is laid as a zone of its own."""
    runs = groupby(lands, itemgetter(1))
    zones = tuple(
        Zone(str(n), (Route("", tuple(part for part, _ in run)),), scenery)
        for n, (scenery, run) in enumerate(runs)
    )
    stage = Stage(name, via=tuple(Leg(zone.name, "") for zone in zones))
    road = road_of(stage, Rally(name, (stage,), zones))
    return road, working_board(road)
