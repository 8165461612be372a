"""The languages that there are: a gettext catalogue `locale/<code>.po` for each."""

from collections.abc import Callable
from functools import cache
from gettext import c2py
from importlib.resources import files
from typing import TypeVar

from pacenote.core.language import ENGLISH, Language, speaking
from pacenote.files.plugins import installed_games

T = TypeVar("T")

FOLDER = "locale"
SCRIPT = "script"
"""This is the context of what a page's scripts say, which is all that a page is sent."""


@cache
def language_codes() -> tuple[str, ...]:
    """Return English's code, and those of Pacenote's own catalogues."""
    names = sorted(each.name for each in files("pacenote").joinpath(FOLDER).iterdir())
    return ENGLISH.code, *(name.removesuffix(".po") for name in names if name.endswith(".po"))


@cache
def language_named(code: str) -> Language:
    """Return the language of a code, or English if there is no such catalogue any more.

    A game's package may have a catalogue too, which adds to Pacenote's and changes none of it.
    """
    if code not in language_codes()[1:]:
        return ENGLISH
    from babel.messages.pofile import read_po

    catalogues = []
    for package in *(game.package for game in installed_games()), "pacenote":
        if (path := files(package).joinpath(FOLDER, f"{code}.po")).is_file():
            with path.open("rb") as file:
                catalogues.append(read_po(file, code))
    # Headers may count a language's plural forms differently, so all are put in Pacenote's order.
    plural = c2py(catalogues[-1].plural_expr)
    least = {plural(number): number for number in reversed(range(200))}
    samples = [least.get(form, 10**6) for form in range(catalogues[-1].num_plurals)]
    messages: dict[tuple[str, str], tuple[str, ...]] = {}
    for catalogue in catalogues:
        order = list(map(c2py(catalogue.plural_expr), samples))
        for each in catalogue:
            english, forms = forms_of(each.id), forms_of(each.string or "")
            if english[0] and all(forms) and not each.fuzzy:
                kept = tuple(forms[form] for form in order) if each.pluralizable else forms
                messages[each.context or "", english[0]] = kept
    return Language(code, messages, plural)


def forms_of(text: str | tuple[str, ...] | list[str]) -> tuple[str, ...]:
    return (text,) if isinstance(text, str) else tuple(text)


def in_language(code: str, work: Callable[[], T]) -> T:
    with speaking(language_named(code)):
        return work()
