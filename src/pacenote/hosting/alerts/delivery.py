"""Handing a message to Apprise. A URL is used as the operator wrote it, and never added to."""

import logging
import re
from dataclasses import dataclass, field
from typing import Any
from urllib.parse import unquote

from pacenote.core.errors import BadInput
from pacenote.core.names import printable

_ENCODING = "Check it against Apprise's guide, and write any @ / ? # or % in a password as %40 etc"
_SENDER = (
    "Write mailtos://USER:PASSWORD@SERVER?from=ADDRESS, with any @ / ? # in PASSWORD as %40 etc"
)


@dataclass(frozen=True)
class Letter:
    subject: str
    body: str
    stop_link: str = ""
    path: str = ""
    """This is the page that a tap on a notification opens."""


class Undelivered(Exception):
    """It says why, with no password or address."""


@dataclass(frozen=True)
class Route:
    service: str
    url: str = field(repr=False)

    def send(self, letter: Letter, address: str | None = None) -> None:
        """Mail goes to `address`, and to nobody else."""
        from apprise import Apprise, NotifyFormat

        service = _service(self.url)
        if address is not None:
            service.targets = [(False, address)]
            service.headers["Auto-Submitted"] = "auto-generated"
            if letter.stop_link:
                service.headers["List-Unsubscribe"] = f"<{letter.stop_link}>"
        reasons: list[str] = []

        def hear(entry: Any, _service: object) -> None:
            # Apprise gives the mail server's own answer only among its debugging lines.
            if address and entry.message.startswith("Socket Exception: "):
                reasons.append(entry.message.partition(": ")[2])
            elif entry.level in ("WARNING", "ERROR"):
                reasons.append(entry.message)

        sent = Apprise(service).notify(
            letter.body,
            letter.subject,
            body_format=NotifyFormat.TEXT,
            log_callback=hear,
            log_level=logging.DEBUG,
        )
        if not sent:
            why = "; ".join(each.rstrip(".") for each in dict.fromkeys(reasons))
            raise Undelivered(self._without_secrets(why or "no reason was given", address))

    def _without_secrets(self, text: str, address: str | None) -> str:
        """Any part of the URL may be a token, so none is repeated."""
        parts = re.split(r"[:/@?&=]", self.url.partition("://")[2])
        hidden = {address or "", *parts, *map(unquote, parts)} - {""}
        for part in sorted(hidden, key=len, reverse=True):
            text = re.sub(rf"(?<!\w){re.escape(part)}(?!\w)", "…", text, flags=re.IGNORECASE)
        return printable(" ".join(text.split()))[:300]


def _service(url: str) -> Any:
    from apprise import Apprise, AppriseAsset  # It is slow to import.

    # Its own log names recipients, and repeats URLs. Only `send` listens to it.
    own_log = logging.getLogger("apprise")
    own_log.propagate = False
    own_log.setLevel(logging.DEBUG)
    asset = AppriseAsset(
        app_id="Pacenote",
        app_desc="Pacenote",
        app_url="",
        image_url_mask="",
        image_url_logo="",
        interpret_emojis=False,
        async_mode=False,
    )
    try:
        return Apprise.instantiate(url, asset)
    except Exception:  # Its message may quote the URL.
        return None


def chat_route(url: str) -> Route:
    if (service := _service(url)) is None:
        raise BadInput("Apprise cannot use this URL", _ENCODING)
    return Route(str(service.service_name), url)


def mail_route(url: str) -> Route:
    if not url.casefold().startswith(("mailto://", "mailtos://")):
        raise BadInput("this is not a mailto:// or mailtos:// URL", _SENDER)
    service = _service(url)
    if service is None or not service.smtp_host:
        raise BadInput("Apprise finds no server or no sender in this URL", _SENDER)
    others = [to for _, to in service.targets if to != service.from_addr[1]]
    if others or service.invalid_targets or service.cc or service.bcc:
        raise BadInput(
            "this URL names recipients, but a player's mail goes to that player alone",
            "Remove to=, cc=, bcc= and any path after the server. In a password, write / as %2F",
        )
    return Route(str(service.service_name), url)
