"""A course as its file describes it."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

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
