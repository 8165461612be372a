"""The changes that every game's editor has."""

import msgspec

from pacenote.core.errors import BadInput, Keys, quoted
from pacenote.core.game import C
from pacenote.core.schema import convert
from pacenote.kit.editor.interface import Edit, EditorUI
from pacenote.kit.editor.keys import write_keys
from pacenote.kit.editor.state import EditorState, understood


def apply(editor: EditorUI[C], editing: EditorState[C], edit: Edit) -> Keys:
    """Change `editing.draft`, and return what is then picked."""
    if (verb := _SHARED.get(edit.do) or editor.verbs.get(edit.do)) is None:
        raise BadInput(f"this editor cannot {quoted(edit.do)}", "Reload the page")
    picked = verb(editing, edit)
    editor.tidy(editing.draft, edit)
    return picked


def _set(editing: EditorState, edit: Edit) -> Keys:
    """What cannot be used is written as it was typed, and so shown with its fault."""
    draft, keys, shape = editing.draft, edit.keys, editing.shape(write_keys(edit.keys))
    value = understood(edit.value, shape)
    if isinstance(value, str) and shape.kind in ("whole", "measure"):
        value = _as_number(value)
    # A file says `snow = true`, but has no need to say `snow = false`.
    silent = value in ("", None) or (isinstance(value, bool) and value is shape.default)
    if silent and not shape.required:
        draft.remove(keys)
    elif isinstance(keys[-1], int) and draft.get(keys[:-1]) is None:
        usual = editing.usual(keys[:-1]) or ()
        draft.put(keys[:-1], [value if n == keys[-1] else each for n, each in enumerate(usual)])
    else:
        draft.put(keys, value)
    return editing.picked


def _as_number(text: str) -> int | float | str:
    try:
        return msgspec.json.decode(text, type=int | float)
    except msgspec.DecodeError:
        return text.strip()


def _insert(editing: EditorState, edit: Edit) -> Keys:
    return editing.insert(edit.keys, edit.value)


def _copy(editing: EditorState, edit: Edit) -> Keys:
    return editing.insert((*edit.keys[:-1], _position(edit) + 1), editing.draft.get(edit.keys))


def _remove(editing: EditorState, edit: Edit) -> Keys:
    position = _position(edit)
    editing.draft.remove(edit.keys, with_comments=True)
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
