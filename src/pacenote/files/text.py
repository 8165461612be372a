"""Bytes into text and text into data, however an editor saved them."""

import json
import logging
import re
import tomllib
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from pacenote.core.errors import BadInput, quoted
from pacenote.core.limits import COURSE_BYTES, NESTING
from pacenote.files.disk import check_size
from pacenote.files.lines import TOKEN, numbering_lines

logging.getLogger("bs4.dammit").disabled = True  # It would warn of what `decode` refuses.

_TOO_DEEP = f"it is nested more than {NESTING} deep", "Remove the extra brackets or dotted keys"
_HUGE_NUMBER = "a number has thousands of digits", "Shorten it"
_CUT_OFF = "The file may be cut off: finish that entry, or use a whole copy"
_TOML_CURES = {
    "Invalid value": 'Put text in "straight quotes", and write true and false in small letters',
    "Unclosed array": "Add the comma or the ] that is missing before this",
    "Unclosed inline table": "Keep a { ... } on one line, with commas between its keys",
    "Invalid initial character for a key": "Keep a { ... } on one line, with no comma at its end",
    "Cannot overwrite": "Give each key once",
    "Duplicate": "Give each key once",
    "Cannot declare": "Head each entry of a list with [[double brackets]]",
    "Expected '='": "Write key = value, and start a comment with #",
    "Invalid statement": "Write key = value, and start a comment with #",
    "Unescaped": "Write a backslash as \\\\",
}


def decode(data: bytes) -> str:
    """Return the text of UTF-8, Windows-1252, or UTF-16 or UTF-32 with a byte-order mark."""
    from bs4 import UnicodeDammit  # It is slow to import.

    read = UnicodeDammit(data, user_encodings=["utf-8", "windows-1252"])
    text = read.unicode_markup or ""
    known = str(read.original_encoding).startswith(("utf-", "windows-1252"))
    if "\0" in text or (text and (read.contains_replacement_characters or not known)):
        raise BadInput("this is not a whole text file", "Save it as plain text, in UTF-8")
    text = text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")
    # No-break spaces come with text that is pasted from a web page, and nobody can see them.
    text = text.replace("\xa0", " ")
    if not text.strip():
        raise BadInput("the file is empty", "Use one that was saved whole")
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
        raise BadInput("this is JSON, as a race's record is", f"Choose {what}, a .toml file")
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
        raise BadInput(*_HUGE_NUMBER, _line_of_huge_number(text)) from None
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
            raise BadInput(*_TOO_DEEP, _line_at(text, token.start()))


def _not_toml(text: str, message: str) -> BadInput:
    reason, _, where = message.rpartition(" (at ")
    lines = text.rstrip().split("\n")
    found = re.match(r"line (\d+), column \d+", where)
    if found is None or int(found[1]) > len(lines):
        return BadInput("the file ends in the middle of an entry", _CUT_OFF, f"line {len(lines)}")
    cures = (cure for start, cure in _TOML_CURES.items() if reason.startswith(start))
    cure = next(cures, "Check the quotes, commas and brackets there")
    if int(found[1]) == len(lines) and not text.endswith("\n"):
        cure += ", or use a whole copy if the file is cut off"
    line = quoted(lines[int(found[1]) - 1].strip())
    return BadInput(f"{line} is not TOML ({reason[:80].lower()})", cure, found[0])


def parse_json(text: str) -> Any:
    try:
        data = json.loads(text, object_pairs_hook=_without_repeats)
    except json.JSONDecodeError as error:
        raise BadInput(
            f"this is not JSON ({error.msg.lower().removesuffix(' starting at')})",
            "The file is cut off or has been altered: use the original",
            f"line {error.lineno}, column {error.colno}",
        ) from None
    except RecursionError:
        raise BadInput(*_TOO_DEEP) from None
    except BadInput:
        raise
    except ValueError:
        raise BadInput(*_HUGE_NUMBER, _line_of_huge_number(text)) from None
    _check_depth(data)
    return data


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    """JSON would keep the last in silence, so that a file could read as other than it looks."""
    table: dict[str, Any] = {}
    for key, value in pairs:
        if key in table:
            raise BadInput(f"the key {quoted(key)} is given twice", "Keep one of them")
        table[key] = value
    return table


def _line_at(text: str, offset: int) -> str:
    breaks = text.count("\n", 0, offset)
    return f"line {breaks + 1}"


def _line_of_huge_number(text: str) -> str:
    longest = max(re.finditer(r"[\d_]{100,}", text), key=lambda run: len(run[0]))
    return _line_at(text, longest.start())


def _check_depth(data: object) -> None:
    level = [data]
    for _ in range(NESTING + 1):
        nests = [each for each in level if isinstance(each, dict | list)]
        if not nests:
            return
        level = [x for nest in nests for x in (nest.values() if isinstance(nest, dict) else nest)]
    raise BadInput(*_TOO_DEEP)
