from collections.abc import Callable, Iterator
from functools import partial
from typing import Annotated, Literal

from msgspec import Meta, Struct
from msgspec.structs import replace

from pacenote.core.errors import BadInput, quoted
from pacenote.core.language import tr, tr_n, translated
from pacenote.core.limits import SPACES
from pacenote.core.schema import Name
from pacenote.games.grandprix.effects import CLEAR, SPEEDS, Effect, Speed, read_effect

Scenery = Literal["fairground", "marsh", "desert", "quarry", "farmland"]

LEAST_CONTROL = 3
MOST_CONTROL = 12


class Hazard(Struct, frozen=True):
    space: int
    name: Name
    high: str
    controlled: str

    @property
    def label(self) -> str:
        """Return the name in the viewer's language, if it is one that Pacenote's tracks use."""
        return translated(self.name)

    def effect(self, speed: Speed) -> Effect:
        return read_effect(self.high if speed == "high" else self.controlled)


class Track(Struct, frozen=True, kw_only=True):
    name: Name
    description: Annotated[str, Meta(max_length=300)] = ""
    scenery: Scenery = "fairground"
    length: Annotated[int, Meta(ge=1, le=SPACES)]
    control: Annotated[int, Meta(ge=LEAST_CONTROL, le=MOST_CONTROL)] = 9
    hazards: Annotated[tuple[Hazard, ...], Meta(max_length=SPACES, extra={"each": "hazard"})] = ()

    def markers(self) -> dict[int, Hazard]:
        return {hazard.space: hazard for hazard in self.hazards}

    def effects(self, speed: Speed) -> tuple[Effect, ...]:
        """Return each space's effect, from the grid to the one beyond the line."""
        marked = {hazard.space: hazard.effect(speed) for hazard in self.hazards}
        return tuple(marked.get(space, CLEAR) for space in range(self.length + 2))


def checked(track: Track) -> Track:
    """Return the track with its hazards in order, and their effects spelled one way."""
    for fault in faults_of(track):
        raise fault
    hazards = (
        replace(hazard, **{speed: str(hazard.effect(speed)) for speed in SPEEDS})
        for hazard in sorted(track.hazards, key=lambda hazard: hazard.space)
    )
    return replace(track, hazards=tuple(hazards))


def faults_of(track: Track) -> Iterator[BadInput]:
    found: dict[int, Hazard] = {}
    for index, hazard in enumerate(track.hazards):
        checks: dict[str, Callable[[], object]] = {
            "space": partial(_check_space, hazard.space, track.length, found),
            **{speed: partial(hazard.effect, speed) for speed in SPEEDS},
        }
        for key, check in checks.items():
            try:
                check()
            except BadInput as error:
                yield error.inside(f"hazard {index + 1}, {key}", "hazards", index, key)
        found.setdefault(hazard.space, hazard)


def _check_space(space: int, length: int, found: dict[int, Hazard]) -> None:
    if not 1 <= space <= length:
        cure = tr("Write a number from 1 to {length}", length=length)
        if space > length:
            cure = tr("Write a number from 1 to {length}, or raise 'length'", length=length)
        raise BadInput(tr("{space} is not a space of this track", space=quoted(space)), cure)
    if space in found:
        raise BadInput(
            tr("space {n} already has the marker {name}", n=space, name=quoted(found[space].name)),
            tr("Move one of the two, since a space holds one marker"),
        )


def summarize(track: Track) -> str:
    spaces, many = tr_n("{n:,} space", "{n:,} spaces", track.length), len(track.hazards)
    hazards = tr_n("{n:,} hazard", "{n:,} hazards", many) if many else tr("no hazards")
    return ", ".join([spaces, hazards, tr("Control {n}", n=track.control)])
