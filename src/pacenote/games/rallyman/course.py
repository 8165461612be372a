"""A rally as its file describes it: stages, zones and the parts of a road."""

import re
from collections.abc import Iterator, Sequence
from typing import Annotated, Literal

from msgspec import Meta, Struct
from msgspec.structs import replace

from pacenote.core.errors import BadInput, Keys, nearest, quoted
from pacenote.core.language import tr, tr_as, tr_later, tr_n, translated
from pacenote.core.limits import NAME_LENGTH, SPACES
from pacenote.core.schema import Name
from pacenote.core.wording import listed
from pacenote.games.rallyman.itinerary import LETTER, TypedLeg, read_itinerary, write_itinerary

Side = Literal["left", "right"]
Scenery = Literal["farmland", "forest", "mountain", "coast"]
Note = Annotated[int, Meta(ge=1, le=5)]
Damage = Annotated[tuple[Annotated[int, Meta(ge=0, le=2)], ...], Meta(min_length=2, max_length=2)]
Ends = Annotated[tuple[Annotated[int, Meta(ge=0, le=99)], ...], Meta(min_length=2, max_length=2)]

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


_KINDS = {
    "straight": tr_later("a straight"),
    "bump": tr_later("a bump"),
    "corner": tr_later("a corner"),
}
_MIRRORED: dict[Side | None, Side] = {"left": "right", "right": "left"}
_Placed = tuple[Part, str, Keys]
"""This is a part of a stage, and where the file gives it."""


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


def checked(rally: Rally, shipped_zones: tuple[Zone, ...] = ()) -> Rally:
    """Return the rally with every zone that it borrows written into it, or raise `BadInput`.

    A record then holds its whole course, and a later change to a shipped zone cannot alter it.
    """
    for fault in faults_of(rally, shipped_zones):
        raise fault
    known = known_zones(rally.zones, shipped_zones)
    stages = tuple(spelled_out(stage, known) for stage in rally.stages)
    zones = {zone.name: zone for zone in rally.zones}
    for stage in stages:
        for leg in stage.via:
            if (zone := find_zone(known, leg.zone)).name not in zones:
                zones[zone.name] = _unlettered(zone)
    if len(zones) > MOST_ZONES:
        problem = tr("with those that it borrows, it has {number}", number=len(zones))
        raise BadInput(problem, tr("Keep to {most}", most=MOST_ZONES), "zones", ("zones",))
    return replace(rally, stages=stages, zones=tuple(zones.values()))


def _unlettered(zone: Zone) -> Zone:
    """Best times are stored by a digest of the course, so a borrowed zone is written as ever."""
    return replace(zone, letter="", routes=tuple(replace(r, ends=None) for r in zone.routes))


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


def faults_of(rally: Rally, shipped_zones: tuple[Zone, ...] = ()) -> Iterator[BadInput]:
    """Yield every fault of the zones and the stages, each with its place."""
    if rally.boards:
        problem = tr(
            "its boards are in {file}, which cannot be read from here", file=quoted(rally.boards)
        )
        cure = tr("Open it in the editor, and bring that file in under “Your own boards”")
        yield BadInput(problem, cure, "boards", ("boards",))
    yield from zone_faults(rally.zones)
    known = known_zones(rally.zones, shipped_zones)
    for index, stage in enumerate(rally.stages):
        for fault in _stage_faults(stage, known):
            yield fault.inside(
                tr_as("of a rally", "stage {number}", number=index + 1), "stages", index
            )


def zone_faults(zones: tuple[Zone, ...]) -> Iterator[BadInput]:
    yield from _namesakes("zones", [zone.name for zone in zones])
    letters = [zone.letter.upper() for zone in zones]
    for index, (zone, letter) in enumerate(zip(zones, letters, strict=True)):
        for fault in _zone_faults(zone, letter in letters[:index]):
            yield fault.inside(tr("zone {number}", number=index + 1), "zones", index)


def _driven(stage: Stage, zones: tuple[Zone, ...]) -> Iterator[tuple[Leg | BadInput, str, Keys]]:
    """Yield each leg, or what is wrong with it, and where the file gives it."""
    for index, leg in enumerate(stage.via):
        yield leg, tr_as("of a stage", "leg {number}", number=index + 1), ("via", index)
    try:
        legs = read_itinerary(stage.itinerary) if stage.itinerary else ()
    except BadInput as fault:
        yield fault, "itinerary", ("itinerary",)
        return
    for typed in legs:
        try:
            yield find_leg(zones, typed), typed.code, ("itinerary",)
        except BadInput as fault:
            yield fault, typed.code, ("itinerary",)


def _stage_faults(stage: Stage, zones: tuple[Zone, ...]) -> Iterator[BadInput]:
    given = [key for key in ("road", "via", "itinerary") if getattr(stage, key)]
    if len(given) != 1:
        problem = tr("it has no road")
        if given:
            problem = tr("it has both '{one}' and '{other}'", one=given[0], other=given[1])
        cure = tr(
            "Give one of 'road', a list of parts, 'via', of zones, and 'itinerary', such as W1-W2"
        )
        yield BadInput(problem, cure)
    yield from _part_faults(stage.road)
    places: list[_Placed] = [
        (part, tr("road part {number}", number=index + 1), ("road", index))
        for index, part in enumerate(stage.road)
    ]
    for leg, place, keys in _driven(stage, zones):
        try:
            if isinstance(leg, BadInput):
                raise leg
            parts = leg_parts(leg, find_zone(zones, leg.zone))
        except BadInput as fault:
            yield fault.inside(place, *keys)
            parts = (Part(straight=RUN_OUT),)  # The bump before it may be blameless.
        places += [(part, place, keys) for part in parts]
        if len(places) > SPACES:
            break
    if sum(part.straight or 1 for part, _, _ in places) > SPACES:
        yield BadInput(
            tr("it is over {most:,} spaces long", most=SPACES),
            tr("Shorten it, or split it into stages"),
        )
    for index, clear in short_landings([part for part, _, _ in places]).items():
        yield BadInput(
            tr_n(
                "the bump has {n} straight space after it",
                "the bump has {n} straight spaces after it",
                clear,
            ),
            tr("Follow it with at least {least}, for a jump to land on", least=RUN_OUT),
            *places[index][1:],
        )


def _zone_faults(zone: Zone, letter_taken: bool) -> Iterator[BadInput]:
    if zone.letter and not (zone.letter.isascii() and re.fullmatch(LETTER, zone.letter.upper())):
        cure = tr("Give one or two letters from A to Z")
        yield BadInput(
            tr("{text} is not a zone's letter", text=quoted(zone.letter)), cure, keys=("letter",)
        )
    elif zone.letter and letter_taken:
        problem = tr("two zones have the letter {letter}", letter=zone.letter.upper())
        yield BadInput(problem, tr("Give one of them another"), keys=("letter",))
    yield from _namesakes("routes", [route.name for route in zone.routes])
    ends = [route.ends for route in zone.routes]
    for index, route in enumerate(zone.routes):
        if route.ends and route.ends in ends[:index]:
            problem = tr(
                "two routes run from end {first} to end {last}",
                first=route.ends[0],
                last=route.ends[1],
            )
            keys = "routes", index, "ends"
            yield BadInput(
                problem,
                tr("Give one of them other ends"),
                tr("route {number}", number=index + 1),
                keys,
            )
        empty = BadInput(
            tr("its road is empty"), tr("Add a part, such as {part}", part="{ straight = 3 }")
        )
        for fault in _part_faults(route.road) if route.road else [empty]:
            yield fault.inside(tr("route {number}", number=index + 1), "routes", index)


def _namesakes(what: str, names: list[str]) -> Iterator[BadInput]:
    seen = set()
    for index, name in enumerate(names):
        if name.casefold() in seen:
            problem = tr("two routes are named {name}", name=quoted(name))
            if what == "zones":
                problem = tr("two zones are named {name}", name=quoted(name))
            yield BadInput(problem, tr("Rename one of them"), keys=(what, index))
        seen.add(name.casefold())


def _part_faults(parts: tuple[Part, ...]) -> Iterator[BadInput]:
    for index, part in enumerate(parts):
        try:
            _check_part(part)
        except BadInput as fault:
            yield fault.inside(tr("road part {number}", number=index + 1), "road", index)


def _check_part(part: Part) -> None:
    kinds = [key for key in _KINDS if getattr(part, key)]
    if len(kinds) != 1:
        named = listed([translated(_KINDS[kind]) for kind in kinds])
        problem = tr("it is {kinds}", kinds=named) if kinds else tr("it does not say what it is")
        raise BadInput(problem, tr("Give exactly one of 'straight', 'bump' and 'corner'"))
    if not part.corner:
        for key in ("inside", "slide", "slide_spaces", "shortcut"):
            if getattr(part, key):
                problem = tr("{kind} has no '{key}'", kind=translated(_KINDS[kinds[0]]), key=key)
                raise BadInput(problem, tr("Remove it, or move it to a corner"))
    elif not part.inside:
        raise BadInput(tr("the corner has no note"), tr("Add 'inside', from 1 to 5"))
    elif part.slide and part.slide <= part.inside:
        raise BadInput(
            tr(
                "the slide's note {slide} is not above the inside's {inside}",
                slide=part.slide,
                inside=part.inside,
            ),
            tr("Make 'slide' higher than 'inside', or remove it"),
        )
    elif part.slide_spaces and not part.slide:
        raise BadInput(
            tr("the corner has 'slide_spaces' but no slide"), tr("Add 'slide', or remove it")
        )


def short_landings(parts: Sequence[Part]) -> dict[int, int]:
    """Return the position of each bump with too few straight spaces after it, and their number."""
    found, clear = {}, 0
    for index, part in reversed(list(enumerate(parts))):
        if part.bump and clear < RUN_OUT:
            found[index] = clear
        clear = clear + part.straight if part.straight else 0
    return found
