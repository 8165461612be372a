"""Words and phrases that the commentator's lines share."""

from collections.abc import Sequence

from pacenote.games.cirque.effects import Effect

EFFECTS: dict[Effect, str] = {
    "nothing": "no harm done",
    "easy check": "an easy check",
    "hard check": "a hard check",
    "dodge": "a dodge",
    "displaced": "a skid",
    "crash": "a crash",
    "lose energy": "a loss of energy",
    "lose activation": "a lost activation",
    "lose a die": "a lost die",
    "no turning": "jammed steering",
    "bad things": "a roll on Bad Things",
    "light wound": "a light wound",
    "serious wound": "a serious wound",
    "wrecked": "a wreck",
}


def pick(figure: int, *phrasings: str) -> str:
    """Pick a phrasing by one of the event's own figures, so that a replay reads the same."""
    return phrasings[figure % len(phrasings)]


def faces(dice: Sequence[int]) -> str:
    """Write dice that are read one by one: `6-2-1`."""
    return "-".join(map(str, dice)) or "no dice"


def added(dice: Sequence[int]) -> str:
    return "+".join(map(str, dice)) or "no dice"


def distance(inches: int) -> str:
    return f"{inches} inch{'es' * (inches != 1)}"


def dodge(struck: bool) -> str:
    return f"swing the model a quarter turn, {'away from the blow' if struck else 'to its right'}"


def o_clock(heading: int) -> int:
    return round(heading / 30) % 12 or 12


def closed(text: str) -> str:
    """Add a full stop, unless the text ends in a name or a user's sentence that has its own."""
    return text if text.rstrip("\"'’”)").endswith((".", "!", "?", "…")) else f"{text}."


def filled(text: str, pilot: str) -> str:
    """Name the pilot in a course's or a pack's sentence, whose other braces are only text."""
    return closed(text.strip().replace("{pilot}", pilot))
