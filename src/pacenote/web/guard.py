"""Keeps other web sites from reading or driving this server through a visitor's browser."""

import socket
from contextlib import suppress
from ipaddress import ip_address
from urllib.parse import urlsplit

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'self'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
    ),
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cache-Control": "no-cache",
}


def host_names(listening_on: str) -> frozenset[str]:
    """The names that this server answers to, besides addresses."""
    names = {"localhost", listening_on.casefold()}
    if listening_on not in ("127.0.0.1", "::1", "localhost"):
        machine = socket.gethostname().casefold()
        names |= {machine, f"{machine}.local"}
    return frozenset(names)


class Guard:
    def __init__(self, app: ASGIApp, names: frozenset[str]) -> None:
        self.app = app
        self.names = names

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(_HEADERS)
            await send(message)

        app = self.app
        if scope["type"] == "http" and (
            why := self._refusal(scope["method"], Headers(scope=scope))
        ):
            app = PlainTextResponse(why, 403)
        await app(scope, receive, send_with_headers)

    def _refusal(self, method: str, headers: Headers) -> str:
        host = headers.get("host", "")
        if not self._known(host):
            return "This server does not answer to that name. Use the address that it printed."
        if method in ("GET", "HEAD") and headers.get("sec-fetch-mode", "navigate") == "navigate":
            return ""  # A link from anywhere may lead here.
        origin = headers.get("origin")
        if headers.get("sec-fetch-site", "none") not in ("same-origin", "none") or (
            origin is not None and origin.partition("://")[2].casefold() != host.casefold()
        ):
            return "This request came from another site. Use Pacenote's own pages."
        return ""

    def _known(self, host: str) -> bool:
        """Another site can point a name of its own at this machine, but never an address."""
        with suppress(ValueError):
            name = urlsplit(f"//{host}").hostname or ""
            return name in self.names or ip_address(name) is not None
        return False
