"""What can happen in a race, and how it is told."""

from collections.abc import Sequence

from pacenote.kit import Event, count


class Blew(Event, frozen=True):
    wind: str


class Sailed(Event, frozen=True):
    seat: int
    sail: str
    spaces: int
    crowded: bool
    aground: bool


class Retired(Event, frozen=True):
    seat: int


def narrate(rules: object, names: Sequence[str], event: Event) -> str:
    match event:
        case Blew(wind):
            return f"The wind is a {wind}."
        case Sailed(seat, sail, spaces=0):
            return f"{names[seat]} gets nowhere under the {sail}."
        case Sailed(seat, sail, spaces, crowded, aground):
            line = f"{names[seat]} makes {count(spaces, 'space')} under the {sail}"
            if crowded:
                line += ", in a rival's wind"
            return f"{line}, and runs aground." if aground else f"{line}."
        case Retired(seat):
            return f"{names[seat]} retires."
    return ""
