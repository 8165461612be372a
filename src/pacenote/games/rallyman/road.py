"""A stage as the rules and the board see it: numbered spaces, and what leads where."""

from dataclasses import dataclass
from functools import lru_cache
from typing import Literal

from pacenote.core.language import tr, tr_n
from pacenote.games.rallyman.course import (
    SLIDE_SPACES,
    Part,
    Rally,
    Scenery,
    Side,
    Stage,
    find_zone,
    leg_parts,
)

Kind = Literal["start", "straight", "bump", "inside", "slide", "shortcut", "finish"]

Weather = tuple[bool, ...] | None
"""It says which of a stage's zones are snowy, or is None where the course says."""

START = 0


@dataclass(frozen=True, slots=True)
class Corner:
    turns: Side
    inside_note: int
    slide_note: int
    """It is 0 where there is no slide; likewise `shortcut_note`."""
    shortcut_note: int
    inside: int
    slide: tuple[int, ...]
    shortcut: int | None


@dataclass(frozen=True, slots=True)
class Space:
    id: int
    kind: Kind
    place: int
    """It counts along the road, from 0 at the start. All the spaces of a corner share one."""
    part: Part
    zone: int
    corner: Corner | None = None
    checkpoint: bool = False


@dataclass(frozen=True, slots=True)
class Region:
    """This is a zone that a stage crosses. A bare road is one zone, with no name."""

    name: str
    scenery: Scenery


@dataclass(frozen=True, slots=True, eq=False)
class Road:
    """Space 0 is the start and the last is beyond the finish line. Neither is part of the road."""

    name: str
    spaces: tuple[Space, ...]
    places: tuple[Space, ...]
    """It has a space for each place along the road, which at a corner is the inside space."""
    zones: tuple[Region, ...]
    checkpoints: tuple[int, ...]
    """These are places, in order."""

    @property
    def length(self) -> int:
        return len(self.places) - 2

    @property
    def finish(self) -> int:
        return len(self.spaces) - 1

    def snowy(self, space: int, weather: Weather) -> bool:
        """The finish has the surface of the last space, and the start that of the first."""
        spot = self.spaces[space]
        return spot.part.snow if weather is None else weather[spot.zone]

    def calls(self, place: int) -> list[Space]:
        """Return what a co-driver calls from a place: the next three that are not straight."""
        return [space for space in self.places[place + 1 :] if space.kind != "straight"][:3]


@lru_cache(maxsize=64)
def roads(rally: Rally) -> tuple[Road, ...]:
    return tuple(road_of(stage, rally) for stage in rally.stages)


def road_of(stage: Stage, rally: Rally) -> Road:
    regions = [Region("", stage.scenery)] if stage.road else []
    parts = [(part, 0) for part in stage.road]
    for leg in stage.via:
        zone = find_zone(rally.zones, leg.zone)
        region = Region(zone.name, zone.scenery)
        if region not in regions:
            regions.append(region)
        parts += [(part, regions.index(region)) for part in leg_parts(leg, zone)]

    spaces = [Space(START, "start", 0, *parts[0])]
    for part, zone_index in parts:
        spaces += _spaces(part, zone_index, len(spaces), spaces[-1].place + 1)
    spaces.append(Space(len(spaces), "finish", spaces[-1].place + 1, *parts[-1]))
    places = tuple(space for space in spaces if space.kind not in ("slide", "shortcut"))
    checkpoints = tuple(space.place for space in places if space.checkpoint)
    return Road(stage.name, tuple(spaces), places, tuple(regions), checkpoints)


def _spaces(part: Part, zone: int, first: int, place: int) -> list[Space]:
    if not part.corner:
        count = part.straight or 1
        kind: Kind = "bump" if part.bump else "straight"
        return [
            Space(first + n, kind, place + n, part, zone, None, part.checkpoint and n == count - 1)
            for n in range(count)
        ]
    slides = (part.slide_spaces or SLIDE_SPACES) if part.slide else 0
    corner = Corner(
        turns=part.corner,
        inside_note=part.inside or 1,
        slide_note=part.slide or 0,
        shortcut_note=part.shortcut or 0,
        inside=first,
        slide=tuple(range(first + 1, first + 1 + slides)),
        shortcut=first + 1 + slides if part.shortcut else None,
    )
    kinds: list[Kind] = ["inside"]
    kinds += ["slide"] * slides
    if part.shortcut:
        kinds.append("shortcut")
    return [
        Space(first + n, kind, place, part, zone, corner, part.checkpoint and n == 0)
        for n, kind in enumerate(kinds)
    ]


def summarize(rally: Rally) -> str:
    stages = roads(rally)
    lengths = " + ".join(str(road.length) for road in stages)
    spaces = tr_n(
        "{lengths} space", "{lengths} spaces", sum(road.length for road in stages), lengths=lengths
    )
    snow = any(space.part.snow for road in stages for space in road.spaces)
    parts = tr_n("{n} stage", "{n} stages", len(stages)), spaces, *[tr("with snow")] * snow
    return ", ".join(parts)
