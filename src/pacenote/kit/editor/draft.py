"""A course's text, whatever is wrong with the course, and the changes that can be made to it."""

import json
from collections.abc import Callable
from copy import deepcopy
from typing import TYPE_CHECKING, Any

from pacenote.core.errors import BadInput, Keys
from pacenote.core.limits import COURSE_BYTES
from pacenote.files.disk import check_size
from pacenote.files.text import decode, parse_toml
from pacenote.kit.editor import comments, shifts
from pacenote.kit.editor.keys import spelled, value_at

if TYPE_CHECKING:
    from pacenote.kit.editor.source import Source

_GONE = "that part of the course is not there", "Pick it again, or mend it under Source"


class Draft:
    """It is TOML, but perhaps no course. Keys match in any letter case, and values are plain."""

    def __init__(self, text: str) -> None:
        data = text.encode(errors="replace")
        check_size(len(data), COURSE_BYTES)
        self.text = decode(data)
        self.data = parse_toml(self.text)
        self.shifts: list[shifts.Shift] = []

    def get(self, keys: Keys) -> Any:
        """As the file has it, right or wrong, or None."""
        return deepcopy(value_at(self.data, keys))

    def count(self, keys: Keys) -> int:
        found = value_at(self.data, keys)
        return len(found) if isinstance(found, list) else 0

    def put(self, keys: Keys, value: Any) -> None:
        """Set a value, making any table that should hold it. None removes it."""
        value, old = _plain(value), self.get(keys)
        if value is None:
            return self.remove(keys)
        if not keys:
            raise BadInput(*_GONE)
        if isinstance(old, dict) and isinstance(value, dict):
            # Key by key, so that the comments among them stay.
            for key in [key for key in old if key not in value]:
                self.remove((*keys, key))
            for key, each in value.items():
                self.put((*keys, key), each)
        elif old is None and isinstance(keys[-1], int):
            raise BadInput(*_GONE)
        elif old is None and not isinstance(self.get(keys[:-1]), dict):
            self.put(keys[:-1], {keys[-1]: value})
        elif old != value or isinstance(old, bool) != isinstance(value, bool):
            found, data, holder = self._find(keys)
            holder[found[-1]] = value
            self._change(lambda source: source.put(found, value), data)
            if isinstance(old, list) and len(old) != self.count(keys):
                self.shifts += shifts.between(old, value, keys)
        return None

    def insert(self, keys: Keys, value: Any) -> None:
        """Add an entry at the position that the keys end with, making the list if need be."""
        value, index = _plain(value), keys[-1] if keys else None
        if value is None or not isinstance(index, int) or not 0 <= index <= self.count(keys[:-1]):
            raise BadInput(*_GONE)
        if not self.count(keys[:-1]):
            if self.get(keys[:-1]) not in (None, []):
                raise BadInput("this is not a list in the file", "Mend it under Source")
            self.remove(keys[:-1])
            self.put(keys[:-1], [value])
            return
        found, data, holder = self._find(keys)
        self.shifts.append(shifts.spliced(keys[:-1], len(holder), index, 0, 1))
        holder.insert(index, value)
        self._change(lambda source: source.insert(found, value), data)

    def remove(self, keys: Keys) -> None:
        if keys and self.get(keys) is not None:
            found, data, holder = self._find(keys)
            if isinstance(index := keys[-1], int):
                self.shifts.append(shifts.spliced(keys[:-1], len(holder), index, 1, 0))
            else:
                self.shifts += shifts.between(holder[found[-1]], None, keys)
            del holder[found[-1]]
            self._change(lambda source: source.remove(found), data)

    def move(self, keys: Keys, to: int) -> None:
        """An entry of a list, with its comments, to another position."""
        index, positions = keys[-1] if keys else None, range(self.count(keys[:-1]))
        if not isinstance(index, int) or index not in positions or to not in positions:
            raise BadInput(*_GONE)
        if index != to:
            found, data, holder = self._find(keys)
            self.shifts.append(shifts.moved(keys[:-1], len(holder), index, to))
            holder.insert(to, holder.pop(index))
            self._change(lambda source: source.move(found, to), data)

    def transcribe(self, origin: Keys, keys: Keys) -> None:
        """Give a list the comments and the layout of an equal one."""
        if self.get(origin) == self.get(keys) is not None:
            (model, _, _), (found, data, _) = self._find(origin), self._find(keys)
            self._change(lambda source: source.transcribe(model, found), data)

    def restore_comments(self, before: str) -> None:
        """Those of an earlier text that the changes since have dropped."""
        if (text := comments.restored(before, self.text)) != self.text:
            self._change(lambda _: text, self.data)

    def _find(self, keys: Keys) -> tuple[Keys, dict[str, Any], Any]:
        """The keys as the file spells them, a copy of the data, and in it what holds the last."""
        found: list[str | int] = []
        for key in keys:
            there = spelled(value_at(self.data, tuple(found)), key)
            found.append(key if there is None else there)
        data = deepcopy(self.data)
        return tuple(found), data, value_at(data, tuple(found[:-1]))

    def _change(self, change: Callable[["Source"], str], wanted: dict[str, Any]) -> None:
        """TOML can be laid out in many ways, so the new text must prove that it is right."""
        from tomlkit.exceptions import TOMLKitError  # tomlkit is slow to import.

        from pacenote.kit.editor.source import Source

        try:
            text = change(Source(self.text))
            data = parse_toml(text)
        except (BadInput, TOMLKitError):
            text, data = "", {}
        if _meaning(data) != _meaning(wanted):
            problem = "that change does not fit the way that this part of the file is written"
            raise BadInput(problem, "Make it under Source")
        check_size(len(text.encode()), COURSE_BYTES)
        self.text, self.data = text, data


def _plain(value: Any) -> Any:
    """As it will be read back."""
    if isinstance(value, dict):
        return {key: _plain(each) for key, each in value.items() if each is not None}
    if isinstance(value, list | tuple):
        return [_plain(each) for each in value if each is not None]
    if isinstance(value, str):
        return value.encode(errors="replace").decode()
    return int(value) if isinstance(value, float) and value.is_integer() else value


def _meaning(data: dict[str, Any]) -> Any:
    """A list of `[[sections]]` goes with its last entry, so an empty list counts as none."""
    return json.loads(
        json.dumps(data, default=str),
        parse_constant=str,
        object_pairs_hook=lambda pairs: {key: value for key, value in pairs if value != []},
    )
