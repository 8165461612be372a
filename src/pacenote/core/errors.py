"""What Pacenote raises when it is given something that it cannot use."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from difflib import get_close_matches


class BadInput(ValueError):
    """Input that cannot be used. The message names the place, the problem and the cure."""

    def __init__(self, problem: str, cure: str = "", place: str = "") -> None:
        super().__init__(problem, cure, place)
        self.problem = problem
        self.cure = cure
        self.place = place

    def __str__(self) -> str:
        text = f"{self.place}: {self.problem}" if self.place else self.problem
        return f"{text}. {self.cure}." if self.cure else f"{text}."


class IllegalMove(BadInput):
    """A move, a roll or a ruling that the rules do not allow now. Nothing has changed."""


@contextmanager
def at(place: str) -> Iterator[None]:
    """Put `place` in front of the place of any bad input found inside."""
    try:
        yield
    except BadInput as error:
        inner = ", ".join(part for part in (place, error.place) if part)
        raise type(error)(error.problem, error.cure, inner) from None


def quoted(value: object) -> str:
    """A user's value, made short and safe to print: `repr` escapes control characters."""
    if isinstance(value, int) and abs(value) > 10**18:
        return "a huge number"
    text = str(value).lower() if isinstance(value, bool) else repr(value)
    return text if len(text) <= 70 else text[:67] + "..."


def nearest(word: str, known: Iterable[str]) -> str:
    """The cure for an unknown word: the nearest known one, or else all of them."""
    words = {each.casefold(): each for each in known}
    if close := get_close_matches(word[:100].casefold(), words, n=1):
        return f"Write {quoted(words[close[0]])}, if that is what you meant"
    return "Use one of: " + ", ".join(words.values()) if words else "Remove it"
