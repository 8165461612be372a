"""The way to a value in a course: as the page writes it, and in plain data."""

from typing import Any

from pacenote.core.errors import Keys
from pacenote.core.schema import fold


def read_keys(path: str) -> Keys:
    """Return the keys of a path such as `stages.0.road.3`."""
    words = filter(None, path.split("."))
    return tuple(int(word) if word.isdecimal() and len(word) < 9 else word for word in words)


def write_keys(keys: Keys) -> str:
    return ".".join(map(str, keys))


def within(keys: Keys, holder: Keys) -> bool:
    return keys[: len(holder)] == holder


def spelled(holder: Any, key: str | int) -> str | int | None:
    """Return a key as its table or list has it, in any letter case, or None if it has none."""
    if isinstance(holder, list):
        return key if isinstance(key, int) and 0 <= key < len(holder) else None
    if isinstance(holder, dict) and isinstance(key, str):
        return key if key in holder else next((k for k in holder if fold(k) == key), None)
    return None


def value_at(data: Any, keys: Keys) -> Any:
    """Return the value at these keys, or None if there is none."""
    for key in keys:
        if (found := spelled(data, key)) is None:
            return None
        data = data[found]
    return data
