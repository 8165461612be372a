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
from pacenote.hosting.alerts.push import SERVICES, PushSettings
from pacenote.hosting.alerts.typed import clean_address

WAIT_SECONDS = 120
_LONGEST_WAIT = 24 * 60 * 60
_KEYS = ("mail", "channels", "wait_seconds")
_SERVICE = re.compile(r"(\*\.(?=.*\.))?[a-z0-9-]+(\.[a-z0-9-]+)*(:\d{1,5})?", re.ASCII)


@dataclass(frozen=True)
class Settings:
    mail: Route | None = None
    channels: Mapping[str, Route] = field(default_factory=dict)
    wait_seconds: int = WAIT_SECONDS
    """This is how long somebody who is at the table has to move before they are alerted."""
    push: PushSettings | None = None


def parse_settings(data: bytes) -> Settings:
    text = decode(data)
    try:
        keys = parse_toml(text)
    except BadInput as error:
        raise BadInput("this is not TOML", error.cure, error.place) from None
    with numbering_lines(text):
        found = _known(keys, (*_KEYS, "push"))
        with at("mail", "mail"):
            mail = mail_route(_url(found["mail"])) if "mail" in found else None
        with at("channels", "channels"):
            channels = _channels(found.get("channels", {}))
        with at("wait_seconds", "wait_seconds"):
            wait = _seconds(found.get("wait_seconds", WAIT_SECONDS))
        with at("push", "push"):
            push = _push(found["push"]) if "push" in found else None
    if not (mail or channels or push):
        cure = 'Add mail = "mailtos://...", [channels] or [push]'
        raise BadInput("it names nowhere to send", cure)
    return Settings(mail, channels, wait, push)


def _known(keys: Mapping[str, object], known: tuple[str, ...]) -> dict[str, object]:
    found: dict[str, object] = {}
    for key, value in keys.items():
        if fold(key) not in known:
            problem = f"the key {quoted(key)} is unknown" if _plain(key) else "a key is unknown"
            cure = "Move it above this table" if fold(key) in _KEYS else nearest(key, known)
            raise BadInput(problem, cure, keys=(key,))
        if fold(key) in found:
            raise BadInput(f"{quoted(fold(key))} is given twice", "Keep one", keys=(key,))
        found[fold(key)] = value
    return found


def _push(table: object) -> PushSettings:
    form = 'Under [push], write contact = "you@example.org", which push services may write to'
    if not isinstance(table, dict):
        raise BadInput("this is not a table", form)
    found = _known(table, ("contact", "services"))
    try:
        contact = clean_address(str(found.get("contact", "")))
    except BadInput:  # Its message would quote the value.
        raise BadInput("it has no email address as its contact", form, keys=("contact",)) from None
    more = found.get("services", [])
    if not isinstance(more, list) or not all(
        isinstance(each, str) and _SERVICE.fullmatch(each.lower()) for each in more
    ):
        cure = 'Write ["push.example.org", "*.push.example.org"], with no https:// and no path'
        raise BadInput("this is not a list of host names", cure, "services", ("services",))
    return PushSettings(contact, (*SERVICES, *map(str.lower, more)))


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
