from typing import Annotated, Literal

from msgspec import Meta, Struct

from pacenote.core.schema import Name
from pacenote.core.wording import count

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


def summarize(track: Track) -> str:
    kinds = [corner.kind for corner in track.corners]
    hard = [count(kinds.count(k), k) for k in ("combination", "slingshot") if k in kinds]
    return ", ".join([count(len(kinds), "corner"), *hard])
