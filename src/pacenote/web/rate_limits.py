"""What one address may ask of the server, so that a flood from it holds up nobody else."""

import math
import re
import time
from collections import Counter
from dataclasses import dataclass

from limits import RateLimitItem, RateLimitItemPerDay, RateLimitItemPerHour, RateLimitItemPerMinute
from limits.storage import MemoryStorage
from limits.strategies import FixedWindowRateLimiter
from starlette.middleware.body_limit import RequestBodyLimitMiddleware
from starlette.requests import HTTPConnection, Request
from starlette.types import ASGIApp, Receive, Scope, Send
from starlette.websockets import WebSocket

from pacenote.core.errors import TooMany
from pacenote.core.language import language, tr, tr_later, translated
from pacenote.core.limits import COURSE_BYTES, RECORD_BYTES
from pacenote.web.problems import TooLarge, refusal
from pacenote.web.queues import Queues

_SMALL_BYTES = 64 * 1024
_AT_A_TABLE = re.compile(r"(?:/api|/games/\w+)?/tables/(\w{1,32})(?:/|$)")
_ABREAST = 4
_TRY_AGAIN_LATER = 1013


@dataclass(frozen=True)
class Limits:
    """These are for each address. docs/running/hosting.md states them."""

    tables_a_minute: int = 60
    tables_a_day: int = 1000
    changes_a_minute: int = 3000
    """They are counted at any one table."""
    megabytes_an_hour: int = 500
    waiting: int = 64
    """So many requests may wait at any one table, or else away from them all."""
    heavy: int = 1
    """So many `HEAVY` requests are worked on at once, whatever their tables."""
    sockets: int = 2500
    drivers_a_day: int = 600
    clubs_a_day: int = 50
    answers_a_day: int = 10_000

    def times(self, factor: int) -> "Limits":
        return Limits(**{name: value * factor for name, value in vars(self).items()})


def address_of(request: HTTPConnection) -> str:
    return request.client.host if request.client else ""


class RateLimiter:
    def __init__(self, limits: Limits) -> None:
        self.limits = limits
        self.heavy = Queues(limits.heavy, limits.waiting)
        self._windows = FixedWindowRateLimiter(MemoryStorage())

    def _count(self, rate: RateLimitItem, what: str, most: int, *whose: str, cost: int = 1) -> None:
        """`what` is English, since it names the count too."""
        if not self._windows.hit(rate, what, *whose, cost=cost):
            ends = self._windows.get_window_stats(rate, what, *whose).reset_time
            limit = language().fill(translated(what), {"most": most})
            problem = tr("this address is over the limit of {limit}", limit=limit)
            raise TooMany(problem, math.ceil(ends - time.time()))

    def _count_daily(self, what: str, most: int, address: str) -> None:
        self._count(RateLimitItemPerDay(most), what, most, address)

    def new_table(self, address: str) -> None:
        most, what = self.limits.tables_a_minute, tr_later("{most:,} new tables a minute")
        self._count(RateLimitItemPerMinute(most), what, most, address)
        self._count_daily(tr_later("{most:,} new tables a day"), self.limits.tables_a_day, address)

    def new_in_clubs(self, address: str, what: str) -> None:
        limits = {
            "drivers": (tr_later("{most:,} new drivers a day"), self.limits.drivers_a_day),
            "clubs": (tr_later("{most:,} new clubs a day"), self.limits.clubs_a_day),
        }
        self._count_daily(*limits[what], address)

    def new_answer(self, address: str) -> None:
        what = tr_later("{most:,} answers to puzzles a day")
        self._count_daily(what, self.limits.answers_a_day, address)

    def change(self, address: str, table_id: str) -> None:
        most = self.limits.changes_a_minute
        what = tr_later("{most:,} changes a minute at one table")
        self._count(RateLimitItemPerMinute(most), what, most, address, table_id)

    def upload(self, address: str, size: int) -> None:
        most, what = self.limits.megabytes_an_hour, tr_later("{most:,} MB of uploads an hour")
        self._count(RateLimitItemPerHour(most * 2**20), what, most, address, cost=size)


class LimitMiddleware:
    def __init__(self, app: ASGIApp, limiter: RateLimiter) -> None:
        self._app, self._limiter = app, limiter
        self._queues = Queues(_ABREAST, limiter.limits.waiting)
        self._sockets: Counter[str] = Counter()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "websocket":
            await self._socket(scope, receive, send)
        elif scope["type"] != "http" or scope["path"].startswith(("/static/", "/healthz")):
            await self._app(scope, receive, send)
        else:
            await self._request(Request(scope), receive, send)

    async def _request(self, request: Request, receive: Receive, send: Send) -> None:
        address, found = address_of(request), _AT_A_TABLE.match(request.scope["path"])
        key = address, found[1] if found else ""
        most = _SMALL_BYTES if found else _largest(request.scope["path"])
        try:
            self._admit(request, key, most)
        except (TooMany, TooLarge) as error:
            return await refusal(request, error)(request.scope, receive, send)
        async with self._queues.turn(key):
            app = RequestBodyLimitMiddleware(self._app, max_body_size=most)
            return await app(request.scope, receive, send)

    def _admit(self, request: Request, key: tuple[str, str], most: int) -> None:
        self._queues.check_room(key)
        if request.method in ("GET", "HEAD"):
            return
        stated = request.headers.get("content-length", "")
        # A body that does not state its length counts as the largest that it could be.
        unstated = most if "transfer-encoding" in request.headers else 0
        size = int(stated) if stated.isdecimal() else unstated
        if size > most:
            raise TooLarge(most)
        if key[1]:
            self._limiter.change(*key)
        elif size > _SMALL_BYTES:
            self._limiter.upload(key[0], size)

    async def _socket(self, scope: Scope, receive: Receive, send: Send) -> None:
        socket, most = WebSocket(scope, receive, send), self._limiter.limits.sockets
        address = address_of(socket)
        if self._sockets[address] >= most:
            await socket.accept()
            return await socket.close(_TRY_AGAIN_LATER, f"This address has {most:,} sockets open.")
        self._sockets[address] += 1
        try:
            return await self._app(scope, receive, send)
        finally:
            self._sockets[address] -= 1
            if not self._sockets[address]:
                del self._sockets[address]


def _largest(path: str) -> int:
    """A course may double in JSON, and a form has more in it than its file."""
    return 2 * COURSE_BYTES if path.startswith("/api/") else RECORD_BYTES + _SMALL_BYTES
