"""The line on which a TOML or JSON file gives a value. Neither parser keeps it."""

import re
from collections.abc import Iterator
from contextlib import contextmanager

from pacenote.core.errors import BadInput, Keys
from pacenote.core.language import tr
from pacenote.core.limits import COURSE_BYTES
from pacenote.core.schema import fold

TOKEN = re.compile(
    r'''"""(?:\\.|[^\\])*?(?:"{3,5}|\\?\Z)|"(?:\\.|[^"\\\n])*+"?'''
    r"""|'''.*?(?:'{3,5}|\Z)|'[^'\n]*+'?"""
    r"""|\#[^\n]*|[][{},=:.\n]|[^][{},=:.\s"'\#]+""",
    re.DOTALL,
)
"""It matches a string, comment, mark or word. Strings may be open, so nothing backtracks."""


@contextmanager
def numbering_lines(text: str) -> Iterator[None]:
    """Add the line's number to bad input that is found in the data parsed from `text`."""
    try:
        yield
    except BadInput as error:
        line = line_of(text, error.keys)
        raise error.inside(tr("line {line}", line=line) if line else "") from None


def line_of(text: str, keys: Keys) -> int | None:
    """Return the line of the value at `keys`, or of the nearest thing that holds it."""
    wanted = tuple(fold(key) if isinstance(key, str) else key for key in keys)
    # Giving up on a huge file keeps its refusal quick. The place still names the value.
    searched = text[: 2 * COURSE_BYTES]
    depth, offset = 0, None
    for found, start in _values(searched):
        if len(found) > depth and found[: depth + 1] == wanted[: depth + 1]:
            while depth < min(len(found), len(wanted)) and found[depth] == wanted[depth]:
                depth += 1
            offset = start
        if depth == len(wanted):
            break
    if offset is None or (depth < len(wanted) and searched != text):
        return None
    return text.count("\n", 0, offset) + 1


def _values(text: str) -> Iterator[tuple[Keys, int]]:
    """Yield the keys and the offset of everything in a file that is known to parse."""
    sections: dict[Keys, int] = {}
    table: Keys = ()
    here: Keys = ()
    nests: list[Keys] = []  # Each open bracket's keys, then a list's position or a table's "".
    words: list[str] = []
    expect = "key"
    for token in TOKEN.finditer(text):
        word = token[0]
        if word[0] == "#" or word == "." or (word == "\n" and nests):
            continue
        if word == "\n":
            if expect in ("[", "[["):
                table = _section(words, sections, listed=expect == "[[")
                yield table, token.start()
            expect, words = "key", []
        elif expect == "key" and word == "[":
            expect = "["
        elif expect in ("[", "[["):
            if word == "[":
                expect = "[["
            elif word != "]":
                words.append(fold(word.strip("\"'")))
        elif word in ("]", "}"):
            nests.pop()
            expect = "comma"
        elif word == ",":
            *holder, last = nests[-1]
            if isinstance(last, int):
                here = nests[-1] = (*holder, last + 1)
            expect = "value" if isinstance(last, int) else "key"
        elif expect == "key" and word in ("=", ":"):
            here, words, expect = (*(nests[-1][:-1] if nests else table), *words), [], "value"
        elif expect == "key" and word != "{":
            words.append(fold(word.strip("\"'")))
        elif expect != "comma":
            yield here, token.start()
            expect = {"[": "value", "{": "key"}.get(word, "comma")
            if word in ("[", "{"):
                here = (*here, 0 if word == "[" else "")
                nests.append(here)


def _section(words: list[str], sections: dict[Keys, int], listed: bool) -> Keys:
    """Return the keys of the table that a `[heading]` opens, or that a `[[heading]]` adds."""
    keys: Keys = ()
    for number, word in enumerate(words, 1):
        keys += (word,)
        if listed and number == len(words):
            sections[keys] = sections.get(keys, -1) + 1
        if keys in sections:
            keys += (sections[keys],)
    return keys
