"""Web Push. A visitor names the endpoint, so only the operator's list of services is written to."""

import json
import re
from dataclasses import dataclass, field
from fnmatch import fnmatchcase
from functools import cached_property
from typing import Any

from pacenote.core.errors import BadInput
from pacenote.core.language import tr
from pacenote.hosting.alerts.delivery import Letter, Undelivered
from pacenote.kit.terms import DAY
from pacenote.store.alerts import Alerts

SERVICES = (
    "fcm.googleapis.com",
    "*.push.apple.com",
    "*.push.services.mozilla.com",
    "*.notify.windows.com",
)
"""These serve Chrome and most Android browsers, Safari, Firefox and Edge."""

# Narrower than a URL, so that no two parsers can disagree about its host.
_ADDRESS = re.compile(
    r"(?P<endpoint>https://(?P<host>[a-z0-9.-]{1,253}(:\d{1,5})?)/[\w.~%/?=&:+-]{1,2000})"
    r"#(?P<p256dh>[\w-]{87})\.(?P<auth>[\w-]{22})",
    re.ASCII,
)
_TIMEOUT_SECONDS = 10
# At four bytes a letter, these stay inside the 4 KB that every service takes.
_TITLE_LENGTH, _BODY_LENGTH = 200, 600


@dataclass(frozen=True)
class PushSettings:
    contact: str
    services: tuple[str, ...] = SERVICES


class Gone(Exception):
    """The device will never be reached at this address again."""


def _new_keys() -> tuple[str, str]:
    from webpush.vapid import VAPID

    private, public, _ = VAPID.generate_keys()
    return private.decode(), public.decode()


class Pusher:
    def __init__(self, settings: PushSettings, alerts: Alerts) -> None:
        self._settings, self._alerts = settings, alerts

    @cached_property
    def _signer(self) -> Any:
        from webpush import WebPush

        private, public = self._alerts.push_keys(_new_keys)
        return WebPush(private.encode(), public.encode(), self._settings.contact, ttl=int(DAY))

    @property
    def public_key(self) -> str:
        """Return what a browser subscribes with."""
        vapid = self._signer.vapid
        return str(vapid.get_application_server_key(vapid.public_key))

    def address(self, endpoint: str, p256dh: str, auth: str) -> str:
        """Return a browser's subscription as it is stored, if it may be used."""
        address = f"{endpoint}#{p256dh.rstrip('=')}.{auth.rstrip('=')}"
        if not self.route(address).service:
            problem = tr("this server does not send to this browser’s push service")
            raise BadInput(problem, tr("Use another browser, or tell whoever runs the server"))
        try:
            self.sealed(address, b"")
        except ValueError:
            problem = tr("this browser’s push subscription cannot be used")
            raise BadInput(problem, tr("Reload the page, and try again")) from None
        return address

    def route(self, address: str) -> "PushRoute":
        host = parts["host"] if (parts := _ADDRESS.fullmatch(address)) else ""
        allowed = (each for each in self._settings.services if fnmatchcase(host, each))
        return PushRoute(next(allowed, ""), self)

    def sealed(self, address: str, payload: bytes) -> tuple[str, bytes, dict[str, str]]:
        """Return where to post a message, what to post, and its headers."""
        from webpush import WebPushSubscription

        parts = _ADDRESS.fullmatch(address)
        assert parts
        keys = {name: parts[name] for name in ("p256dh", "auth")}
        made = self._signer.get(payload, WebPushSubscription(endpoint=parts["endpoint"], keys=keys))
        headers = {"content-type": "application/octet-stream", "urgency": "high"}
        return parts["endpoint"], made.encrypted, made.headers | headers


@dataclass(frozen=True)
class PushRoute:
    service: str
    """This is its entry in the operator's list. It is empty if it has none."""
    pusher: Pusher = field(repr=False)

    def send(self, letter: Letter, address: str | None) -> None:
        import requests

        if not (self.service and address):
            raise Gone
        title, body = letter.subject[:_TITLE_LENGTH], letter.body[:_BODY_LENGTH]
        said = json.dumps({"title": title, "body": body, "path": letter.path}, ensure_ascii=False)
        endpoint, data, headers = self.pusher.sealed(address, said.encode())
        request = requests.Request("POST", endpoint, headers, data=data).prepare()
        try:
            with requests.Session() as session:
                # The adapter alone follows no redirect, and reads nothing of the answer's body.
                how = session.merge_environment_settings(endpoint, {}, True, None, None)
                adapter = session.get_adapter(endpoint)
                with adapter.send(request, timeout=_TIMEOUT_SECONDS, **how) as answer:
                    status = answer.status_code
        except (OSError, ValueError) as error:  # Its message would repeat the endpoint.
            raise Undelivered(type(error).__name__) from None
        if status in (404, 410):
            raise Gone
        if not 200 <= status < 300:
            raise Undelivered(f"the service answered {status}")
