"""How a round's table stands, kept beside its log so that a classification needs no replay."""

import msgspec
from msgspec import Struct

from pacenote.kit.stages import StageTime


class Score(Struct, frozen=True, omit_defaults=True):
    """A table has one of these for each seat."""

    times: tuple[StageTime, ...] = ()
    place: int | None = None
    """It is None until the race is over."""
    seconds: float | None = None
    out: str = ""
    absent: bool = False
    """Stand-ins made every one of its moves."""
    closed: bool = False
    """The table was closed before the race was over."""


read_scores = msgspec.json.Decoder(list[Score]).decode
