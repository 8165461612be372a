from typing import Annotated, Literal

from msgspec import Meta, Struct

from pacenote.core.language import tr_as, tr_n
from pacenote.core.schema import Name

Kind = Literal["standard", "easy", "low", "high", "combination", "slingshot"]

MOST_CORNERS = 12


class Corner(Struct, frozen=True):
    name: Name
    kind: Kind


class Track(Struct, frozen=True, omit_defaults=True):
    name: Name
    corners: Annotated[
        tuple[Corner, ...], Meta(min_length=1, max_length=MOST_CORNERS, extra={"each": "corner"})
    ]
    description: Annotated[str, Meta(max_length=400)] = ""


def kind_name(kind: Kind) -> str:
    return {
        "standard": tr_as("kind of corner", "standard"),
        "easy": tr_as("kind of corner", "easy"),
        "low": tr_as("kind of corner", "low"),
        "high": tr_as("kind of corner", "high"),
        "combination": tr_as("kind of corner", "combination"),
        "slingshot": tr_as("kind of corner", "slingshot"),
    }[kind]


def summarize(track: Track) -> str:
    kinds = [corner.kind for corner in track.corners]
    parts = [tr_n("{n} corner", "{n} corners", len(kinds))]
    if many := kinds.count("combination"):
        parts.append(tr_n("{n} combination", "{n} combinations", many))
    if many := kinds.count("slingshot"):
        parts.append(tr_n("{n} slingshot", "{n} slingshots", many))
    return ", ".join(parts)
