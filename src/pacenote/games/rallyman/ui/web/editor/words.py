"""Parts and routes in a few words, for the lists."""

from collections.abc import Sequence

from pacenote.core.wording import count
from pacenote.games.rallyman.course import Part, Route, Zone


def kind_of(part: Part) -> str:
    return part.corner or ("bump" if part.bump else "straight")


def title_of(part: Part) -> str:
    if part.corner:
        return part.name or f"{part.corner.capitalize()} corner"
    return "Bump" if part.bump else f"Straight of {part.straight}"


def traits_of(part: Part) -> str:
    traits = [trait for trait in ("snow", "narrow", "checkpoint") if getattr(part, trait)]
    if any(part.damage):
        traits.append("damage {}|{}".format(*part.damage))
    return ", ".join(traits)


def names_of(named: Sequence[Zone | Route]) -> dict[str, str]:
    """Return them as the choices of a field."""
    return {each.name: each.name for each in named}


def summary_of(parts: Sequence[Part]) -> str:
    counts = {
        "space": sum(part.straight or 1 for part in parts),
        "corner": sum(bool(part.corner) for part in parts),
        "bump": sum(bool(part.bump) for part in parts),
        "shortcut": sum(bool(part.shortcut) for part in parts),
    }
    return ", ".join(count(number, noun) for noun, number in counts.items() if number)
