"""What templates and scripts translate with."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache, wraps
from numbers import Number

from jinja2.utils import htmlsafe_json_dumps
from markupsafe import Markup, escape

from pacenote.core.coaching import why_estimated
from pacenote.core.language import (
    ENGLISH,
    cached_per_language,
    figure,
    language,
    speaking,
    tr,
    tr_as,
    tr_later,
    tr_n,
    translated,
)
from pacenote.files.catalogues import SCRIPT, language_codes

english_only = ContextVar("english_only", default=False)
"""A page that is not translated has no language switch."""


@contextmanager
def only_in_english() -> Iterator[None]:
    token = english_only.set(True)
    try:
        with speaking(ENGLISH):
            yield
    finally:
        english_only.reset(token)


def _as_markup(translate: Callable[..., str]) -> Callable[..., Markup]:
    """A template's message is markup, and what fills its fields is text."""

    @wraps(translate)
    def in_template(*literals: object, **fields: object) -> Markup:
        safe = {name: v if isinstance(v, Number) else escape(v) for name, v in fields.items()}
        return Markup(translate(*literals, **safe))

    return in_template


@cached_per_language(16)
def _script_words() -> Markup:
    """Give `words.js` its messages, and the plural form of each number up to 199."""
    spoken = language()
    words = {text: forms for (context, text), forms in spoken.messages.items() if context == SCRIPT}
    forms = "".join(str(spoken.plural(number)) for number in range(200 if words else 0))
    return htmlsafe_json_dumps({"words": words, "forms": forms}, ensure_ascii=False)


@cache
def _language_name(code: str) -> str:
    from babel import Locale

    return (Locale.parse(code).display_name or code).title()


GLOBALS = {each.__name__: _as_markup(each) for each in (tr, tr_as, tr_n)} | {
    "tr_later": tr_later,
    "language": language,
    "english_only": english_only.get,
    "language_codes": language_codes,
    "language_name": _language_name,
    "script_words": _script_words,
}
FILTERS = {"translated": translated, "figure": figure, "why_estimated": why_estimated}
