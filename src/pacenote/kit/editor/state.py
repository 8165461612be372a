"""A draft as a game's editor sees it: what can be drawn, what is wrong, and what is picked."""

import json
from dataclasses import dataclass
from typing import Any, Generic

import msgspec
from msgspec import Struct

from pacenote.core.errors import BadInput, Keys
from pacenote.core.game import C, Course
from pacenote.core.schema import read
from pacenote.core.shape import Shape, shape_of
from pacenote.kit.editor.draft import Draft
from pacenote.kit.editor.keys import read_keys, within, write_keys


class Fault(Struct, frozen=True):
    keys: Keys
    place: str
    words: str
    line: int | None


@dataclass(frozen=True)
class EditorState(Generic[C]):
    """Templates name a value by its path, such as `stages.0.road.3`, and Python by its keys."""

    draft: Draft
    layout: C
    """This has stand-ins for what the schema refuses, and the game has not checked it."""
    course: Course[C] | None
    """This is None if there is a fault, or something is being dragged."""
    faults: tuple[Fault, ...]
    picked: Keys

    def index(self, *holder: str | int) -> int | None:
        """Return the position of this list's entry that is picked, or that holds what is."""
        rest = self.picked[len(holder) :] if within(self.picked, holder) else ()
        return rest[0] if rest and isinstance(rest[0], int) else None

    def is_picked(self, path: str) -> bool:
        return within(self.picked, read_keys(path))

    def faults_in(self, path: str) -> list[Fault]:
        return [fault for fault in self.faults if within(fault.keys, read_keys(path))]

    def shape(self, path: str) -> Shape:
        """Return what the schema wants there, or raise `BadInput` if it has no such place."""
        if not path or (shape := shape_of(type(self.layout)).at(read_keys(path))) is None:
            raise BadInput("a course has no such value", "Reload the page")
        return shape

    def count(self, path: str) -> int:
        return self.draft.count(read_keys(path))

    def has_room(self, path: str) -> bool:
        """Return whether a list may have another entry."""
        return (most := self.shape(path).most) is None or self.count(path) < most

    def can_spare(self, path: str) -> bool:
        return self.count(path) > (self.shape(path).least or 0)

    def usual(self, keys: Keys) -> Any:
        """Return the value that holds where the file gives none, or None."""
        if isinstance(index := keys[-1], int):
            return next(iter((self.usual(keys[:-1]) or ())[index:]), None)
        return self.shape(write_keys(keys)).default

    def value(self, path: str) -> Any:
        """Return what a control shows: the file's value, right or wrong, or else the usual one."""
        written = self.draft.get(keys := read_keys(path))
        value = self.usual(keys) if written is None else understood(written, self.shape(path))
        return f"{value:g}" if isinstance(value, float) else "" if value is None else value

    def insert(self, keys: Keys, value: Any) -> Keys:
        """Add an entry at these keys, and return them. Raise `BadInput` if its list is full."""
        if not self.has_room(path := write_keys(keys[:-1])):
            problem = f"there are {self.count(path):,} already, which is the most"
            raise BadInput(problem, "Remove one first")
        self.draft.insert(keys, value)
        return keys

    def append(self, keys: Keys, value: Any) -> Keys:
        """Do as `insert` does, at the end of the list that has these keys."""
        return self.insert((*keys, self.draft.count(keys)), value)

    @staticmethod
    def asks(do: str, path: str, value: Any) -> str:
        """Return a `data-edit`. Jinja's own JSON would sort the keys of a new table."""
        return json.dumps({"do": do, "keys": path, "value": value})


def understood(value: Any, shape: Shape) -> Any:
    """Return a value as the schema reads it, or as it is if the schema refuses it."""
    try:
        return msgspec.to_builtins(read(value, shape))
    except BadInput:
        return value
