"""Names and other text that users choose."""

import unicodedata
from collections.abc import Iterable
from functools import lru_cache

from pacenote.core.errors import BadInput, quoted
from pacenote.core.language import tr
from pacenote.core.limits import NAME_LENGTH

# These reorder the text around them, so a name could rewrite the line that it stands in.
_DIRECTION_MARKS = frozenset("\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069")
_NOT_IN_XML = frozenset("\ufffe\uffff")


def _unsafe(char: str) -> bool:
    return (
        unicodedata.category(char) in ("Cc", "Cs")
        or char in _DIRECTION_MARKS
        or char in _NOT_IN_XML
    )


def clean_text(text: str) -> str:
    """Return one line of text with its spacing tidied, or refuse a control character."""
    text = unicodedata.normalize("NFC", " ".join(text.split()))
    if not text.isprintable() and (bad := next(filter(_unsafe, text), None)):
        raise BadInput(
            tr(
                "{text} holds the control character {code}",
                text=quoted(text),
                code=f"U+{ord(bad):04X}",
            ),
            tr("Remove it"),
        )
    return text


def clean_name(text: str) -> str:
    """Return a name as it is stored and shown, or raise `BadInput`."""
    name = clean_text(text)
    if all(unicodedata.category(char) in ("Cf", "Zs") for char in name):
        raise BadInput(tr("the name is empty"), tr("Give it a name"))
    if len(name) > NAME_LENGTH:
        raise BadInput(
            tr("the name {name} has {length} characters", name=quoted(name), length=len(name)),
            tr("Shorten it to {most} or fewer", most=NAME_LENGTH),
        )
    return name


@lru_cache(maxsize=4096)
def look_alike_keys(name: str) -> frozenset[str]:
    """Two names can be mistaken for each other if they share one of these."""
    from disarm import skeleton_key

    # A capital I looks like an l, and is also the capital of an i.
    return frozenset((skeleton_key(name), skeleton_key(name.casefold())))


def distinct_name(text: str, taken: Iterable[str]) -> str:
    """Return a new name tidied, unless it could be mistaken for one that is taken.

    Stored races are not held to this, since they must open as they were saved.
    """
    keys = look_alike_keys(name := clean_name(text))
    if not all(keys):
        raise BadInput(tr("the name is empty"), tr("Give it a name"))
    for other in taken:
        if not keys.isdisjoint(look_alike_keys(other)):
            problem = tr(
                "{name} could be mistaken for {other}, which is taken",
                name=quoted(name),
                other=quoted(other),
            )
            raise BadInput(problem, tr("Add an initial, or choose another name"))
    return name


def check_distinct(names: Iterable[str]) -> None:
    """Refuse a new field in which one name could be mistaken for another."""
    seen: dict[str, str] = {}
    for name in names:
        keys = look_alike_keys(name)
        distinct_name(name, (seen[key] for key in keys if key in seen))
        seen |= dict.fromkeys(keys, name)


def printable(text: str) -> str:
    """Return any text, such as a file's name, with nothing left that a terminal obeys."""
    return "".join("\ufffd" if _unsafe(char) and char != "\n" else char for char in text)


def spreadsheet_cell(text: str) -> str:
    """Return text that a spreadsheet will show rather than run as a formula."""
    return "'" + text if text.lstrip().startswith(("=", "+", "-", "@")) else text
