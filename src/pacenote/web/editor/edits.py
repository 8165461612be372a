"""The changes that every game's editor has."""

from typing import Any

import msgspec
from msgspec import inspect

from pacenote.core.errors import BadInput, Keys
from pacenote.core.schema import bare, convert
from pacenote.kit.editor.interface import Edit
from pacenote.kit.editor.keys import field_at
from pacenote.kit.editor.state import EditorState, insist_on_room, understood
from pacenote.kit.registry import find_game


def apply(editing: EditorState, edit: Edit) -> Keys:
    """Change `editing.draft`, and give what is then picked."""
    ui, before = find_game(editing.game.name).ui.editor, editing.draft.text
    picked = _SHARED.get(edit.do, ui.edit)(editing, edit)
    ui.tidy(editing.draft, edit)
    if edit.do != "remove":  # What is removed takes its own comments with it.
        editing.draft.restore_comments(before)
    return picked


def _set(editing: EditorState, edit: Edit) -> Keys:
    """What cannot be used is written as it was typed, and so shown with its fault."""
    kind, draft, keys = editing.game.course_type, editing.draft, edit.keys
    if not keys or (field := field_at(kind, keys)) is None:
        raise BadInput("a course has no such value", "Reload the page")
    value = understood(edit.value, field)
    if isinstance(value, str) and isinstance(bare(field.type), inspect.IntType | inspect.FloatType):
        value = _as_number(value)
    if not field.required and (value in ("", None) or _is_silent(value, field)):
        draft.remove(keys)
    elif isinstance(keys[-1], int) and draft.get(keys[:-1]) is None:
        holder = field_at(kind, keys[:-1])
        usual = holder.default if holder and isinstance(holder.default, tuple) else ()
        draft.put(keys[:-1], [value if n == keys[-1] else each for n, each in enumerate(usual)])
    else:
        draft.put(keys, value)
    return editing.picked


def _is_silent(value: Any, field: inspect.Field) -> bool:
    """A file says `snow = true`, but has no need to say `snow = false`."""
    return isinstance(value, bool) and value is field.default


def _as_number(text: str) -> int | float | str:
    try:
        return msgspec.json.decode(text, type=int | float)
    except msgspec.DecodeError:
        return text.strip()


def _insert(editing: EditorState, edit: Edit) -> Keys:
    insist_on_room(editing, edit.keys[:-1])
    editing.draft.insert(edit.keys, edit.value)
    return edit.keys


def _copy(editing: EditorState, edit: Edit) -> Keys:
    after = (*edit.keys[:-1], _position(edit) + 1)
    return _insert(editing, Edit("insert", after, editing.draft.get(edit.keys)))


def _remove(editing: EditorState, edit: Edit) -> Keys:
    position = _position(edit)
    editing.draft.remove(edit.keys)
    left = editing.draft.count(edit.keys[:-1])
    return (*edit.keys[:-1], min(position, left - 1)) if left else edit.keys[:-1]


def _move(editing: EditorState, edit: Edit) -> Keys:
    to = convert(edit.value, int)
    editing.draft.move(edit.keys, to)
    return (*edit.keys[:-1], to)


def _position(edit: Edit) -> int:
    if not edit.keys or not isinstance(edit.keys[-1], int):
        raise BadInput("that is not an entry of a list", "Reload the page")
    return edit.keys[-1]


_SHARED = {"set": _set, "insert": _insert, "copy": _copy, "remove": _remove, "move": _move}
