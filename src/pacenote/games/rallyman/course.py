"""A rally as its file describes it: stages, zones and the parts of a road."""

from collections.abc import Sequence
from typing import Annotated, Literal

from msgspec import Meta, Struct
from msgspec.structs import replace

from pacenote.core.errors import BadInput, nearest, quoted
from pacenote.core.language import tr, tr_later
from pacenote.core.limits import NAME_LENGTH, SPACES
from pacenote.core.schema import Name
from pacenote.games.rallyman.itinerary import TypedLeg, read_itinerary, write_itinerary

Side = Literal["left", "right"]
Scenery = Literal["farmland", "forest", "mountain", "coast"]
Note = Annotated[int, Meta(ge=1, le=5)]
Damage = Annotated[tuple[Annotated[int, Meta(ge=0, le=2)], ...], Meta(min_length=2, max_length=2)]
Ends = Annotated[tuple[Annotated[int, Meta(ge=0, le=99)], ...], Meta(min_length=2, max_length=2)]

MOST_STAGES = 12
MOST_ZONES = 100
MOST_ROUTES = 100
SLIDE_SPACES = 3
_MIRRORED: dict[Side | None, Side] = {"left": "right", "right": "left"}
RUN_OUT = 3
"""So many straight spaces follow every bump, for the longest jump to land on."""


class Part(Struct, frozen=True, omit_defaults=True):
    straight: Annotated[int, Meta(ge=1, le=SPACES)] | None = None
    bump: Note | None = None
    corner: Side | None = None
    inside: Note | None = None
    slide: Note | None = None
    slide_spaces: Annotated[int, Meta(ge=1, le=8)] | None = None
    shortcut: Note | None = None
    damage: Damage = (0, 0)
    snow: bool = False
    narrow: bool = False
    checkpoint: bool = False
    name: Name | None = None


Parts = Annotated[tuple[Part, ...], Meta(max_length=SPACES, extra={"each": tr_later("road part")})]


class Route(Struct, frozen=True, omit_defaults=True):
    name: Name
    road: Parts
    ends: Ends | None = None
    """The road is written from the first of these to the second."""


class Zone(Struct, frozen=True, omit_defaults=True):
    """A zone is a reusable board, with several routes across it."""

    name: Name
    routes: Annotated[
        tuple[Route, ...],
        Meta(min_length=1, max_length=MOST_ROUTES, extra={"each": tr_later("route")}),
    ]
    scenery: Scenery = "farmland"
    letter: str = ""


Zones = Annotated[tuple[Zone, ...], Meta(max_length=MOST_ZONES, extra={"each": tr_later("zone")})]


class Leg(Struct, frozen=True, omit_defaults=True):
    zone: Name
    route: Name
    reverse: bool = False
    snow: bool = False
    checkpoint: bool = False


_AS_TEXT = tr_later("To type a stage as it is published, name the key 'itinerary'")
Legs = Annotated[
    tuple[Leg, ...], Meta(max_length=SPACES, extra={"each": tr_later("leg"), "text": _AS_TEXT})
]


class Stage(Struct, frozen=True, omit_defaults=True):
    """A special stage is a bare `road`, or `via`, a route through zones."""

    name: Name
    road: Parts = ()
    via: Legs = ()
    assistance: bool = True
    scenery: Scenery = "farmland"
    itinerary: str = ""
    """It gives the legs as players publish them. A checked stage has them in `via` instead."""


class Rally(Struct, frozen=True, omit_defaults=True):
    name: Name
    stages: Annotated[
        tuple[Stage, ...],
        Meta(min_length=1, max_length=MOST_STAGES, extra={"each": tr_later("stage")}),
    ]
    zones: Zones = ()
    description: Annotated[str, Meta(max_length=400)] = ""
    boards: Annotated[str, Meta(max_length=200)] = ""
    """It names a file of further zones. A checked rally needs none."""


def find_zone(zones: tuple[Zone, ...], name: str) -> Zone:
    for zone in zones:
        if zone.name.casefold() == name.casefold():
            return zone
    raise BadInput(
        tr("there is no zone {name}", name=quoted(name)), nearest(name, (z.name for z in zones))
    )


def find_route(zone: Zone, name: str) -> Route:
    for route in zone.routes:
        if route.name.casefold() == name.casefold():
            return route
    cure = nearest(name, (route.name for route in zone.routes))
    raise BadInput(tr("{zone} has no route {route}", zone=zone.name, route=quoted(name)), cure)


def known_zones(own: tuple[Zone, ...], shipped_zones: tuple[Zone, ...]) -> tuple[Zone, ...]:
    """Return a rally's own zones, and then the shipped ones that none of them replaces.

    One with no letter has that of the zone that it replaces, and its ends. An own letter wins.
    """
    taken = {zone.letter.upper() for zone in own}
    lent = {
        zone.name.casefold(): replace(zone, letter="") if zone.letter in taken else zone
        for zone in shipped_zones
    }
    heirs = tuple(_heir(zone, lent.pop(zone.name.casefold(), None)) for zone in own)
    return heirs + tuple(lent.values())


def _heir(zone: Zone, replaced: Zone | None) -> Zone:
    if zone.letter or not replaced:
        return replace(zone, letter=zone.letter.upper())
    ends = {route.name.casefold(): route.ends for route in replaced.routes}
    routes = (replace(r, ends=r.ends or ends.get(r.name.casefold())) for r in zone.routes)
    return replace(zone, letter=replaced.letter, routes=tuple(routes))


def code_of(zone: Zone, route: Route) -> str:
    """Return a route as it is typed, such as `C8-C3`, or nothing if it cannot be."""
    return TypedLeg(zone.letter, route.ends).code if zone.letter and route.ends else ""


def find_leg(known: tuple[Zone, ...], typed: TypedLeg) -> Leg:
    """Return the leg between two ends: a route that is written that way, or else one reversed."""
    zone = next((zone for zone in known if zone.letter == typed.letter), None)
    if zone is None:
        letters = ", ".join(sorted(f"{zone.letter} ({zone.name})" for zone in known if zone.letter))
        fields = {"letters": letters, "letter": typed.letter}
        cure = tr("Enter your own board {letter} in the editor", **fields)
        if letters:
            cure = tr("Use {letters}, or enter your own board {letter} in the editor", **fields)
        raise BadInput(tr("no zone has the letter {letter}", **fields), cure)
    for reverse, ends in ((False, typed.ends), (True, typed.ends[::-1])):
        for route in zone.routes:
            if route.ends == ends:
                return Leg(zone.name, route.name, reverse, typed.snow, typed.checkpoint)
    codes = ", ".join(code_of(zone, route) for route in zone.routes if route.ends)
    cure = tr("Give its routes ends, or enter that route in the editor")
    if codes:
        cure = tr("Use {codes}, either way round, or enter that route in the editor", codes=codes)
    raise BadInput(tr("{zone} has no route {route}", zone=zone.name, route=typed.code), cure)


def itinerary_of(legs: Sequence[Leg], known: tuple[Zone, ...]) -> str:
    """Return the legs as players publish them, or nothing unless that would give the same back."""
    typed = []
    try:
        for leg in legs:
            zone = find_zone(known, leg.zone)
            route = find_route(zone, leg.route)
            ends = (route.ends or ())[:: -1 if leg.reverse else 1]
            typed.append(TypedLeg(zone.letter, ends, leg.snow, leg.checkpoint))
            same = replace(leg, zone=zone.name, route=route.name)
            if not code_of(zone, route) or find_leg(known, typed[-1]) != same:
                return ""
    except BadInput:
        return ""
    return write_itinerary(typed)


def spelled_out(stage: Stage, known: tuple[Zone, ...]) -> Stage:
    """Return the stage with legs in the place of its itinerary, if it has one."""
    if not stage.itinerary:
        return stage
    via = tuple(find_leg(known, typed) for typed in read_itinerary(stage.itinerary))
    return replace(stage, via=via, itinerary="")


def leg_parts(leg: Leg, zone: Zone) -> tuple[Part, ...]:
    """Return the road that a leg drives, in driving order."""
    parts = find_route(zone, leg.route).road
    if leg.reverse:
        parts = tuple(_from_the_other_end(part) for part in reversed(parts))
    if leg.snow:
        parts = tuple(replace(part, snow=True) for part in parts)
    if leg.checkpoint and parts:
        parts = (*parts[:-1], replace(parts[-1], checkpoint=True))
    return parts


def _from_the_other_end(part: Part) -> Part:
    return replace(part, corner=_MIRRORED.get(part.corner), damage=part.damage[::-1])


def stage_alone(rally: Rally, stage: int) -> Rally:
    """Return one stage of a checked rally, counted from 1, as a course of its own."""
    if not 1 <= stage <= len(rally.stages):
        cure = (
            tr("Give 1 to {most}", most=len(rally.stages))
            if rally.stages[1:]
            else tr("It has only stage 1")
        )
        raise BadInput(
            tr("{rally} has no stage {stage}", rally=rally.name, stage=quoted(stage)), cure, "stage"
        )
    if len(rally.stages) == 1:
        return rally
    alone = rally.stages[stage - 1]
    zones = tuple(dict.fromkeys(find_zone(rally.zones, leg.zone) for leg in alone.via))
    name = f"{rally.name}: {alone.name}"
    return Rally(name if len(name) <= NAME_LENGTH else alone.name, (alone,), zones)


def short_landings(parts: Sequence[Part]) -> dict[int, int]:
    """Return the position of each bump with too few straight spaces after it, and their number."""
    found, clear = {}, 0
    for index, part in reversed(list(enumerate(parts))):
        if part.bump and clear < RUN_OUT:
            found[index] = clear
        clear = clear + part.straight if part.straight else 0
    return found
