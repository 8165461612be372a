"""A course is a stretch of river."""

from typing import Annotated

from pacenote.kit import Meta, Name, Struct


class River(Struct, frozen=True):
    name: Name
    length: Annotated[int, Meta(ge=5, le=100)]
    shoals: tuple[Annotated[int, Meta(ge=2, le=99)], ...] = ()
