"""The way to a value in a course: as the page writes it, in plain data, and in the schema."""

from typing import Any

from msgspec import inspect

from pacenote.core.errors import Keys
from pacenote.core.schema import bare, describe, fold


def read_keys(path: str) -> Keys:
    """From `stages.0.road.3`."""
    words = filter(None, path.split("."))
    return tuple(int(word) if word.isdecimal() and len(word) < 9 else word for word in words)


def write_keys(keys: Keys) -> str:
    return ".".join(map(str, keys))


def within(keys: Keys, holder: Keys) -> bool:
    return keys[: len(holder)] == holder


def spelled(holder: Any, key: str | int) -> str | int | None:
    """A key as its table or list has it, whatever its letter case, or None if it has none."""
    if isinstance(holder, list):
        return key if isinstance(key, int) and 0 <= key < len(holder) else None
    if isinstance(holder, dict) and isinstance(key, str):
        return key if key in holder else next((k for k in holder if fold(k) == key), None)
    return None


def value_at(data: Any, keys: Keys) -> Any:
    """None if there is nothing there."""
    for key in keys:
        if (found := spelled(data, key)) is None:
            return None
        data = data[found]
    return data


def field_at(kind: type, keys: Keys) -> inspect.Field | None:
    """What the schema wants there. A list's entry counts as a field that is required."""
    field = inspect.Field("", "", describe(kind))
    for key in keys:
        info = bare(field.type)
        if isinstance(info, inspect.VarTupleType) and isinstance(key, int):
            field = inspect.Field("", "", info.item_type)
        elif isinstance(info, inspect.StructType) and any(f.name == key for f in info.fields):
            field = next(each for each in info.fields if each.name == key)
        else:
            return None
    return field


def place_of(kind: type, keys: Keys) -> str:
    """Such as `stage 1, road part 4, inside`."""
    words: list[str] = []
    for depth, key in enumerate(keys):
        field = field_at(kind, keys[:depth])
        if isinstance(key, str):
            words.append(key)
        elif field and isinstance(field.type, inspect.Metadata) and field.type.extra:
            words[-1] = f"{field.type.extra['each']} {key + 1}"
        else:
            words.append(f"entry {key + 1}")
    return ", ".join(words)
