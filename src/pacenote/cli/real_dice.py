"""Rolls that a person makes with real dice, and types in."""

import re
from collections import Counter
from collections.abc import Sequence

from pacenote.core.chance import D6_FACES, Die, Roll
from pacenote.core.errors import IllegalMove
from pacenote.core.match import Match
from pacenote.core.protocol import Outcome
from pacenote.core.wording import sentence


def were_typed(match: Match) -> bool:
    return any(isinstance(step.given, Outcome) and step.given.typed for step in match.steps)


def question(roll: Roll, drivers: Sequence[str]) -> str:
    if all(die.faces == D6_FACES for die in roll.dice):
        whose = "" if roll.seat is None else f" for {drivers[roll.seat]}"
        return f"{sentence(roll.what)}{whose}: {_plain_dice(roll)}, or roll to have it done."
    names = "; ".join(die.name for die in roll.dice)
    faces = " or ".join(dict.fromkeys(face for die in roll.dice for face in die.faces))
    each = " for each, in that order" if len(roll.dice) > 1 else ""
    return f"Roll {names}. Type {faces}{each} (first letters will do), or roll to have it done."


def _plain_dice(roll: Roll) -> str:
    """`move die 1` to `move die 7` are asked for as `7 move dice`."""
    kinds = Counter(re.sub(r" die \d+$", " die", die.name) for die in roll.dice)
    if len(kinds) == 1:
        dice = f"{len(roll.dice)} dice" if len(roll.dice) > 1 else "a die"
    else:
        dice = ", then ".join(
            f"{number} {kind.removesuffix('die')}dice" if number > 1 else f"the {kind}"
            for kind, number in kinds.items()
        )
    example = " ".join("361425"[index % 6] for index in range(len(roll.dice)))
    return f"roll {dice}. Type such as {example}"


def read_faces(roll: Roll, text: str) -> Outcome:
    words = [text] if len(roll.dice) == 1 else _split(text)
    if len(words) == 1 and len(text) == len(roll.dice):
        words = list(text)
    if len(words) != len(roll.dice):
        raise IllegalMove(f"there are {len(roll.dice)} dice", "Type a face for each")
    return Outcome(tuple(map(_face, roll.dice, words)), typed=True)


def _split(text: str) -> list[str]:
    if re.fullmatch(r"[\d\s,+-]+", text):
        return re.findall(r"\d+", text)  # Narration writes dice as 3+6+1 and 3-6-1.
    return text.split("," if "," in text else None)


def _face(die: Die, word: str) -> str:
    """Return the one face that a word starts, or else the word, which the rules will refuse."""
    start = word.strip().casefold()
    faces = [face for face in die.faces if start and face.casefold().startswith(start)]
    return faces[0] if len(faces) == 1 else word.strip()
