"""Dates in other languages, put into the English that dateutil reads."""

import re
from functools import cache
from unicodedata import normalize

from pacenote.core.language import ENGLISH, language
from pacenote.files.catalogues import language_codes

_WORD = re.compile(r"(?<![^\W\d])[^\W\d]{3,}\.?")
_FRENCH = (
    (r"^(?:du|le|dès le|à partir du|jusqu['’]au|avant le) ", ""),
    (r"(?<=\b1)(?:er|ᵉʳ)\b", ""),
    (r"^mar\.? (?=\d\d?(?:[/.-]\d| (?!at )[^\W\d]{3}))", ""),  # It is mardi, and not March.
    (r" (?:à|a) (?=\d|midi)", " "),
    (r"\bmidi\b", "12:00"),
    (r"(?<=\d) ?h(?:eures?)?(?: ?(\d\d))?\b", lambda hour: f":{hour[1] or '00'}"),
)


def _plain(word: str) -> str:
    return re.sub(r"[\u0300-\u036f.]", "", normalize("NFD", word.casefold()))


@cache
def _names() -> dict[str, str]:
    """Return the English for each name of a month or a day, in all the languages that there are."""
    from babel import Locale

    english, found = Locale("en"), {}
    for locale in map(Locale.parse, reversed(language_codes())):
        for own, short in (locale.days, english.days), (locale.months, english.months):
            for width in "wide", "abbreviated":
                for number, name in own["format"][width].items():
                    found[_plain(name)] = short["format"]["abbreviated"][number]
    return found | {"fev": "Feb"}


def in_english(text: str) -> str:
    for pattern, english in _FRENCH:
        text = re.sub(pattern, english, text, flags=re.IGNORECASE)
    return _WORD.sub(lambda word: _names().get(_plain(word[0]), word[0]), text)


def usual_day_first() -> bool | None:
    """Say whether 03/05 is in May in the asker's language. English is written both ways."""
    if language() is ENGLISH:
        return None
    return language().locale.date_formats["short"].pattern.startswith("d") or None
