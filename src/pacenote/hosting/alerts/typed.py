"""What players type, made fit for mail and chat."""

import re
from contextlib import suppress
from functools import cache
from zoneinfo import available_timezones

from pacenote.core.errors import BadInput, quoted
from pacenote.core.language import tr
from pacenote.core.names import printable

# Narrower than the standard, whose quotes, comments, % and ! can name a second destination.
_ADDRESS = re.compile(
    r"(?=[^@]{1,64}@)\w[\w'+-]*(\.[\w'+-]+)*@([a-z0-9]([a-z0-9-]*[a-z0-9])?\.)+[a-z][a-z0-9-]+",
    re.ASCII,
)
_ADDRESS_LENGTH = 254
_zones = cache(available_timezones)
# Each chat has its own markup and its own escapes, but none gives these look-alikes a meaning.
_HARMLESS = str.maketrans(
    {mark: chr(ord(mark) + 0xFEE0) for mark in "<>*_~`[]{}\\|#&$"} | {"@": "(at)"}
)


def clean_address(text: str) -> str:
    """Return one plain address. It may be pasted as `Ann <ann@example.org>`."""
    address = text.strip()
    if len(address) <= _ADDRESS_LENGTH:
        if named := re.fullmatch(r"[^<>@\r\n]*<([^<>]*)>", address):
            address = named[1]
        name, _, domain = address.removeprefix("mailto:").rpartition("@")
        with suppress(UnicodeError):
            address = f"{name}@{domain.encode('idna').decode().lower()}"
            if len(address) <= _ADDRESS_LENGTH and _ADDRESS.fullmatch(address):
                return address
    problem = tr("{text} is not one email address", text=quoted(text))
    raise BadInput(problem, tr("Write it as ann@example.org"))


def mailbox(address: str) -> str:
    """Return one name for the spellings that usually reach one person, so they share a limit."""
    name, _, domain = address.casefold().partition("@")
    return f"{name.partition('+')[0].replace('.', '')}@{domain}"


def clean_zone(name: str) -> str:
    """A browser says which. Times are always labelled, so one that is unknown does no harm."""
    return name if name in _zones() else "UTC"


def for_push(text: str) -> str:
    """Return one line. A notification makes no link and has no markup."""
    return " ".join(printable(text).split())


def for_mail(text: str) -> str:
    """Return one line, with nothing that a mail reader makes a link of, or decodes in a subject."""
    line = for_push(text).replace("=?", "= ?")
    line = re.sub(r"(?<=\w)\.(?=[^\W\d]{2})", "\N{ONE DOT LEADER}", line)
    return re.sub(r":(?=[^\s\d])", "\N{RATIO}", line)


def for_chat(text: str) -> str:
    """Return what `for_mail` does, with no markup and no mention."""
    return for_mail(text).translate(_HARMLESS)
