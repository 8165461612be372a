"""A rules pack as its file gives it: whatever the file leaves out is the standard pack's."""

from collections.abc import Iterator, Mapping
from typing import Any

import msgspec

from pacenote.core.errors import BadInput, Keys, quoted
from pacenote.core.game import file_body, meant_as
from pacenote.core.language import (
    tr,
)
from pacenote.core.schema import convert, fold
from pacenote.games.cirque.course import Circuit
from pacenote.games.cirque.pack import Pack
from pacenote.games.cirque.pack_check import checked
from pacenote.games.cirque.packs import standard_pack

PACK_FORMAT = 1


def read_pack(data: Mapping[str, object]) -> Pack:
    """Return the whole pack that a file's keys describe. Tables may be partial, but not lists."""
    named, body = file_body(data, PACK_FORMAT, "rules pack")
    if fold(named) != "cirque":
        cure = tr('Choose a rules pack for Le Grand Cirque, which says game = "cirque"')
        raise BadInput(tr("this file is for {game}", game=quoted(named)), cure, "game", ("game",))
    if meant_as(body, Circuit, rather_than=Pack):
        cure = tr("Choose a pack, such as the one that `pacenote cirque pack` writes")
        raise BadInput(tr("this is a course, not a rules pack"), cure)
    standard = msgspec.to_builtins(standard_pack())
    del standard["name"]
    try:
        return checked(convert(_laid_over(standard, body), Pack))
    except BadInput as error:
        if not (kept := _left_out(error.keys, standard, body)):
            raise
        cure = tr("The file leaves out {key}, so the standard one was read", key=quoted(kept))
        raise BadInput(error.problem, f"{error.cure}. {cure}", error.place, error.keys) from None


def _laid_over(standard: object, given: object) -> object:
    if not (isinstance(standard, dict) and isinstance(given, dict)):
        return given
    mentioned = set(map(fold, given))
    kept = {key: value for key, value in standard.items() if key not in mentioned}
    return {key: _laid_over(standard.get(fold(key)), value) for key, value in given.items()} | kept


def _left_out(keys: Keys, standard: Any, given: Any) -> str:
    """Return the part of the standard pack in which a fault lies, if the file leaves it out."""
    for depth, key in enumerate(keys, 1):
        if not (isinstance(standard, dict) and isinstance(given, dict) and key in standard):
            break
        own = {fold(name): value for name, value in given.items()}
        if key not in own:
            return ".".join(map(str, keys[:depth]))
        standard, given = standard[key], own[str(key)]
    return ""


def changes(pack: Pack) -> list[str]:
    """Return the keys in which a pack differs from the standard one, as in `steam.energy`."""
    return [key for key in _differences(standard_pack(), pack) if key != "name"]


def _differences(standard: msgspec.Struct, own: msgspec.Struct) -> Iterator[str]:
    for key in standard.__struct_fields__:
        old, new = getattr(standard, key), getattr(own, key)
        if isinstance(old, msgspec.Struct) and isinstance(new, msgspec.Struct):
            yield from (f"{key}.{inner}" for inner in _differences(old, new))
        elif old != new:
            yield key
