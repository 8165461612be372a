"""Chapter 6: bumps."""

from pacenote.games.rallyman.road import Space
from pacenote.games.rallyman.rules.landing import Landing


def over(bump: Space, gear: int) -> Landing:
    """The spaces past a bump are straight, so their numbers follow its own."""
    excess = gear - (bump.part.bump or 0)
    if excess < 0:
        return Landing(bump.id)
    if excess == 0:
        return Landing(bump.id + 1)
    if excess == 1:
        return Landing(bump.id + 2, trouble="jump")
    return Landing(bump.id + 3, trouble="bump")
