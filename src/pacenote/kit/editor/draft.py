"""A course's text, whatever is wrong with the course, and the changes that can be made to it."""

import re
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from copy import deepcopy
from itertools import takewhile
from typing import Any

import msgspec
import tomlrt

from pacenote.core.errors import BadInput, Keys
from pacenote.core.limits import COURSE_BYTES
from pacenote.files.disk import check_size
from pacenote.files.lines import TOKEN, line_of
from pacenote.files.text import decode, parse_toml
from pacenote.files.toml_writer import laid_out, nests, plain, section
from pacenote.kit.editor import shifts
from pacenote.kit.editor.keys import spelled, value_at

GONE = "that part of the course is not there", "Pick it again, or mend it under Source"

_FOOTNOTES = re.compile(r"(?m)^[^#\n].*\n(?:#.*\n)++(?=\n(?:#.*\n|\n)*+\[+[A-Za-z]|\n*\Z)")
_ANCHOR = "pacenote-anchor = 0\n"
"""tomlrt gives a section's last comments to the next. This key holds them during a change."""


class Draft:
    """It is TOML, but perhaps no course. Keys match in any letter case.

    A change keeps the comments and the layout, or raises `BadInput` and changes nothing.
    """

    def __init__(self, text: str) -> None:
        data = text.encode(errors="replace")
        check_size(len(data), COURSE_BYTES)
        self.text = decode(data)
        self.data = parse_toml(self.text)
        self.shifts: list[shifts.Shift] = []

    def get(self, keys: Keys) -> Any:
        """Return the value as the file has it, right or wrong, or None."""
        return deepcopy(value_at(self.data, keys))

    def count(self, keys: Keys) -> int:
        found = value_at(self.data, keys)
        return len(found) if isinstance(found, list) else 0

    def put(self, keys: Keys, value: Any) -> None:
        """Set plain data or a struct, making any table that should hold it. None removes it."""
        value, old = plain(msgspec.to_builtins(value)), self.get(keys)
        if value is None:
            self.remove(keys)
        elif not keys or (old is None and isinstance(keys[-1], int)):
            raise BadInput(*GONE)
        elif isinstance(old, dict) and isinstance(value, dict):
            # Key by key, so that the comments among them stay.
            for key in dict.fromkeys(key for key in old if key not in value) | value:
                self.put((*keys, key), value.get(key))
        elif old is None and not isinstance(self.get(keys[:-1]), dict):
            self.put(keys[:-1], {keys[-1]: value})
        elif old != value or isinstance(old, bool) != isinstance(value, bool):
            with self._changing() as document:
                _assign(*_slot(document, keys), value)
            if isinstance(old, list) and len(old) != self.count(keys):
                self.shifts += shifts.between(old, value, keys)

    def insert(self, keys: Keys, value: Any) -> None:
        """Add an entry at the position that the keys end with, making the list if need be."""
        value, index = plain(msgspec.to_builtins(value)), keys[-1] if keys else None
        if value is None or not isinstance(index, int) or not 0 <= index <= self.count(keys[:-1]):
            raise BadInput(*GONE)
        if length := self.count(keys[:-1]):
            with self._changing() as document:
                entries = value_at(document, keys[:-1])
                is_section = isinstance(entries, tomlrt.AoT) and isinstance(value, dict)
                entries.insert(index, section(value) if is_section else value)
            self.shifts.append(shifts.spliced(keys[:-1], length, index, 0, 1))
        elif self.get(keys[:-1]) in (None, []):
            self.put(keys[:-1], [value])
        else:
            raise BadInput("this is not a list in the file", "Mend it under Source")

    def remove(self, keys: Keys, with_comments: bool = False) -> None:
        """Remove a value. The comments over it always stay, as they may head what follows too."""
        if not keys or (old := self.get(keys)) is None:
            return
        line = line_of(self.text, keys) if with_comments else None
        if isinstance(index := keys[-1], int):
            moves = [shifts.spliced(keys[:-1], self.count(keys[:-1]), index, 1, 0)]
            if index and line == line_of(self.text, (*keys[:-1], index - 1)):
                line = None  # The comment on a line that it shares may be about the others.
        else:
            moves = list(shifts.between(old, None, keys))
        with self._changing(drop_comments_from=line) as document:
            holder, key = _slot(document, keys)
            if isinstance(holder, tomlrt.AoT) and len(holder) == 1:
                holder, key = _slot(document, keys[:-1])  # Or an empty list would be left.
            del holder[key]
        self.shifts += moves

    def move(self, keys: Keys, to: int) -> None:
        """Move an entry of a list, with its comments, to another position."""
        index, length = keys[-1] if keys else None, self.count(keys[:-1])
        if not isinstance(index, int) or index not in range(length) or to not in range(length):
            raise BadInput(*GONE)
        shift = shifts.moved(keys[:-1], length, index, to)
        positions = iter(shift.order)
        with self._changing() as document:
            value_at(document, keys[:-1]).sort(key=lambda _: next(positions))
        self.shifts.append(shift)

    def transfer(self, origin: Keys, keys: Keys) -> None:
        """Put one key's value in the place of another's, with its comments and its layout."""
        moves = list(shifts.between(self.get(origin), None, origin))
        with self._changing() as document:
            (giver, old), (taker, new) = _slot(document, origin), _slot(document, keys)
            taker[new] = giver[old]
            del giver[old]
        self.shifts += moves

    @contextmanager
    def _changing(self, drop_comments_from: int | None = None) -> Iterator[tomlrt.Document]:
        before = self.text.removesuffix("\n") + "\n"
        try:
            yield (document := tomlrt.loads(_FOOTNOTES.sub(rf"\g<0>{_ANCHOR}", before)))
        except (tomlrt.TOMLError, TypeError, ValueError):
            problem = "that change does not fit the way that this part of the file is written"
            raise BadInput(problem, "Make it under Source") from None
        text = _keep_comments(before, document.render().replace(_ANCHOR, ""), drop_comments_from)
        check_size(len(text.encode(errors="replace")), COURSE_BYTES)
        self.text, self.data = text, parse_toml(text)


def _slot(document: tomlrt.Document, keys: Keys) -> tuple[Any, Any]:
    """Return the table or the list that holds a value, and its key as the file spells it."""
    holder = value_at(document, keys[:-1])
    return holder, spelled(holder, keys[-1]) or keys[-1]


def _assign(holder: Any, key: Any, value: Any) -> None:
    old = value_at(holder, (key,))
    if isinstance(old, tomlrt.Array) and isinstance(value, list) and len(old) == len(value):
        # Entry by entry, so that each keeps its comment.
        old[:] = [entry if entry == new else new for entry, new in zip(old, value, strict=True)]
        return
    holder[key] = value if isinstance(holder, list) else laid_out(value)
    if old is None and not nests(value):
        # A new key goes where a reader looks for it: above the long lists.
        others = [name for name in holder if name != key and not holder.has_header(name)]
        short = list(takewhile(lambda name: not nests(holder[name]), others))
        if short != others:
            holder.sort(key=lambda name: (name not in short, name != key))
            if holder.leading_block.get(key) == (None,):  # It was set off like a long list.
                del holder.leading_block[key]


def _keep_comments(before: str, after: str, drop_from_line: int | None) -> str:
    """Return `after`, with the comments that it has lost put back where the change begins."""
    start = 0
    for old, new in zip(TOKEN.finditer(before), TOKEN.finditer(after), strict=False):
        if old[0] != new[0] or old.start() != new.start():
            break
        start = old.end() if old[0] == "\n" else start
    wanted = "\n".join(before.split("\n")[: drop_from_line - 1]) if drop_from_line else before
    lost = (_comments(before[start:]) - _comments(after[start:])) & _comments(wanted[start:])
    rest = after[start:]
    indent = rest.removesuffix(rest.lstrip(" \t"))
    return after[:start] + "".join(f"{indent}{words}\n" for words in lost.elements()) + rest


def _comments(text: str) -> Counter[str]:
    return Counter(token.rstrip() for token in TOKEN.findall(text) if token[0] == "#")
