"""Small turns of phrase that every game needs."""

from collections.abc import Sequence


def count(number: int, thing: str) -> str:
    return f"{number} {thing}{'s' * (number != 1)}"


def listed(words: Sequence[str]) -> str:
    """Join words as in `a, b and c`."""
    return f"{', '.join(words[:-1])} and {words[-1]}" if len(words) > 1 else "".join(words)


def ordinal(number: int) -> str:
    endings = {} if number % 100 in (11, 12, 13) else {1: "st", 2: "nd", 3: "rd"}
    return f"{number}{endings.get(number % 10, 'th')}"


def sentence(text: str) -> str:
    """Begin text with a capital. `str.capitalize` would also lower the names within it."""
    return text[:1].upper() + text[1:]
