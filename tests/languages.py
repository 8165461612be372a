"""French, and a pseudo-language in which any text that was never translated stands out."""

import re
from contextlib import contextmanager
from functools import cache
from string import ascii_letters

from pacenote.core.language import Language, speaking
from pacenote.files import catalogues
from pacenote.web import languages

_ACCENTED = str.maketrans(ascii_letters, "áƀçðéƒĝĥíĵķĺɱñóþǫŕšţúṽŵẋýžÁƁÇÐÉƑĜĤÍĴĶĹṀÑÓÞǪŔŠŢÚṼŴẊÝŽ")
_KEPT = re.compile(r"({[^{}]*}|<[^<>]*>|&#?\w+;)")
_named = catalogues.language_named


def french():
    return speaking(_named("fr"))


def _accented(text):
    return "".join(
        part if index % 2 else part.translate(_ACCENTED)
        for index, part in enumerate(_KEPT.split(text))
    )


@cache
def pseudo():
    """It is the French with no plain letter left, so it is as long as a real translation."""
    real = _named("fr")
    messages = {key: tuple(map(_accented, forms)) for key, forms in real.messages.items()}
    return Language("fr", messages, real.plural)


@contextmanager
def pseudo_for_french(monkeypatch):
    def named(code):
        return pseudo() if code == "fr" else _named(code)

    with monkeypatch.context() as patch:
        for module in catalogues, languages:
            patch.setattr(module, "language_named", named)
        yield


def plain_words(text, known=()):
    """Return the words of three letters or more that no catalogue gave, less the `known` names."""
    for name in sorted(known, key=len, reverse=True):
        text = re.sub(rf"(?<!\w){re.escape(name)}(?!\w)", " ", text, flags=re.IGNORECASE)
    return re.findall(r"(?<![\w/.#-])[A-Za-z]{3,}(?![\w/])", text)
