"""A rally as its file describes it: stages, zones and the parts of a road."""

from collections.abc import Iterator, Sequence
from typing import Annotated, Literal

from msgspec import Meta, Struct
from msgspec.structs import replace

from pacenote.core.errors import BadInput, Keys, nearest, quoted
from pacenote.core.limits import NAME_LENGTH, SPACES
from pacenote.core.schema import Name

Side = Literal["left", "right"]
Scenery = Literal["farmland", "forest", "mountain", "coast"]
Note = Annotated[int, Meta(ge=1, le=5)]
Damage = Annotated[tuple[Annotated[int, Meta(ge=0, le=2)], ...], Meta(min_length=2, max_length=2)]

MOST_STAGES = 12
MOST_ZONES = 100
MOST_ROUTES = 100
SLIDE_SPACES = 3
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


Parts = Annotated[tuple[Part, ...], Meta(max_length=SPACES, extra={"each": "road part"})]


class Route(Struct, frozen=True):
    name: Name
    road: Parts


class Zone(Struct, frozen=True, omit_defaults=True):
    """A zone is a reusable board, with several routes across it."""

    name: Name
    routes: Annotated[
        tuple[Route, ...], Meta(min_length=1, max_length=MOST_ROUTES, extra={"each": "route"})
    ]
    scenery: Scenery = "farmland"


class Leg(Struct, frozen=True, omit_defaults=True):
    zone: Name
    route: Name
    reverse: bool = False
    snow: bool = False
    checkpoint: bool = False


class Stage(Struct, frozen=True, omit_defaults=True):
    """A special stage is a bare `road`, or `via`, a route through zones."""

    name: Name
    road: Parts = ()
    via: Annotated[tuple[Leg, ...], Meta(max_length=SPACES, extra={"each": "leg"})] = ()
    assistance: bool = True
    scenery: Scenery = "farmland"


class Rally(Struct, frozen=True, omit_defaults=True):
    name: Name
    stages: Annotated[
        tuple[Stage, ...], Meta(min_length=1, max_length=MOST_STAGES, extra={"each": "stage"})
    ]
    zones: Annotated[tuple[Zone, ...], Meta(max_length=MOST_ZONES, extra={"each": "zone"})] = ()
    description: Annotated[str, Meta(max_length=400)] = ""


_MIRRORED: dict[Side | None, Side] = {"left": "right", "right": "left"}
_Placed = tuple[Part, str, Keys]
"""This is a part of a stage, and where the file gives it."""


def find_zone(zones: tuple[Zone, ...], name: str) -> Zone:
    for zone in zones:
        if zone.name.casefold() == name.casefold():
            return zone
    raise BadInput(f"there is no zone {quoted(name)}", nearest(name, (z.name for z in zones)))


def find_route(zone: Zone, name: str) -> Route:
    for route in zone.routes:
        if route.name.casefold() == name.casefold():
            return route
    cure = nearest(name, (route.name for route in zone.routes))
    raise BadInput(f"{zone.name} has no route {quoted(name)}", cure)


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


def checked(rally: Rally, shipped_zones: tuple[Zone, ...] = ()) -> Rally:
    """Return the rally with every zone that it borrows written into it, or raise `BadInput`.

    A record then holds its whole course, and a later change to a shipped zone cannot alter it.
    """
    for fault in faults_of(rally, shipped_zones):
        raise fault
    known = rally.zones + shipped_zones
    zones = {zone.name: zone for zone in rally.zones}
    for stage in rally.stages:
        for leg in stage.via:
            zone = find_zone(known, leg.zone)
            zones.setdefault(zone.name, zone)
    if len(zones) > MOST_ZONES:
        problem = f"with those that it borrows, it has {len(zones)}"
        raise BadInput(problem, f"Keep to {MOST_ZONES}", "zones", ("zones",))
    return replace(rally, zones=tuple(zones.values()))


def stage_alone(rally: Rally, stage: int) -> Rally:
    """Return one stage of a checked rally, counted from 1, as a course of its own."""
    if not 1 <= stage <= len(rally.stages):
        cure = f"Give 1 to {len(rally.stages)}" if rally.stages[1:] else "It has only stage 1"
        raise BadInput(f"{rally.name} has no stage {quoted(stage)}", cure, "stage")
    if len(rally.stages) == 1:
        return rally
    alone = rally.stages[stage - 1]
    zones = tuple(dict.fromkeys(find_zone(rally.zones, leg.zone) for leg in alone.via))
    name = f"{rally.name}: {alone.name}"
    return Rally(name if len(name) <= NAME_LENGTH else alone.name, (alone,), zones)


def faults_of(rally: Rally, shipped_zones: tuple[Zone, ...] = ()) -> Iterator[BadInput]:
    """Yield every fault of the zones and the stages, each with its place."""
    yield from _namesakes("zones", [zone.name for zone in rally.zones])
    for index, zone in enumerate(rally.zones):
        for fault in _zone_faults(zone):
            yield fault.inside(f"zone {index + 1}", "zones", index)
    for index, stage in enumerate(rally.stages):
        for fault in _stage_faults(stage, rally.zones + shipped_zones):
            yield fault.inside(f"stage {index + 1}", "stages", index)


def _stage_faults(stage: Stage, zones: tuple[Zone, ...]) -> Iterator[BadInput]:
    if bool(stage.road) == bool(stage.via):
        problem = "it has both 'road' and 'via'" if stage.road else "it has no road"
        yield BadInput(problem, "Give either 'road', a list of parts, or 'via', of zones")
    yield from _part_faults(stage.road)
    places: list[_Placed] = [
        (part, f"road part {index + 1}", ("road", index)) for index, part in enumerate(stage.road)
    ]
    for index, leg in enumerate(stage.via):
        place, keys = f"leg {index + 1}", ("via", index)
        try:
            parts = leg_parts(leg, find_zone(zones, leg.zone))
        except BadInput as fault:
            yield fault.inside(place, *keys)
            parts = (Part(straight=RUN_OUT),)  # The bump before it may be blameless.
        places += [(part, place, keys) for part in parts]
        if len(places) > SPACES:
            break
    if sum(part.straight or 1 for part, _, _ in places) > SPACES:
        yield BadInput(f"it is over {SPACES:,} spaces long", "Shorten it, or split it into stages")
    for index, clear in short_landings([part for part, _, _ in places]).items():
        yield BadInput(
            f"the bump has {clear} straight {'space' if clear == 1 else 'spaces'} after it",
            f"Follow it with at least {RUN_OUT}, for a jump to land on",
            *places[index][1:],
        )


def _zone_faults(zone: Zone) -> Iterator[BadInput]:
    yield from _namesakes("routes", [route.name for route in zone.routes])
    for index, route in enumerate(zone.routes):
        empty = BadInput("its road is empty", "Add a part, such as { straight = 3 }")
        for fault in _part_faults(route.road) if route.road else [empty]:
            yield fault.inside(f"route {index + 1}", "routes", index)


def _namesakes(what: str, names: list[str]) -> Iterator[BadInput]:
    seen = set()
    for index, name in enumerate(names):
        if name.casefold() in seen:
            problem = f"two {what} are named {quoted(name)}"
            yield BadInput(problem, "Rename one of them", keys=(what, index))
        seen.add(name.casefold())


def _part_faults(parts: tuple[Part, ...]) -> Iterator[BadInput]:
    for index, part in enumerate(parts):
        try:
            _check_part(part)
        except BadInput as fault:
            yield fault.inside(f"road part {index + 1}", "road", index)


def _check_part(part: Part) -> None:
    kinds = [key for key in ("straight", "bump", "corner") if getattr(part, key)]
    if len(kinds) != 1:
        problem = "it is a " + " and a ".join(kinds) if kinds else "it does not say what it is"
        raise BadInput(problem, "Give exactly one of 'straight', 'bump' and 'corner'")
    if not part.corner:
        for key in ("inside", "slide", "slide_spaces", "shortcut"):
            if getattr(part, key):
                raise BadInput(f"a {kinds[0]} has no '{key}'", "Remove it, or move it to a corner")
    elif not part.inside:
        raise BadInput("the corner has no note", "Add 'inside', from 1 to 5")
    elif part.slide and part.slide <= part.inside:
        raise BadInput(
            f"the slide's note {part.slide} is not above the inside's {part.inside}",
            "Make 'slide' higher than 'inside', or remove it",
        )
    elif part.slide_spaces and not part.slide:
        raise BadInput("the corner has 'slide_spaces' but no slide", "Add 'slide', or remove it")


def short_landings(parts: Sequence[Part]) -> dict[int, int]:
    """Return the position of each bump with too few straight spaces after it, and their number."""
    found, clear = {}, 0
    for index, part in reversed(list(enumerate(parts))):
        if part.bump and clear < RUN_OUT:
            found[index] = clear
        clear = clear + part.straight if part.straight else 0
    return found
