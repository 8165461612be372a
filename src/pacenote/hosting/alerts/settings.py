"""The operator's file. Its values hold passwords, so no message ever quotes one."""

import re
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field

from pacenote.core.errors import BadInput, at, nearest, quoted
from pacenote.core.names import clean_name
from pacenote.core.schema import convert, fold
from pacenote.files.lines import numbering_lines
from pacenote.files.text import decode, parse_toml
from pacenote.hosting.alerts.delivery import Route, chat_route, mail_route

WAIT_SECONDS = 120
_LONGEST_WAIT = 24 * 60 * 60
_KEYS = ("mail", "channels", "wait_seconds")


@dataclass(frozen=True)
class Settings:
    mail: Route | None = None
    channels: Mapping[str, Route] = field(default_factory=dict)
    wait_seconds: int = WAIT_SECONDS
    """This is how long somebody who is at the table has to move before they are alerted."""


def parse_settings(data: bytes) -> Settings:
    text = decode(data)
    try:
        keys = parse_toml(text)
    except BadInput as error:
        raise BadInput("this is not TOML", error.cure, error.place) from None
    found: dict[str, object] = {}
    with numbering_lines(text):
        for key, value in keys.items():
            if fold(key) not in _KEYS:
                problem = f"the key {quoted(key)} is unknown" if _plain(key) else "a key is unknown"
                raise BadInput(problem, nearest(key, _KEYS), keys=(key,))
            if fold(key) in found:
                raise BadInput(f"{quoted(fold(key))} is given twice", "Keep one", keys=(key,))
            found[fold(key)] = value
        with at("mail", "mail"):
            mail = mail_route(_url(found["mail"])) if "mail" in found else None
        with at("channels", "channels"):
            channels = _channels(found.get("channels", {}))
        with at("wait_seconds", "wait_seconds"):
            wait = _seconds(found.get("wait_seconds", WAIT_SECONDS))
    if not (mail or channels):
        raise BadInput("it names nowhere to send", 'Add mail = "mailtos://...", or [channels]')
    return Settings(mail, channels, wait)


def _plain(key: str) -> bool:
    """Say whether it is safe to show: a URL may have been put on the wrong side of the `=`."""
    return not re.search(r"://|:.*@", key)


def _url(value: object) -> str:
    if not isinstance(value, str) or "://" not in value:
        raise BadInput("this is not a URL", 'Write one Apprise URL in quotes, as "service://..."')
    return value.strip()


def _seconds(value: object) -> int:
    with suppress(BadInput):  # Its message would quote the value.
        if 0 <= (seconds := convert(value, int)) <= _LONGEST_WAIT:
            return seconds
    cure = f"Write a whole number from 0 to {_LONGEST_WAIT}"
    raise BadInput("this is not a number of seconds", cure)


def _channels(listed: object) -> dict[str, Route]:
    form = 'Under [channels], write "Its name" = "service://..." for each'
    if not isinstance(listed, dict):
        raise BadInput("this is not a table", form)
    channels: dict[str, Route] = {}
    for key, value in listed.items():
        if not _plain(key):
            raise BadInput(
                "a channel is named with a URL, which hosts would see", form, keys=(key,)
            )
        with at(quoted(key), key):
            if fold(key) in _KEYS:
                raise BadInput("it is under [channels]", "Move it above that line")
            if (name := clean_name(key)).casefold() in map(str.casefold, channels):
                raise BadInput("two channels have this name", "Rename one")
            channels[name] = chat_route(_url(value))
    return channels
