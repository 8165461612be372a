"""Each request is answered in its visitor's language: the one chosen, or else the browser's."""

from starlette.concurrency import run_in_threadpool
from starlette.datastructures import MutableHeaders
from starlette.requests import HTTPConnection
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from pacenote.core.language import ENGLISH, Language, speaking
from pacenote.files.catalogues import language_codes, language_named

COOKIE = "pacenote_language"
"""The page's switch sets it."""


def wanted_code(chosen: str, accepted: str) -> str:
    """Return the best code for a cookie and an `Accept-Language`, which browsers send in order."""
    codes = {code.casefold(): code for code in language_codes()}
    for wish in chosen, *accepted[:200].split(","):
        code = wish.partition(";")[0].strip().casefold().replace("-", "_")
        if found := codes.get(code) or codes.get(code.partition("_")[0]):
            return found
    return ENGLISH.code


class LanguageMiddleware:
    def __init__(self, app: ASGIApp) -> None:
        self.app = app
        self.loaded: dict[str, Language] = {}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http" or scope["path"].startswith("/static/"):
            return await self.app(scope, receive, send)
        request = HTTPConnection(scope)
        chosen, accepted = request.cookies.get(COOKIE, ""), request.headers.get("accept-language")
        if (code := wanted_code(chosen, accepted or "")) not in self.loaded:
            self.loaded[code] = await run_in_threadpool(language_named, code)

        async def send_varying(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).add_vary_header("Accept-Language, Cookie")
            await send(message)

        with speaking(self.loaded[code]):
            return await self.app(scope, receive, send_varying)
