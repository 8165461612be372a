"""A game's options as people type them, and as a form shows them."""

import tomllib
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from typing import Any, get_args

import msgspec
from msgspec import Struct

from pacenote.core.errors import BadInput, quoted
from pacenote.core.limits import NESTING
from pacenote.core.schema import fold
from pacenote.core.shape import Shape, shape_of
from pacenote.core.wording import sentence


@dataclass(frozen=True)
class FromFile:
    """An option whose type is `Annotated` with this is given as a TOML file, and is never typed.

    A command names the file, a form uploads it, and a record holds the value whole.
    """

    what: str
    """Messages call the file this, as in "a rules pack"."""
    kind: type
    """The value is a struct of this type, with a `name`."""
    read: Callable[[Mapping[str, object]], Any]
    """It makes the value from the file's keys, or raises `BadInput`."""


def file_options(options_type: type) -> dict[str, FromFile]:
    """Return the options that are read from files, by name."""
    return {
        field.name: note
        for field in msgspec.structs.fields(options_type)
        for note in get_args(field.type)
        if isinstance(note, FromFile)
    }


class Option(Struct, frozen=True):
    name: str
    label: str
    help: str
    default: Any
    choices: tuple[str, ...]
    choice_labels: Mapping[str, str]
    switch: bool
    house_rule: bool
    """Few tables change such a figure, so a form tucks it away."""


def list_options(options_type: type) -> tuple[Option, ...]:
    defaults, fields = msgspec.to_builtins(options_type()), shape_of(options_type).fields
    from_files = file_options(options_type)
    typed = (name for name in fields if name not in from_files)
    return tuple(_option(name, fields[name], defaults[name]) for name in typed)


def _option(name: str, shape: Shape, default: Any) -> Option:
    # Only a choice whose own word would say too little has a label.
    worded = shape.notes.get("labels", {})
    return Option(
        name=name,
        label=shape.notes.get("title", sentence(name.replace("_", " "))),
        help=shape.notes.get("description", ""),
        default=default,
        choices=shape.choices,
        choice_labels={each: worded.get(each, sentence(each)) for each in shape.choices},
        switch=shape.kind == "switch",
        house_rule=shape.kind not in ("switch", "choice"),
    )


def write_value(value: object) -> str:
    """Return a value as `read_value` reads it."""
    if isinstance(value, dict):
        return "{ " + ", ".join(f"{k} = {write_value(v)}" for k, v in value.items()) + " }"
    if isinstance(value, list | tuple):
        return "[" + ", ".join(map(write_value, value)) + "]"
    return str(value).lower() if isinstance(value, bool) else str(value)


def read_value(text: str) -> object:
    """Read a TOML value, a list without its brackets, or else a bare word."""
    text = " ".join(text.split())
    if text.count("[") + text.count("{") + text.count(".") <= NESTING:
        for spelling in (text, f"[{text}]") if "," in text else (text,):
            try:
                return tomllib.loads(f"value = {spelling}")["value"]
            except ValueError:
                continue
    return text


def read_settings(options_type: type, settings: Iterable[str] | None) -> dict[str, Any]:
    """Return `key=value` settings as nested data. `a.b=1` sets one key of the table `a`."""
    data: dict[str, Any] = {}
    for setting in settings or ():
        key, equals, value = setting.partition("=")
        if not equals or not key.strip():
            raise BadInput(f"{quoted(setting)} is not a setting", "Write it as key=value")
        table, dot, inner = fold(key).partition(".")
        if table in file_options(options_type) and not dot:
            data[table] = value  # A file's name, whatever it looks like.
        elif not dot:
            data[table] = read_value(value)
        elif isinstance(data.get(table), dict):
            data[table][inner] = read_value(value)
        else:
            data[table] = {inner: read_value(value)}
    return data
