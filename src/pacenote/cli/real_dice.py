"""Rolls that a person makes with real dice, and types in."""

from pacenote.core.chance import Die, Roll
from pacenote.core.errors import IllegalMove
from pacenote.core.match import Match
from pacenote.core.protocol import Outcome


def were_typed(match: Match) -> bool:
    return any(isinstance(step.given, Outcome) and step.given.typed for step in match.steps)


def question(roll: Roll) -> str:
    names = "; ".join(die.name for die in roll.dice)
    faces = " or ".join(dict.fromkeys(face for die in roll.dice for face in die.faces))
    each = " for each, in that order" if len(roll.dice) > 1 else ""
    return f"Roll {names}. Type {faces}{each} (first letters will do), or roll to have it done."


def read_faces(roll: Roll, text: str) -> Outcome:
    words = [text] if len(roll.dice) == 1 else text.split("," if "," in text else None)
    if len(words) == 1 and len(text) == len(roll.dice):
        words = list(text)
    if len(words) != len(roll.dice):
        raise IllegalMove(f"there are {len(roll.dice)} dice", "Type a face for each")
    return Outcome(tuple(map(_face, roll.dice, words)), typed=True)


def _face(die: Die, word: str) -> str:
    """The one face that a word starts, or else the word, which the rules will refuse."""
    start = word.strip().casefold()
    faces = [face for face in die.faces if start and face.casefold().startswith(start)]
    return faces[0] if len(faces) == 1 else word.strip()
