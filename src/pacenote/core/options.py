"""A game's options as people type them, and as a form shows them."""

import tomllib
from collections.abc import Iterable, Mapping
from typing import Any

import msgspec
from msgspec import Struct

from pacenote.core.errors import BadInput, quoted
from pacenote.core.limits import NESTING
from pacenote.core.schema import fold
from pacenote.core.shape import Shape, shape_of
from pacenote.core.wording import sentence

PACK = "pack"
"""The option that holds a game's rules pack, which comes from a file and is never typed."""


class Option(Struct, frozen=True):
    name: str
    label: str
    help: str
    default: Any
    choices: tuple[str, ...]
    choice_labels: Mapping[str, str]
    switch: bool
    house_rule: bool
    """A figure that few tables change, which a form tucks away."""


def list_options(options_type: type) -> tuple[Option, ...]:
    defaults, fields = msgspec.to_builtins(options_type()), shape_of(options_type).fields
    return tuple(_option(name, fields[name], defaults[name]) for name in fields if name != PACK)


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
    """A value as `read_value` reads it."""
    if isinstance(value, dict):
        return "{ " + ", ".join(f"{k} = {write_value(v)}" for k, v in value.items()) + " }"
    if isinstance(value, list | tuple):
        return "[" + ", ".join(map(write_value, value)) + "]"
    return str(value).lower() if isinstance(value, bool) else str(value)


def read_value(text: str) -> object:
    """A TOML value, a list without its brackets, or else a bare word."""
    text = " ".join(text.split())
    if text.count("[") + text.count("{") + text.count(".") <= NESTING:
        for spelling in (text, f"[{text}]") if "," in text else (text,):
            try:
                return tomllib.loads(f"value = {spelling}")["value"]
            except ValueError:
                continue
    return text


def read_settings(settings: Iterable[str]) -> dict[str, Any]:
    """`key=value` settings as nested data. `a.b=1` sets one key of the table `a`."""
    data: dict[str, Any] = {}
    for setting in settings:
        key, equals, value = setting.partition("=")
        if not equals or not key.strip():
            raise BadInput(f"{quoted(setting)} is not a setting", "Write it as key=value")
        table, dot, inner = fold(key).partition(".")
        if table == PACK and not dot:
            data[table] = value  # A file's name, whatever it looks like.
        elif not dot:
            data[table] = read_value(value)
        elif isinstance(data.get(table), dict):
            data[table][inner] = read_value(value)
        else:
            data[table] = {inner: read_value(value)}
    return data
