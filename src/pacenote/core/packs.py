"""A rules pack as its file gives it: whatever the file leaves out is the standard pack's."""

from collections.abc import Iterator, Mapping
from typing import Any

import msgspec

from pacenote.core.errors import BadInput, Keys, quoted
from pacenote.core.game import BaseGame, file_body, meant_as
from pacenote.core.schema import convert, fold

PACK_FORMAT = 1


def read_pack(data: Mapping[str, object], game: BaseGame) -> Any:
    """The whole pack that a file's keys describe. Tables may be partial, and lists may not."""
    assert game.packs is not None
    named, body = file_body(data, PACK_FORMAT, "rules pack")
    if fold(named) != game.name:
        cure = f'Choose a rules pack for {game.title}, which says game = "{game.name}"'
        raise BadInput(f"this file is for {quoted(named)}", cure, "game", ("game",))
    if meant_as(body, game.course_type, rather_than=game.packs.kind):
        cure = f"Choose a pack, such as the one that `pacenote {game.name} pack` writes"
        raise BadInput("this is a course, not a rules pack", cure)
    standard = msgspec.to_builtins(game.packs.standard())
    del standard["name"]
    try:
        return game.packs.check(convert(_laid_over(standard, body), game.packs.kind))
    except BadInput as error:
        if not (kept := _left_out(error.keys, standard, body)):
            raise
        cure = f"{error.cure}. The file leaves out {quoted(kept)}, so the standard one was read"
        raise BadInput(error.problem, cure, error.place, error.keys) from None


def _laid_over(standard: object, given: object) -> object:
    if not (isinstance(standard, dict) and isinstance(given, dict)):
        return given
    mentioned = set(map(fold, given))
    kept = {key: value for key, value in standard.items() if key not in mentioned}
    return {key: _laid_over(standard.get(fold(key)), value) for key, value in given.items()} | kept


def _left_out(keys: Keys, standard: Any, given: Any) -> str:
    """The part of the standard pack in which a fault lies, if the file does not give that part."""
    for depth, key in enumerate(keys, 1):
        if not (isinstance(standard, dict) and isinstance(given, dict) and key in standard):
            break
        own = {fold(name): value for name, value in given.items()}
        if key not in own:
            return ".".join(map(str, keys[:depth]))
        standard, given = standard[key], own[str(key)]
    return ""


def changes(game: BaseGame, pack: Any) -> list[str]:
    """The keys in which a pack differs from the standard one, as in `steam.energy`."""
    assert game.packs is not None
    return [key for key in _differences(game.packs.standard(), pack) if key != "name"]


def _differences(standard: msgspec.Struct, own: msgspec.Struct) -> Iterator[str]:
    for key in standard.__struct_fields__:
        old, new = getattr(standard, key), getattr(own, key)
        if isinstance(old, msgspec.Struct) and isinstance(new, msgspec.Struct):
            yield from (f"{key}.{inner}" for inner in _differences(old, new))
        elif old != new:
            yield key
