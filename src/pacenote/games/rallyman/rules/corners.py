"""Chapter 5: the three ways through a corner. Its cards are in `shortcuts`."""

from pacenote.games.rallyman.road import Corner, Space
from pacenote.games.rallyman.rules.landing import Landing


def notes(corner: Corner, dirt: int) -> tuple[int, int]:
    """Return the inside's note, and the slide's or 0 (5.6)."""
    slide = max(2, corner.slide_note - dirt) if corner.slide else 0
    return max(1, corner.inside_note - dirt), slide


def mid_slide(space: Space) -> bool:
    """5.1: every other space leads to the next place."""
    return space.kind == "slide" and space.corner is not None and space.id < space.corner.slide[-1]


def on_the_road(corner: Corner, dirt: int, gear: int, sliding_from: int | None) -> Landing:
    """Enter the corner, or go on from a slide space (5.2 to 5.4)."""
    inside, slide = notes(corner, dirt)
    if gear <= inside:
        return Landing(corner.inside, dirt)
    if gear == slide:
        return Landing(corner.slide[0] if sliding_from is None else sliding_from + 1, dirt)
    return Landing(corner.inside, dirt, "crash" if gear > (slide or inside) + 2 else "corner")


def by_the_shortcut(corner: Corner, dirt: int, gear: int) -> Landing | None:
    """5.2"""
    if corner.shortcut is None or gear > corner.shortcut_note:
        return None
    return Landing(corner.shortcut, dirt)
