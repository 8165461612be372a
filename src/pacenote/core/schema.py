"""Plain data into typed structs, with errors that a person can act on.

msgspec's own messages stop at "Expected `int`", so this reads by a `Shape` and adds the place,
the cure and the nearest key. It also forgives letter case in keys and choices.
"""

import re
from collections.abc import Callable
from typing import Annotated, Any, NoReturn, TypeVar, cast
from unicodedata import normalize

from msgspec import Meta

from pacenote.core.errors import BadInput, Keys, nearest, quoted
from pacenote.core.language import tr, tr_n, translated
from pacenote.core.names import clean_name, clean_text
from pacenote.core.shape import Shape, shape_of

T = TypeVar("T")

Name = Annotated[str, Meta(extra={"name": True})]

_Report = Callable[[BadInput, Keys], None]
"""It is given each fault, and the keys of the value that has it."""


def convert(data: object, kind: type[T]) -> T:
    """Return `data` as a `kind`, or raise `BadInput` that names the first thing wrong."""
    return cast(T, read(data, shape_of(kind)))


def read(data: object, shape: Shape) -> Any:
    """Do as `convert` does, for any part of a shape."""

    def refuse(error: BadInput, keys: Keys) -> NoReturn:
        raise error.inside(shape.place(keys), *keys) from None

    return _read(data, shape, (), refuse)


def salvage(data: object, kind: type[T]) -> tuple[T, list[BadInput]]:
    """Return a `kind` with a stand-in for each bad value, and every fault, with its keys.

    Entries keep their positions, so that what is drawn of them can be pointed at and mended.
    """
    faults: list[BadInput] = []

    def note(error: BadInput, keys: Keys) -> None:
        faults.append(error.inside("", *keys))

    return _read(data, shape_of(kind), (), note), faults


def fold(word: str) -> str:
    """Return a key or a choice as it is compared."""
    return normalize("NFKC", word).strip().casefold().replace("-", "_").replace(" ", "_")


def _read(data: Any, shape: Shape, keys: Keys, report: _Report) -> Any:
    if shape.kind == "any" or (data is None and shape.nullable):
        return data
    try:
        data = _CHECKS[shape.kind](data, shape)
    except BadInput as error:
        report(error, keys)
        if not (shape.entry and isinstance(data, list)):
            return _stand_in(shape, data)
    if entry := shape.entry:
        entries = [_read(x, entry, (*keys, n), report) for n, x in enumerate(data[: shape.most])]
        return (*entries, *(_stand_in(entry) for _ in range(len(entries), shape.least or 0)))
    return _struct(data, shape, keys, report) if shape.kind == "table" else data


def _struct(data: dict[Any, Any], shape: Shape, keys: Keys, report: _Report) -> Any:
    values = {}
    for key, value in data.items():
        if (name := fold(str(key))) not in shape.fields:
            cure = nearest(str(key), shape.fields)
            report(
                BadInput(tr("the key {key} is unknown", key=quoted(key)), cure, keys=(key,)), keys
            )
        elif name in values:
            problem = tr("the key {key} is given twice", key=quoted(name))
            report(BadInput(problem, tr("Keep one of them"), keys=(key,)), keys)
        else:
            values[name] = _read(value, shape.fields[name], (*keys, name), report)
    for name, field in shape.fields.items():
        if field.required and name not in values:
            report(
                BadInput(
                    tr("the key {key} is missing", key=quoted(name)), tr("Add it"), keys=(name,)
                ),
                keys,
            )
            values[name] = _stand_in(field)
    try:
        return shape.struct(**values)
    except BadInput as error:  # The struct has checks of its own, and so no stand-in.
        report(error, keys)
        raise


def _stand_in(shape: Shape, refused: object = None) -> Any:
    match shape.kind:
        case "table" | "list":
            return _read({} if shape.entry is None else [], shape, (), lambda *_: None)
        case "choice":
            return shape.choices[0]
        case "whole" | "measure":
            over = isinstance(refused, int | float) and shape.most and refused > shape.most
            return shape.most if over else shape.least or 0
    return False if shape.kind == "switch" else "?"


def _text(data: object, shape: Shape) -> str:
    if isinstance(data, int) and not isinstance(data, bool) and abs(data) < 10**18:
        data = str(data)
    if not isinstance(data, str):
        raise BadInput(tr("{value} is not text", value=quoted(data)), tr("Write it in quotes"))
    text = clean_name(data) if shape.notes.get("name") else clean_text(data)
    if shape.most is not None and len(text) > shape.most:
        raise BadInput(
            tr_n("it has {n} character", "it has {n} characters", len(text)),
            tr("Shorten it to {most}", most=shape.most),
        )
    return text


def _switch(data: object, _: Shape) -> bool:
    if isinstance(data, bool):
        return data
    if isinstance(data, str) and fold(data) in ("true", "yes", "on", "false", "no", "off"):
        return fold(data) in ("true", "yes", "on")
    raise BadInput(
        tr("{value} is neither true nor false", value=quoted(data)), tr("Write true or false")
    )


def _whole(data: object, shape: Shape) -> int:
    if isinstance(data, str) and data.strip().removeprefix("-").isdecimal() and len(data) < 19:
        data = int(data)
    if isinstance(data, float) and data.is_integer():
        data = int(data)
    least, most = shape.least, shape.most
    if not isinstance(data, int) or isinstance(data, bool):
        problem = tr("{value} is not a whole number", value=quoted(data))
    elif (least is not None and data < least) or (most is not None and data > most):
        problem = tr("{value} is not possible here", value=quoted(data))
    else:
        return data
    if least is None or most is None:
        raise BadInput(problem, tr("Write a whole number"))
    cure = tr("Write a whole number from {least:,} to {most:,}", least=least, most=most)
    raise BadInput(problem, cure)


def _measure(data: object, shape: Shape) -> float:
    least, most = shape.least, shape.most
    cure = tr("Write a number from {least:g} to {most:g}", least=least, most=most)
    if isinstance(data, str) and re.fullmatch(r"-?\d{1,9}([.,]\d{1,9})?", data.strip()):
        data = float(data.replace(",", "."))
    if not isinstance(data, int | float) or isinstance(data, bool):
        raise BadInput(tr("{value} is not a number", value=quoted(data)), cure)
    if not least <= data <= most:
        raise BadInput(tr("{value} is not possible here", value=quoted(data)), cure)
    return float(data)


def _choice(data: object, shape: Shape) -> str:
    for choice in shape.choices:
        if isinstance(data, str) and fold(data) == fold(choice):
            return choice
    word = data if isinstance(data, str) else ""
    raise BadInput(
        tr("{value} is not a choice here", value=quoted(data)), nearest(word, shape.choices)
    )


def _list(data: object, shape: Shape) -> object:
    if not isinstance(data, list | tuple):
        cure = tr("Write its entries between [ and ]")
        if isinstance(data, dict):
            cure = tr(
                "Write its entries between [ and ], "
                "or head each with its name in [[double brackets]]"
            )
        elif isinstance(data, str):
            cure = translated(shape.notes.get("text", cure))
        raise BadInput(tr("{value} stands where a list belongs", value=quoted(data)), cure)
    least, most = shape.least or 0, shape.most
    if len(data) < least or (most is not None and len(data) > most):
        if most is None:
            cure = tr("Give at least {least}", least=least)
        elif not least:
            cure = tr("Give at most {most:,}", most=most)
        elif least == most:
            cure = tr("Give exactly {most}", most=most)
        else:
            cure = tr("Give {least} to {most:,}", least=least, most=most)
        problem = tr_n("the list has {n:,} entry", "the list has {n:,} entries", len(data))
        raise BadInput(problem, cure)
    return data


def _table(data: object, shape: Shape) -> object:
    if not isinstance(data, dict):
        example = next(iter(shape.fields), "key")
        raise BadInput(
            tr("{value} is not a table", value=quoted(data)),
            tr("Write it as {example}", example=f"{{ {example} = ... }}"),
        )
    return data


_CHECKS: dict[str, Callable[[object, Shape], object]] = {
    "text": _text,
    "switch": _switch,
    "whole": _whole,
    "measure": _measure,
    "choice": _choice,
    "list": _list,
    "table": _table,
}
