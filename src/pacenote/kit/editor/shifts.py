"""Where a list's entries went, so that a click made before a change still finds its entry."""

from collections.abc import Iterator, Sequence
from typing import Any

from msgspec import Struct

from pacenote.core.errors import Keys
from pacenote.core.schema import fold


class Shift(Struct, frozen=True):
    keys: Keys
    """These are the list's."""
    order: Sequence[int | None]
    """This gives each entry's new position, or None if it is gone, and lastly the end's."""


def spliced(keys: Keys, length: int, at: int, removed: int, added: int) -> Shift:
    later = range(at + added, length + added - removed + 1)
    return Shift(keys, [*range(at), *[None] * removed, *later])


def moved(keys: Keys, length: int, index: int, to: int) -> Shift:
    order = [n for n in range(length + 1) if n != to]
    order.insert(index, to)
    return Shift(keys, order)


def between(old: Any, new: Any, keys: Keys = ()) -> Iterator[Shift]:
    """Compare plain data. Where several entries in a row differ, all of them count as gone."""
    if isinstance(old, dict):
        for key, value in old.items():
            now = new.get(key) if isinstance(new, dict) else None
            yield from between(value, now, (*keys, fold(key)))
    elif isinstance(old, list) and old != new:
        new = new if isinstance(new, list) else []
        first = _alike(old, new)
        last = _alike(old[first:][::-1], new[first:][::-1])
        removed, added = len(old) - first - last, len(new) - first - last
        if removed == added == 1:
            yield from between(old[first], new[first], (*keys, first))
        elif any(isinstance(entry, dict | list) for entry in old):
            yield spliced(keys, len(old), first, removed, added)


def _alike(one: list[Any], other: list[Any]) -> int:
    """Count the entries that two lists begin with in common."""
    pairs = enumerate(zip(one, other, strict=False))
    return next((n for n, (a, b) in pairs if a != b), min(len(one), len(other)))
