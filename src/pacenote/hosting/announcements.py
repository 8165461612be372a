"""What a table is told in its chat. It is stored in English, and read in each viewer's language.

A stored line is matched with its message to get the fields back. So a name can be taken out of the
chat as plain text, and a line that matches no message is shown as it is.
"""

import re
from collections.abc import Callable, Sequence
from functools import cache
from typing import Any

from pacenote.core.language import (
    ENGLISH,
    language,
    speaking,
    tr_later,
    tr_n,
    translated,
    translated_with_number,
)
from pacenote.core.wording import bot_kind, listed
from pacenote.kit.terms import DAY, HOUR, MINUTE, Terms, describe, span

MOST_NAMED = 8

# These have fields. Any other line is marked with `tr_later` where it is told, and may have a
# number as `{n}`.
TAKES_SEAT = tr_later("{name} takes seat {seat}.")
SEAT_BACK = tr_later("{name} has the seat back.")
BOT_DRIVES = tr_later("The {bot} bot drives for {name}.")
LINK = tr_later("The host makes a link for {name}’s seat.")
NEW_LINK = tr_later("The host makes a new link for {name}’s seat.")
CLOCK_SET = tr_later("The clock is set: {terms}.")
HOLIDAY = tr_later("{name} calls a holiday of {time}.")
PUT_BACK = tr_later("The server was away, so the deadline is put back by {time}.")
MISSED = tr_later("{names} missed the deadline, so {absence}.")
SAVED_AT_DEADLINE = tr_later("The deadline has come, so what {names} saved is played.")
SAVED_AT_RUN = tr_later("The game master races the run, so what {names} saved is played.")
WITHDRAWN = tr_later("{name} has withdrawn.")
WITHDRAWN_FOR_A_BOT = tr_later("{name} has withdrawn, and a bot drives on.")
WITH_FIELDS = (
    *(TAKES_SEAT, SEAT_BACK, BOT_DRIVES, LINK, NEW_LINK, CLOCK_SET, HOLIDAY, PUT_BACK, MISSED),
    *(SAVED_AT_DEADLINE, SAVED_AT_RUN, WITHDRAWN, WITHDRAWN_FOR_A_BOT),
)

_TERMS = re.compile(
    r"(.+?) a turn(?:, ending at (\S+) ([^;]+))?(?:; a reminder (.+) before)?"
    r"(?:; ([^;]+) of grace)?(?:; (.+) of holiday each)?"
)


def _others(number: int) -> str:
    return tr_n("{n} other", "{n} others", number)


def some_of(names: Sequence[str]) -> str:
    """Return these names as a list in words, with only a count of the rest if they are many."""
    more = len(names) - MOST_NAMED
    return listed([*names[:MOST_NAMED], _others(more)] if more > 1 else names)


_WRITERS: dict[str, Callable[[Any], str]] = {
    "bot": bot_kind,
    "time": span,
    "terms": describe,
    "names": some_of,
    "absence": translated,
}


def _worded(message: str, fields: dict[str, Any]) -> str:
    words = {key: _WRITERS.get(key, str)(value) for key, value in fields.items()}
    return language().fill(translated(message), words)


@speaking(ENGLISH)
def announcement(message: str, **fields: object) -> str:
    """Return the line to store. A `time` is in seconds, `names` is a list and `terms` a `Terms`."""
    return _worded(message, fields)


def reworded(line: str, names: Sequence[str]) -> str:
    """Return a stored line in the viewer's language, at a table with these names."""
    if language() is ENGLISH:
        return line
    readers: dict[str, Callable[[str], object]] = {
        "time": _seconds,
        "terms": _terms,
        "names": lambda text: _names(text, names),
    }
    for message in WITH_FIELDS:
        if found := _pattern(message).fullmatch(line):
            fields = {key: readers.get(key, str)(text) for key, text in found.groupdict().items()}
            if None not in fields.values():
                return _worded(message, fields)
    return translated_with_number(line)


@cache
def _pattern(message: str) -> re.Pattern[str]:
    return re.compile(re.sub(r"\\{(\w+)\\}", r"(?P<\1>.+)", re.escape(message)))


def _seconds(text: str | None) -> int:
    units = {"day": DAY, "hour": HOUR, "minute": MINUTE}
    parts = re.findall(r"(\d+) (day|hour|minute)", text or "")
    return sum(int(number) * units[unit] for number, unit in parts)


def _terms(text: str) -> Terms | None:
    if not (found := _TERMS.fullmatch(text)):
        return None
    turn, reminder, grace, holiday = (_seconds(found[group]) for group in (1, 4, 5, 6))
    zone = re.sub("(.+) time", r"Anywhere/\1", found[3] or "")
    return Terms(turn // HOUR, found[2] or "", zone, reminder / HOUR, grace / HOUR, holiday // DAY)


def _names(text: str, names: Sequence[str]) -> list[str]:
    """Split off the last of a list. A name may itself have an "and" in it."""
    if text in names:
        return [text]
    for joint in re.finditer(" and ", text):
        first, last = text[: joint.start()], text[joint.end() :]
        if last in names:
            return [first, last]
        if more := re.fullmatch(r"(\d+) others", last):
            return [first, _others(int(more[1]))]
    return [text]
