"""Rules packs from files and uploads."""

from collections.abc import Mapping
from os import PathLike
from pathlib import Path
from typing import Any

import msgspec

from pacenote.core.errors import BadInput, at, quoted
from pacenote.core.game import BaseGame
from pacenote.core.limits import COURSE_BYTES
from pacenote.core.names import printable
from pacenote.core.options import PACK
from pacenote.core.packs import read_pack
from pacenote.core.schema import fold
from pacenote.files.disk import read_bytes
from pacenote.files.text import toml_file


def parse_pack(game: BaseGame, data: bytes) -> Any:
    with toml_file(data, "a rules pack") as keys:
        return read_pack(keys, game)


def load_pack(game: BaseGame, path: Path) -> Any:
    with at(printable(str(path))):
        return parse_pack(game, read_bytes(path, COURSE_BYTES))


def load_options(game: BaseGame, settings: Mapping[str, object]) -> Any:
    """The options, with `pack` read from the file that it names.

    Only for the command line and the library: a form or a record must never have a path read.
    """
    settings = dict(settings)
    for key, value in settings.items():
        if game.packs and fold(str(key)) == PACK:
            settings[key] = msgspec.to_builtins(load_pack(game, _path(value)))
    return game.options(settings)


def _path(value: object) -> Path:
    if not value or not isinstance(value, str | PathLike):
        cure = f"Put the changes in a rules pack, and name it, as in {PACK}=mine.toml"
        raise BadInput(f"{quoted(value)} is not a file's name", cure, f"options, {PACK}")
    return Path(value).expanduser() if str(value).startswith("~/") else Path(value)
