"""The language of whoever is being answered, and text in it.

Text is written in English where it is used, and looked up as it is shown. So whatever keeps text,
be it a cache, a module or a database, must keep the English or keep each language apart.
"""

import re
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field
from functools import cached_property, lru_cache, wraps
from numbers import Number
from string import Formatter
from typing import TYPE_CHECKING, Any, ParamSpec, TypeVar

if TYPE_CHECKING:  # English needs none of Babel, which is slow to import.
    from babel import Locale

A = ParamSpec("A")
T = TypeVar("T")


@dataclass(frozen=True, eq=False)
class Language(Formatter):
    """It holds a language's translations, and fills their fields in with its own numbers."""

    code: str
    """It is a locale's name, such as `fr` or `pt_BR`."""
    messages: Mapping[tuple[str, str], tuple[str, ...]] = field(default_factory=dict)
    """By context and English text, it has each message's plural forms, or its one form."""
    plural: Callable[[int], int] = lambda number: int(number != 1)
    """It gives the index of the form that goes with a number."""

    @property
    def tag(self) -> str:
        """Return the code as HTML and HTTP write it."""
        return self.code.replace("_", "-")

    @cached_property
    def locale(self) -> "Locale":
        from babel import Locale

        return Locale.parse(self.code)

    def fill(self, text: str, fields: Mapping[str, object]) -> str:
        return text.format_map(fields) if self is ENGLISH else self.vformat(text, (), fields)

    def format_field(self, value: Any, format_spec: str) -> str:
        written = format(value, format_spec)
        if self is ENGLISH or not isinstance(value, Number):
            return written
        symbols = self.locale.number_symbols["latn"]
        written = written.translate({ord("."): symbols["decimal"], ord(","): symbols["group"]})
        if written.endswith("%"):
            return re.sub("[#,0]+", written[:-1], self.locale.percent_formats[None].pattern)
        return written


ENGLISH = Language("en")
_spoken: ContextVar[Language] = ContextVar("language", default=ENGLISH)
language = _spoken.get


@contextmanager
def speaking(chosen: Language) -> Iterator[None]:
    token = _spoken.set(chosen)
    try:
        yield
    finally:
        _spoken.reset(token)


def tr(text: str, /, **fields: object) -> str:
    """Translate a literal, which is a whole sentence or label, and fill in its `{fields}`."""
    return language().fill(translated(text), fields)


def tr_as(context: str, text: str, /, **fields: object) -> str:
    """Do as `tr` does, for English that has more than one meaning."""
    return language().fill(translated(text, context), fields)


def tr_n(one: str, many: str, n: int, /, **fields: object) -> str:
    """Do as `tr` does, in the form that goes with the field `{n}`."""
    spoken = language()
    if forms := spoken.messages.get(("", one)):
        return spoken.fill(forms[spoken.plural(abs(int(n)))], {"n": n, **fields})
    return spoken.fill(one if n == 1 else many, {"n": n, **fields})


def tr_later(text: str, /) -> str:
    """Return a literal as it is, and have the catalogue list it for `translated` to look up."""
    return text


def translated(text: str, context: str = "") -> str:
    """Return the translation of text that was marked, and any other text as it is."""
    return language().messages.get((context, text), (text,))[0]


def translated_with_number(text: str) -> str:
    """Do as `translated` does, for text whose first number, if any, is its message's `{n}`."""
    if (number := re.search(r"\d+", text)) is None:
        return translated(text)
    return translated(text.replace(number[0], "{n}", 1)).replace("{n}", number[0], 1)


def figure(number: object, spec: str = "") -> str:
    """Write a number as `format` does, with this language's decimal point and percent sign."""
    return language().format_field(number, spec)


def cached_per_language(size: int) -> Callable[[Callable[A, T]], Callable[A, T]]:
    """Do as `lru_cache` does, for a function whose result holds translated text."""

    def decorate(function: Callable[A, T]) -> Callable[A, T]:
        kept: Any = lru_cache(size)(lambda _language, *args, **named: function(*args, **named))
        return wraps(function)(lambda *args, **named: kept(language(), *args, **named))

    return decorate
