"""Small turns of phrase that every game needs."""

from collections.abc import Sequence


def count(number: int, thing: str) -> str:
    return f"{number} {thing}{'s' * (number != 1)}"


def listed(words: Sequence[str]) -> str:
    """`a, b and c`"""
    return f"{', '.join(words[:-1])} and {words[-1]}" if len(words) > 1 else "".join(words)


def sentence(text: str) -> str:
    """With a capital. `str.capitalize` would also lower the names within it."""
    return text[:1].upper() + text[1:]
