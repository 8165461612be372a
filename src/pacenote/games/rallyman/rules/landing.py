"""Where a die puts a car."""

from typing import Literal

from msgspec import Struct

Trouble = Literal["jump", "corner", "bump", "crash"]
"""A car is one over a bump, too fast for a corner, two over a bump, or so fast that it retires."""


class Landing(Struct, frozen=True, gc=False):
    space: int
    dirt: int = 0
    """In a corner, this is the dirt that the car entered it with."""
    trouble: Trouble | None = None

    @property
    def too_fast(self) -> bool:
        """Control is lost whatever the die shows."""
        return self.trouble is not None and self.trouble != "jump"
