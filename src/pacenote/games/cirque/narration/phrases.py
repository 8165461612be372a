"""Words and phrases that the commentator's lines share."""

from collections.abc import Sequence

from pacenote.core.language import tr, tr_as, tr_n
from pacenote.games.cirque.effects import Effect
from pacenote.games.cirque.words import shown


def outcome(effect: Effect) -> str:
    """Name an effect as something that befalls a pilot."""
    return {
        "nothing": tr_as("effect", "no harm done"),
        "easy check": tr_as("effect", "an easy check"),
        "hard check": tr_as("effect", "a hard check"),
        "dodge": tr_as("effect", "a dodge"),
        "displaced": tr_as("effect", "a skid"),
        "crash": tr_as("effect", "a crash"),
        "lose energy": tr_as("effect", "a loss of energy"),
        "lose activation": tr_as("effect", "a lost activation"),
        "lose a die": tr_as("effect", "a lost die"),
        "no turning": tr_as("effect", "jammed steering"),
        "bad things": tr_as("effect", "a roll on Bad Things"),
        "light wound": tr_as("effect", "a light wound"),
        "serious wound": tr_as("effect", "a serious wound"),
        "wrecked": tr_as("effect", "a wreck"),
    }[effect]


def pick(figure: int, *phrasings: str) -> str:
    """Pick a phrasing by one of the event's own figures, so that a replay reads the same."""
    return phrasings[figure % len(phrasings)]


def faces(dice: Sequence[int]) -> str:
    """Write dice that are read one by one: `6-2-1`."""
    return "-".join(map(str, dice)) or tr("no dice")


def added(dice: Sequence[int]) -> str:
    return "+".join(map(str, dice)) or tr("no dice")


def distance(inches: int) -> str:
    return tr_n("{n} inch", "{n} inches", inches)


def dodge(struck: bool) -> str:
    if struck:
        return tr("swing the model a quarter turn, away from the blow")
    return tr("swing the model a quarter turn, to its right")


def o_clock(heading: int) -> int:
    return round(heading / 30) % 12 or 12


def closed(text: str) -> str:
    """Add a full stop, unless the text ends in a name or a user's sentence that has its own."""
    return text if text.rstrip("\"'’”»\u00a0)").endswith((".", "!", "?", "…")) else f"{text}."


def filled(text: str, pilot: str) -> str:
    """Name the pilot in a course's or a pack's sentence, whose other braces are only text."""
    return closed(shown(text).strip().replace("{pilot}", pilot))


def paying(line: str, energy: int) -> str:
    """End a sentence, after its cost if it has one."""
    return f"{line} ({tr('−{n} EP', n=energy)})." if energy else closed(line)
