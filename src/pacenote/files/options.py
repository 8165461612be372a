"""Options whose values come from files and uploads."""

from collections.abc import Mapping
from os import PathLike
from pathlib import Path
from typing import Any

import msgspec

from pacenote.core.errors import BadInput, at, quoted
from pacenote.core.game import BaseGame
from pacenote.core.limits import COURSE_BYTES
from pacenote.core.names import printable
from pacenote.core.options import FromFile, file_options
from pacenote.core.schema import fold
from pacenote.files.disk import read_bytes
from pacenote.files.text import toml_file


def parse_option(option: FromFile, data: bytes) -> Any:
    """Return the value that a file holds, as the plain data that `Game.options` takes."""
    with toml_file(data, option.what) as keys:
        return msgspec.to_builtins(option.read(keys))


def load_options(game: BaseGame, settings: Mapping[str, object]) -> Any:
    """Return the options, with each that is `FromFile` read from the path that it is set to.

    Only for the command line and the library: a form or a record must never have a path read.
    """
    settings, from_files = dict(settings), file_options(game.options_type)
    for key, value in settings.items():
        if option := from_files.get(name := fold(str(key))):
            path = _path(name, option, value)
            with at(printable(str(path))):
                settings[key] = parse_option(option, read_bytes(path, COURSE_BYTES))
    return game.options(settings)


def overlaid(shared: Mapping[str, object], own: Mapping[str, object]) -> dict[str, object]:
    """Return settings with others laid over them. Tables are merged, and not replaced."""
    merged = dict(shared)
    for key, value in own.items():
        under = merged.get(key)
        if isinstance(under, Mapping) and isinstance(value, Mapping):
            value = {**under, **value}
        merged[key] = value
    return merged


def _path(name: str, option: FromFile, value: object) -> Path:
    if not value or not isinstance(value, str | PathLike):
        cure = f"Put the changes in {option.what}, and name it, as in {name}=mine.toml"
        raise BadInput(f"{quoted(value)} is not a file's name", cure, f"options, {name}")
    return Path(value).expanduser() if str(value).startswith("~/") else Path(value)
