"""Small turns of phrase that every game needs."""

from collections.abc import Sequence
from datetime import date

from pacenote.core.language import ENGLISH, language, tr, tr_as, translated


def count(number: int, thing: str) -> str:
    """Count things in English. Text that is translated uses `tr_n`."""
    return f"{number} {thing}{'s' * (number != 1)}"


def listed(words: Sequence[str]) -> str:
    """Join words as in `a, b and c`."""
    if len(words) < 2:
        return "".join(words)
    return tr("{others} and {last}", others=", ".join(words[:-1]), last=words[-1])


def ordinal(number: int) -> str:
    if language() is ENGLISH:
        form = {1: "one", 2: "two", 3: "few"}.get(number % 10 * (number % 100 // 10 != 1))
    else:
        form = language().locale.ordinal_form(number)
    match form:
        case "one":
            return tr_as("ordinal, Unicode's form 'one'", "{n}st", n=number)
        case "two":
            return tr_as("ordinal, Unicode's form 'two'", "{n}nd", n=number)
        case "few":
            return tr_as("ordinal, Unicode's form 'few'", "{n}rd", n=number)
    return tr_as("ordinal, any other form", "{n}th", n=number)


def day(text: str) -> str:
    """Write a record's date as this language does. English keeps its ISO form."""
    if language() is ENGLISH:
        return text
    from babel.dates import format_date

    try:
        return format_date(date.fromisoformat(text), locale=language().locale)
    except ValueError:  # An uploaded record may have any text there.
        return text


def bot_kind(name: str) -> str:
    """Return the word for a kind of bot. A game marks any kind of its own with `tr_later`."""
    usual = {
        "random": tr_as("bot", "random"),
        "novice": tr_as("bot", "novice"),
        "club": tr_as("bot", "club"),
        "best": tr_as("bot", "best"),
    }
    return usual.get(name) or translated(name)


def sentence(text: str) -> str:
    """Begin text with a capital. `str.capitalize` would also lower the names within it."""
    return text[:1].upper() + text[1:]
