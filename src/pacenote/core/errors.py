"""What Pacenote raises when it is given something that it cannot use."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from difflib import get_close_matches
from typing import Self

from pacenote.core.language import tr, tr_n

Keys = tuple[str | int, ...]
"""These lead to a value in nested data: tables' keys, and lists' positions from 0."""

_MOST_LISTED = 30


class BadInput(ValueError):
    """The input cannot be used. The message names the place, the problem and the cure."""

    def __init__(self, problem: str, cure: str = "", place: str = "", keys: Keys = ()) -> None:
        super().__init__(problem, cure, place)
        self.problem = problem
        self.cure = cure
        self.place = place
        self.keys = keys

    def __str__(self) -> str:
        text = (
            tr("{place}: {problem}", place=self.place, problem=self.problem)
            if self.place
            else self.problem
        )
        return f"{text}. {self.cure}." if self.cure else f"{text}."

    def inside(self, place: str, *keys: str | int) -> Self:
        """Return the same fault, as seen from one level further out."""
        places = ", ".join(part for part in (place, self.place) if part)
        return type(self)(self.problem, self.cure, places, keys + self.keys)


class IllegalMove(BadInput):
    """The rules do not allow this move, roll or ruling now. Nothing has changed."""


class TooMany(Exception):
    """More is asked than a stated limit allows. The same may be asked again after `seconds`."""

    def __init__(self, problem: str, seconds: int) -> None:
        super().__init__(problem, seconds)
        self.problem, self.seconds = problem, max(seconds, 1)


@contextmanager
def at(place: str, *keys: str | int) -> Iterator[None]:
    """Put `place` in front of the place of any bad input found inside.

    With the `keys` that lead there, a file's reader can add the line's number.
    """
    try:
        yield
    except BadInput as error:
        raise error.inside(place, *keys) from None


def quoted(value: object) -> str:
    """Write a user's value short and safe to print: `repr` escapes control characters."""
    match value:
        case bool():
            return str(value).lower()
        case None:
            return "null"
        case int() if abs(value) > 10**18:
            return tr("a huge number")
        case list() | tuple():
            return tr("a list")
        case dict():
            return tr("a table")
    text = repr(value) if isinstance(value, str | bytes) else str(value)
    return text if len(text) <= 70 else text[:67] + "..."


def nearest(word: str, known: Iterable[str]) -> str:
    """Return the cure for an unknown word: the nearest known one, or else all of them."""
    words = {each.casefold(): each for each in known}
    if close := get_close_matches(word[:100].casefold(), words, n=1):
        return tr("Write {word}, if that is what you meant", word=quoted(words[close[0]]))
    listed = list(words.values())[:_MOST_LISTED]
    if len(words) > _MOST_LISTED:
        listed.append(tr_n("and {n} more", "and {n} more", len(words) - _MOST_LISTED))
    return tr("Use one of: {words}", words=", ".join(listed)) if words else tr("Remove it")
