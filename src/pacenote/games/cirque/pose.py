"""Where a model stands. Lengths are whole hundredths of an inch, so a stored race never shifts."""

from msgspec import Struct

INCH = 100


class Pose(Struct, frozen=True):
    """The nose is from the table's top left corner. Headings run clockwise from its top, to 359."""

    x: int
    y: int
    heading: int


def turn_between(heading: int, other: int) -> int:
    """Return the shorter way from one heading to another: right is positive."""
    return (other - heading + 180) % 360 - 180


def inches(length: int) -> str:
    """Return a length as people write it: `4`, `4.5` or `4.25`."""
    return f"{length / INCH:g}"
