"""A draft as a game's editor sees it: what can be drawn, what is wrong, and what is picked."""

import json
from dataclasses import dataclass
from typing import Any, Literal

import msgspec
from msgspec import Struct, inspect

from pacenote.core.errors import BadInput, Keys
from pacenote.core.game import BaseGame, Course
from pacenote.core.schema import bare, convert_part
from pacenote.kit.editor.draft import Draft
from pacenote.kit.editor.keys import field_at, read_keys, value_at, within, write_keys


class Fault(Struct, frozen=True):
    keys: Keys
    place: str
    words: str
    line: int | None


class Field(Struct, frozen=True):
    """What a control needs, to show one value as the file has it."""

    kind: Literal["text", "whole", "measure", "switch", "choice"]
    value: Any
    optional: bool
    choices: tuple[str, ...] = ()
    least: float | None = None
    most: float | None = None


@dataclass(frozen=True)
class EditorState:
    """Templates name a value by its path, such as `stages.0.road.3`, and Python by its keys."""

    game: BaseGame
    draft: Draft
    layout: Any
    """The game's own struct, with stand-ins for what the schema refuses. It is not checked."""
    course: Course | None
    """Only if there is no fault, and nothing is being dragged."""
    faults: tuple[Fault, ...]
    picked: Keys

    def index(self, *holder: str | int) -> int | None:
        """The entry of this list that is picked, or that holds what is."""
        rest = self.picked[len(holder) :] if within(self.picked, holder) else ()
        return rest[0] if rest and isinstance(rest[0], int) else None

    def is_picked(self, path: str) -> bool:
        return within(self.picked, read_keys(path))

    def faults_in(self, path: str) -> list[Fault]:
        return [fault for fault in self.faults if within(fault.keys, read_keys(path))]

    def has_room(self, path: str) -> bool:
        """Whether a list may have another entry."""
        most = getattr(self._shape(path), "max_length", None)
        return most is None or self.draft.count(read_keys(path)) < most

    def can_spare(self, path: str) -> bool:
        least = getattr(self._shape(path), "min_length", None)
        return self.draft.count(read_keys(path)) > (least or 0)

    def count(self, path: str) -> int:
        return self.draft.count(read_keys(path))

    def field(self, path: str) -> Field:
        kind, keys = self.game.course_type, read_keys(path)
        field = field_at(kind, keys)
        assert field is not None, path
        written, shape = value_at(self.draft.data, keys), bare(field.type)
        value = _default(kind, keys) if written is None else understood(written, field)
        value = f"{value:g}" if isinstance(value, float) else "" if value is None else value
        optional = field.default is None
        match shape:
            case inspect.BoolType():
                return Field("switch", value is True, optional)
            case inspect.LiteralType():
                return Field("choice", value, optional, tuple(map(str, shape.values)))
            case inspect.IntType():
                return Field("whole", value, optional, least=shape.ge, most=shape.le)
            case inspect.FloatType():
                return Field("measure", value, optional, least=shape.ge, most=shape.le)
        return Field("text", value, optional, most=getattr(shape, "max_length", None))

    @staticmethod
    def asks(do: str, path: str, value: Any) -> str:
        """For a `data-edit`. Jinja's own JSON would sort the keys of a new table."""
        return json.dumps({"do": do, "keys": path, "value": value})

    @property
    def path(self) -> str:
        return write_keys(self.picked)

    def _shape(self, path: str) -> inspect.Type | None:
        field = field_at(self.game.course_type, read_keys(path))
        return bare(field.type) if field else None


def understood(value: Any, field: inspect.Field) -> Any:
    """As the schema reads it. What it refuses is left as it is, to be shown with its fault."""
    try:
        return msgspec.to_builtins(convert_part(value, field.type))
    except BadInput:
        return value


def _default(kind: type, keys: Keys) -> Any:
    field = field_at(kind, keys)
    if field and field.default is not msgspec.NODEFAULT:
        return field.default
    if keys and isinstance(index := keys[-1], int):
        entries = _default(kind, keys[:-1])
        return entries[index] if entries and index < len(entries) else None
    return None


def insist_on_room(editing: EditorState, keys: Keys) -> None:
    if not editing.has_room(write_keys(keys)):
        problem = f"there are {editing.draft.count(keys):,} already, which is the most"
        raise BadInput(problem, "Remove one first")
