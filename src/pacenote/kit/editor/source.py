"""Changes to a TOML file that leave the rest of it as it was written.

tomlkit finds and replaces values. It gives a comment to the entry above it, where a reader gives
it to the one below, so entries that have lines to themselves are added, moved and cut as lines.
"""

import re
from dataclasses import dataclass
from typing import Any

import tomlkit
from tomlkit.items import AoT, Array, InlineTable, Table

from pacenote.core.errors import Keys
from pacenote.files import toml_writer
from pacenote.files.lines import line_of
from pacenote.kit.editor import comments

_AFTER_AN_ENTRY = re.compile(r"(\s*,)?(\s*(?:#.*)?)")


@dataclass(frozen=True)
class _Block:
    """An entry's lines, from `first` up to `end`. The comments over it begin at `top`."""

    top: int
    first: int
    end: int


class Source:
    """For one change. Keys are spelled as the file has them, and lead somewhere."""

    def __init__(self, text: str) -> None:
        self._document = tomlkit.parse(text if text.endswith("\n") else text + "\n")
        self._text = self._document.as_string()
        self._lines = self._text.split("\n")

    def put(self, keys: Keys, value: Any) -> str:
        holder, key = self._item(keys[:-1]), keys[-1]
        if isinstance(holder, AoT) or isinstance(key, int) or key in holder:
            if isinstance(holder[key], AoT | Table):
                return self._put_section(keys, value)
            if _has_notes(holder[key]) and isinstance(value, list):
                return self._put_entries(keys, value)
            write = toml_writer.inline if isinstance(holder, Array) else toml_writer.spread
            return self._replace(keys, write(value))
        if isinstance(holder, InlineTable):
            written = _written(holder) | {key: toml_writer.spread(value)}
            return self._replace(keys[:-1], toml_writer.braced(written))
        if toml_writer.wants_sections(value):
            end = self._section(keys[:-1]).end if keys[:-1] else len(self._lines) - 1
            return self._splice(end, end, toml_writer.sections(_names(keys), value))
        if (line := self._after_short_pairs(keys[:-1])) is not None:
            return self._splice(line, line, toml_writer.pair(key, value))
        holder[key] = tomlkit.value(toml_writer.spread(value))
        return self._document.as_string()

    def insert(self, keys: Keys, value: Any) -> str:
        """Into a list that is not empty."""
        holder, index = self._item(keys[:-1]), int(keys[-1])
        last = index == len(holder)
        if (block := self._block((*keys[:-1], index - last))) is None:
            if last and _has_notes(holder):
                return self._rewrite(keys[:-1], [*holder.unwrap(), value])
            holder.insert(index, tomlkit.value(toml_writer.inline(value)))
            return self._document.as_string()
        if isinstance(holder, AoT):
            lines = toml_writer.section(_names(keys), value)
            lines = ["", *lines] if last else [*lines, ""]
        else:
            beside = self._lines[block.first]
            lines = [beside.removesuffix(beside.lstrip()) + toml_writer.inline(value) + ","]
        line = block.end if last else block.top
        return self._splice(line, line, lines)

    def remove(self, keys: Keys) -> str:
        """The comments over it stay, since they may head the entries after it too."""
        holder, key = self._item(keys[:-1]), keys[-1]
        if isinstance(holder, InlineTable):
            written = {name: text for name, text in _written(holder).items() if name != key}
            return self._replace(keys[:-1], toml_writer.braced(written))
        if isinstance(holder[key], AoT):
            text = self._text
            for index in reversed(range(len(holder[key]))):
                text = Source(text).remove((*keys, index))
            return text
        if (block := self._block(keys)) is None:
            del holder[key]
            # The comment on a line that it shared may be about the others.
            text = self._document.as_string()
            return comments.restored(self._text, text) if isinstance(holder, Array) else text
        gap = not isinstance(holder, Array) and not self._lines[block.first - 1].strip()
        return self._splice(block.first - gap, block.end, [])

    def move(self, keys: Keys, to: int) -> str:
        """Which is to exchange an entry with the run of those that it passes."""
        holder, index = self._item(keys[:-1]), int(keys[-1])
        ends = (index, index, index + 1, to) if index < to else (to, index - 1, index, index)
        blocks = [block for end in ends if (block := self._block((*keys[:-1], end)))]
        if len(blocks) < len(ends):
            # Each place is filled anew, since deleting one would take its comment too.
            entries = list(holder)
            entries.insert(to, entries.pop(index))
            for place in range(min(index, to), max(index, to) + 1):
                holder[place] = entries[place]
            return self._document.as_string()
        top, gap, second, end = blocks[0].top, blocks[1].end, blocks[2].top, blocks[3].end
        lines = self._lines
        return self._splice(top, end, lines[second:end] + lines[gap:second] + lines[top:gap])

    def transcribe(self, origin: Keys, keys: Keys) -> str:
        """Write a list as another is written, unless either is made of sections."""
        item = self._item(origin)
        if isinstance(item, Array) and isinstance(self._item(keys), Array):
            return self._replace(keys, item.as_string())
        return self._text

    def _item(self, keys: Keys) -> Any:
        item: Any = self._document
        for key in keys:
            item = item[key]
        return item

    def _replace(self, keys: Keys, written: str) -> str:
        self._item(keys[:-1])[keys[-1]] = tomlkit.value(written)
        return self._document.as_string()

    def _splice(self, begin: int, end: int, lines: list[str]) -> str:
        return "\n".join([*self._lines[:begin], *lines, *self._lines[end:]])

    def _put_entries(self, keys: Keys, values: list[Any]) -> str:
        """Each in the place of an old one, if they are as many, so that the comments stay put."""
        entries = self._item(keys)
        if len(entries) != len(values):
            return self._rewrite(keys, values)
        for index, value in enumerate(values):
            if entries[index] != value:
                entries[index] = tomlkit.value(toml_writer.inline(value))
        return self._document.as_string()

    def _rewrite(self, keys: Keys, values: list[Any]) -> str:
        """tomlkit may write an added entry inside a comment, so the comments go above the list."""
        return comments.restored(self._text, self._replace(keys, toml_writer.spread(values)))

    def _put_section(self, keys: Keys, value: Any) -> str:
        if isinstance(keys[-1], str):
            return Source(self.remove(keys)).put(keys, value)
        block = self._section(keys)
        return self._splice(block.first, block.end, toml_writer.section(_names(keys), value))

    def _line(self, keys: Keys) -> int:
        return (line_of(self._text, keys) or 1) - 1

    def _after_short_pairs(self, keys: Keys) -> int | None:
        """Where a reader looks for a table's new key: above its long lists."""
        holder = self._item(keys)
        if isinstance(holder, Table) and holder.is_super_table():
            return None
        short = [
            key for key, value in holder.unwrap().items() if not isinstance(value, list | dict)
        ]
        line = self._line((*keys, short[-1])) if short else None
        if line is None or not re.match(r"[^.=]*=(?!\s*(\"{3}|'{3}))", self._lines[line]):
            return None
        return line + 1

    def _block(self, keys: Keys) -> _Block | None:
        """None if it shares a line. A list's entry gets its comma, so that others may follow."""
        item = self._item(keys)
        if isinstance(item, Table) and not item.is_super_table():
            return self._section(keys)
        if not isinstance(item, InlineTable | Array) or not isinstance(keys[-1], int):
            return None
        first, written = self._line(keys), item.as_string()
        end = first + written.count("\n") + 1
        before, found, after = "\n".join(self._lines[first:end]).partition(written)
        if before.strip() or not found or not (rest := _AFTER_AN_ENTRY.fullmatch(after)):
            return None
        if not rest[1]:
            self._lines[end - 1] = f"{self._lines[end - 1].removesuffix(after)},{after}"
        return _Block(self._top(first), first, end)

    def _section(self, keys: Keys) -> _Block:
        first = self._line(keys)
        end = whole = first + 1 + self._item(keys).as_string().count("\n")
        while self._lines[end - 1].lstrip()[:1] in ("", "#"):
            end -= 1
        # A comment that follows at once is the section's own, unless it heads the next.
        own = end
        while own < whole and self._lines[own].strip():
            own += 1
        heads = own == whole and whole < len(self._lines) - 1
        return _Block(self._top(first), first, end if heads else own)

    def _top(self, line: int) -> int:
        while line and self._lines[line - 1].lstrip().startswith("#"):
            line -= 1
        return line


def _has_notes(item: Any) -> bool:
    return isinstance(item, Array) and "#" in item.as_string()


def _written(table: Any) -> dict[str, str]:
    return {key: table.item(key).as_string() for key in table}


def _names(keys: Keys) -> list[str]:
    return [key for key in keys if isinstance(key, str)]
