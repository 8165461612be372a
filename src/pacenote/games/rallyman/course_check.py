"""What makes a rally fit to race."""

import re
from collections.abc import Iterator

from msgspec.structs import replace

from pacenote.core.errors import BadInput, Keys, quoted
from pacenote.core.language import tr, tr_as, tr_later, tr_n, translated
from pacenote.core.limits import SPACES
from pacenote.core.wording import listed
from pacenote.games.rallyman.course import (
    MOST_ZONES,
    RUN_OUT,
    Leg,
    Part,
    Rally,
    Stage,
    Zone,
    find_leg,
    find_zone,
    known_zones,
    leg_parts,
    short_landings,
    spelled_out,
)
from pacenote.games.rallyman.itinerary import LETTER, read_itinerary

_KINDS = {
    "straight": tr_later("a straight"),
    "bump": tr_later("a bump"),
    "corner": tr_later("a corner"),
}
_Placed = tuple[Part, str, Keys]
"""This is a part of a stage, and where the file gives it."""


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
