"""Plain data into typed structs, with errors that a person can act on.

msgspec's own messages stop at "Expected `int`", so this walks the same type information and
adds the place, the cure and the nearest key. It also forgives letter case in keys and choices.
"""

import re
from functools import cache
from typing import Annotated, Any, TypeVar, cast
from unicodedata import normalize

from msgspec import Meta, inspect

from pacenote.core.errors import BadInput, nearest, quoted
from pacenote.core.names import clean_name, clean_text

T = TypeVar("T")

Name = Annotated[str, Meta(extra={"name": True})]


@cache
def describe(kind: type) -> inspect.Type:
    return inspect.type_info(kind)


def bare(info: inspect.Type) -> inspect.Type:
    """A type without its labels, and without the `None` that makes it optional."""
    if isinstance(info, inspect.Metadata):
        return bare(info.type)
    if isinstance(info, inspect.UnionType):
        return bare(_optional(info))
    return info


def _optional(info: inspect.UnionType) -> inspect.Type:
    """What it holds when it is not None. Any other union would be read as its first member."""
    inner, *others = (each for each in info.types if not isinstance(each, inspect.NoneType))
    if others:
        raise TypeError(f"no reader for {info}")
    return inner


def convert(data: object, kind: type[T]) -> T:
    """`data` as a `kind`, or `BadInput` that names the first thing wrong."""
    return cast(T, _read(data, describe(cast(type, kind))))


def convert_part(data: object, info: inspect.Type) -> Any:
    """The same, for one field or entry of what `describe` gives."""
    return _read(data, info)


def fold(word: str) -> str:
    """A key or a choice as it is compared."""
    return normalize("NFKC", word).strip().casefold().replace("-", "_").replace(" ", "_")


def _read(data: object, info: inspect.Type) -> Any:
    match info:
        case inspect.Metadata(extra={"name": True}):
            return clean_name(_text(data))
        case inspect.Metadata():
            return _read(data, info.type)
        case inspect.UnionType():
            return None if data is None else _read(data, _optional(info))
        case inspect.StructType():
            return _struct(data, info)
        case inspect.VarTupleType():
            return _items(data, info)
        case inspect.LiteralType():
            return _choice(data, [str(value) for value in info.values])
        case inspect.IntType():
            return _number(data, info)
        case inspect.FloatType():
            return _measure(data, info)
        case inspect.BoolType():
            return _switch(data)
        case inspect.StrType():
            return _limited(clean_text(_text(data)), info)
        case inspect.AnyType():
            return data
    raise TypeError(f"no reader for {info}")


def _text(data: object) -> str:
    if isinstance(data, int) and not isinstance(data, bool) and abs(data) < 10**18:
        return str(data)
    if not isinstance(data, str):
        raise BadInput(f"{quoted(data)} is not text", "Write it in quotes")
    return data


def _limited(text: str, info: inspect.StrType) -> str:
    if info.max_length is not None and len(text) > info.max_length:
        raise BadInput(f"it has {len(text)} characters", f"Shorten it to {info.max_length}")
    return text


def _switch(data: object) -> bool:
    if isinstance(data, bool):
        return data
    if isinstance(data, str) and fold(data) in ("true", "yes", "on", "false", "no", "off"):
        return fold(data) in ("true", "yes", "on")
    raise BadInput(f"{quoted(data)} is neither true nor false", "Write true or false")


def _number(data: object, info: inspect.IntType) -> int:
    if isinstance(data, str) and data.strip().removeprefix("-").isdecimal() and len(data) < 19:
        data = int(data)
    if isinstance(data, float) and data.is_integer():
        data = int(data)
    bounded = info.ge is not None and info.le is not None
    cure = "Write a whole number" + (f" from {info.ge:,} to {info.le:,}" if bounded else "")
    if not isinstance(data, int) or isinstance(data, bool):
        raise BadInput(f"{quoted(data)} is not a whole number", cure)
    if (info.ge is not None and data < info.ge) or (info.le is not None and data > info.le):
        raise BadInput(f"{quoted(data)} is not possible here", cure)
    return data


def _measure(data: object, info: inspect.FloatType) -> float:
    assert info.ge is not None, "a measure needs bounds"
    assert info.le is not None, "a measure needs bounds"
    cure = f"Write a number from {info.ge:g} to {info.le:g}"
    if isinstance(data, str) and re.fullmatch(r"-?\d{1,9}([.,]\d{1,9})?", data.strip()):
        data = float(data.replace(",", "."))
    if not isinstance(data, int | float) or isinstance(data, bool):
        raise BadInput(f"{quoted(data)} is not a number", cure)
    if not info.ge <= data <= info.le:
        raise BadInput(f"{quoted(data)} is not possible here", cure)
    return float(data)


def _choice(data: object, choices: list[str]) -> str:
    for choice in choices:
        if isinstance(data, str) and fold(data) == fold(choice):
            return choice
    word = data if isinstance(data, str) else ""
    raise BadInput(f"{quoted(data)} is not a choice here", nearest(word, choices))


def _items(data: object, info: inspect.VarTupleType) -> tuple[Any, ...]:
    if not isinstance(data, list | tuple):
        cure = "Write its entries between [ and ]"
        if isinstance(data, dict):
            cure += ", or head each with its name in [[double brackets]]"
        raise BadInput(f"{quoted(data)} stands where a list belongs", cure)
    least, most = info.min_length or 0, info.max_length
    if len(data) < least or (most is not None and len(data) > most):
        if most is None:
            wanted = f"at least {least}"
        elif not least:
            wanted = f"at most {most:,}"
        else:
            wanted = f"exactly {most}" if least == most else f"{least} to {most:,}"
        count = "1 entry" if len(data) == 1 else f"{len(data):,} entries"
        raise BadInput(f"the list has {count}", f"Give {wanted}")
    items: list[Any] = []
    try:
        for item in data:
            items.append(_read(item, info.item_type))
    except BadInput as error:
        raise error.inside(f"entry {len(items) + 1}", len(items)) from None
    return tuple(items)


def _struct(data: object, info: inspect.StructType) -> Any:
    fields = {field.name: field for field in info.fields}
    if not isinstance(data, dict):
        example = next(iter(fields), "key")
        raise BadInput(f"{quoted(data)} is not a table", f"Write it as {{ {example} = ... }}")
    values = {}
    for key, value in data.items():
        name = fold(str(key))
        if name not in fields:
            raise BadInput(
                f"the key {quoted(key)} is unknown", nearest(str(key), fields), "", (key,)
            )
        if name in values:
            raise BadInput(f"the key {quoted(name)} is given twice", "Keep one of them", "", (key,))
        values[name] = _field(value, fields[name])
    for field in info.fields:
        if field.required and field.name not in values:
            raise BadInput(f"the key {quoted(field.name)} is missing", "Add it")
    return info.cls(**values)


def _field(value: object, field: inspect.Field) -> Any:
    try:
        return _read(value, field.type)
    except BadInput as error:
        extra = field.type.extra if isinstance(field.type, inspect.Metadata) else None
        if extra and "each" in extra and error.place.startswith("entry "):
            # "stage 2" reads better than "stages, entry 2".
            place = error.place.replace("entry", extra["each"], 1)
            raise BadInput(error.problem, error.cure, place, (field.name, *error.keys)) from None
        raise error.inside(field.name, field.name) from None
