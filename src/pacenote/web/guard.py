"""Keeps other web sites from reading or driving this server through a visitor's browser."""

from contextlib import suppress
from ipaddress import ip_address
from urllib.parse import urlsplit

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send
from starlette.websockets import WebSocketClose

from pacenote.core.language import tr
from pacenote.web.reach import Reach

_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'self'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
    ),
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
}


class OriginGuard:
    def __init__(self, app: ASGIApp, reach: Reach) -> None:
        self.app = app
        self.names, self.public_url = reach.names(), reach.public_url.casefold()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                (headers := MutableHeaders(scope=message)).update(_HEADERS)
                headers.setdefault("Cache-Control", "no-cache")
            await send(message)

        app = self.app
        if scope["type"] != "lifespan" and (
            why := self._refusal(scope.get("method", ""), Headers(scope=scope))
        ):
            app = PlainTextResponse(why, 403) if scope["type"] == "http" else WebSocketClose(1008)
        await app(scope, receive, send_with_headers)

    def _refusal(self, method: str, headers: Headers) -> str:
        host = headers.get("host", "")
        if not self._known(host):
            return tr("This server does not answer to that name. Use the address that it printed.")
        if method in ("GET", "HEAD") and headers.get("sec-fetch-mode", "navigate") == "navigate":
            return ""  # A link from anywhere may lead here.
        origin = headers.get("origin", f"://{host}").casefold()
        ours = origin.partition("://")[2] == host.casefold() or origin == (self.public_url or None)
        if headers.get("sec-fetch-site", "none") not in ("same-origin", "none") or not ours:
            return tr("This request came from another site. Use Pacenote's own pages.")
        return ""

    def _known(self, host: str) -> bool:
        """Another site can point a name of its own at this machine, but never an address."""
        with suppress(ValueError):
            name = urlsplit(f"//{host}").hostname or ""
            return name in self.names or ip_address(name) is not None
        return False
