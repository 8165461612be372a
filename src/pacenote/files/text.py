"""Bytes into text and text into data, however an editor saved them."""

import json
import logging
import re
import tomllib
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from pacenote.core.errors import BadInput, quoted
from pacenote.core.language import tr, tr_later, translated
from pacenote.core.limits import COURSE_BYTES, NESTING
from pacenote.files.disk import check_size
from pacenote.files.lines import TOKEN, numbering_lines

logging.getLogger("bs4.dammit").disabled = True  # It would warn of what `decode` refuses.

_ONCE = tr_later("Give each key once")
_KEY = tr_later("Write key = value, and start a comment with #")
_TOML_CURES = {
    "Invalid value": tr_later(
        'Put text in "straight quotes", and write true and false in small letters'
    ),
    "Unclosed array": tr_later("Add the comma or the ] that is missing before this"),
    "Unclosed inline table": tr_later("Keep a {{ ... }} on one line, with commas between its keys"),
    "Invalid initial character for a key": tr_later(
        "Keep a {{ ... }} on one line, with no comma at its end"
    ),
    "Cannot overwrite": _ONCE,
    "Duplicate": _ONCE,
    "Cannot declare": tr_later("Head each entry of a list with [[double brackets]]"),
    "Expected '='": _KEY,
    "Invalid statement": _KEY,
    "Unescaped": tr_later("Write a backslash as \\\\"),
}


def decode(data: bytes) -> str:
    """Return the text of UTF-8, Windows-1252, or UTF-16 or UTF-32 with a byte-order mark."""
    from bs4 import UnicodeDammit  # It is slow to import.

    read = UnicodeDammit(data, user_encodings=["utf-8", "windows-1252"])
    text = read.unicode_markup or ""
    known = str(read.original_encoding).startswith(("utf-", "windows-1252"))
    if "\0" in text or (text and (read.contains_replacement_characters or not known)):
        raise BadInput(tr("this is not a whole text file"), tr("Save it as plain text, in UTF-8"))
    text = text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")
    # No-break spaces come with text that is pasted from a web page, and nobody can see them.
    text = text.replace("\xa0", " ")
    if not text.strip():
        raise BadInput(tr("the file is empty"), tr("Use one that was saved whole"))
    return text


def is_json(text: str) -> bool:
    """Return whether it opens as a JSON object does, which TOML never can."""
    return text.lstrip().startswith("{")


@contextmanager
def toml_file(data: bytes, what: str) -> Iterator[dict[str, Any]]:
    """Yield the keys of a course's or an option's file. Bad input found in them gets its line."""
    check_size(len(data), COURSE_BYTES)
    text = decode(data)
    if is_json(text):
        raise BadInput(
            tr("this is JSON, as a race's record is"),
            tr("Choose {what}, a .toml file", what=translated(what)),
        )
    keys = parse_toml(text)
    with numbering_lines(text):
        yield keys


def parse_toml(text: str) -> dict[str, Any]:
    _check_toml_nesting(text)
    try:
        data = tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        raise _not_toml(text, str(error)) from None
    except ValueError:
        raise _huge_number(text) from None
    _check_depth(data)
    return data


def _check_toml_nesting(text: str) -> None:
    """This precedes parsing, as tomllib's time grows with the square of a dotted key's length."""
    brackets = dots = heading = 0
    in_value = False
    for token in TOKEN.finditer(text):
        word = token[0]
        brackets += (word in ("[", "{")) - (word in ("]", "}"))
        dots = 0 if word in (",", "=", "\n") else dots + (word == ".")
        in_value = word == "=" or (in_value and (word != "\n" or brackets > 0))
        if word in ("[", "]") and not in_value:
            heading, dots = max(heading, dots) if word == "]" else 0, 0
        if heading + brackets + dots > NESTING:
            raise _too_deep(_line_at(text, token.start()))


def _not_toml(text: str, message: str) -> BadInput:
    reason, _, where = message.rpartition(" (at ")
    lines = text.rstrip().split("\n")
    found = re.match(r"line (\d+), column (\d+)", where)
    if found is None or int(found[1]) > len(lines):
        return BadInput(
            tr("the file ends in the middle of an entry"),
            tr("The file may be cut off: finish that entry, or use a whole copy"),
            tr("line {line}", line=len(lines)),
        )
    cures = (
        translated(cure).format() for start, cure in _TOML_CURES.items() if reason.startswith(start)
    )
    cure = next(cures, tr("Check the quotes, commas and brackets there"))
    if int(found[1]) == len(lines) and not text.endswith("\n"):
        cure = tr("{cure}, or use a whole copy if the file is cut off", cure=cure)
    line = quoted(lines[int(found[1]) - 1].strip())
    problem = tr("{line} is not TOML ({reason})", line=line, reason=reason[:80].lower())
    return BadInput(
        problem, cure, tr("line {line}, column {column}", line=found[1], column=found[2])
    )


def parse_json(text: str) -> Any:
    try:
        data = json.loads(text, object_pairs_hook=_without_repeats)
    except json.JSONDecodeError as error:
        raise BadInput(
            tr(
                "this is not JSON ({reason})", reason=error.msg.lower().removesuffix(" starting at")
            ),
            tr("The file is cut off or has been altered: use the original"),
            tr("line {line}, column {column}", line=error.lineno, column=error.colno),
        ) from None
    except RecursionError:
        raise _too_deep() from None
    except BadInput:
        raise
    except ValueError:
        raise _huge_number(text) from None
    _check_depth(data)
    return data


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    """JSON would keep the last in silence, so that a file could read as other than it looks."""
    table: dict[str, Any] = {}
    for key, value in pairs:
        if key in table:
            raise BadInput(
                tr("the key {key} is given twice", key=quoted(key)), tr("Keep one of them")
            )
        table[key] = value
    return table


def _line_at(text: str, offset: int) -> str:
    breaks = text.count("\n", 0, offset)
    return tr("line {line}", line=breaks + 1)


def _too_deep(place: str = "") -> BadInput:
    problem = tr("it is nested more than {most} deep", most=NESTING)
    return BadInput(problem, tr("Remove the extra brackets or dotted keys"), place)


def _huge_number(text: str) -> BadInput:
    longest = max(re.finditer(r"[\d_]{100,}", text), key=lambda run: len(run[0]))
    place = _line_at(text, longest.start())
    return BadInput(tr("a number has thousands of digits"), tr("Shorten it"), place)


def _check_depth(data: object) -> None:
    level = [data]
    for _ in range(NESTING + 1):
        nests = [each for each in level if isinstance(each, dict | list)]
        if not nests:
            return
        level = [x for nest in nests for x in (nest.values() if isinstance(nest, dict) else nest)]
    raise _too_deep()
