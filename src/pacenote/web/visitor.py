"""Who is asking. A browser is known by a cookie, and a program sends a link's secret instead."""

import hashlib
import re
import secrets
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cached_property
from http.cookies import SimpleCookie
from typing import Annotated
from urllib.parse import urlsplit

import msgspec
from fastapi import Depends, Request
from starlette.datastructures import MutableHeaders
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from pacenote.clubs import drivers, fair_play
from pacenote.core.game import Course
from pacenote.core.language import tr
from pacenote.core.match import Match
from pacenote.hosting.coaching import BEST
from pacenote.hosting.host import Host, NewRows
from pacenote.hosting.meta import HOST, TableMeta, access_to, read_meta
from pacenote.hosting.table import NoSuchTable, Table, Unreadable
from pacenote.kit.contests import Attempt
from pacenote.kit.registry import game_of
from pacenote.kit.web.access import Access, NotAllowed
from pacenote.store.clubs.rows import Driver
from pacenote.store.store import Listing, Origin
from pacenote.web.rate_limits import address_of
from pacenote.web.reach import Reach, is_loopback

COOKIE = "pacenote_browser"
_COOKIE_FORM = re.compile(r"[\w-]{32}", re.ASCII)
_COOKIE_SECONDS = 400 * 24 * 60 * 60
"""This is the longest that browsers allow. Each visit to the front page renews it."""


class Visitor:
    def __init__(self, request: Request) -> None:
        self.request = request
        self.host: Host = request.app.state.host
        self.reach: Reach = request.app.state.reach
        cookie = request.cookies.get(COOKIE, "")
        self._cookie = cookie if _COOKIE_FORM.fullmatch(cookie) else ""
        scheme, _, secret = request.headers.get("authorization", "").partition(" ")
        self.bearer = secret.strip() if scheme.casefold() == "bearer" else None

    @property
    def browser(self) -> str:
        """Return what the database calls this browser, which does not give its cookie away."""
        return hashlib.sha256(self._cookie.encode()).hexdigest()

    @cached_property
    def is_operator(self) -> bool:
        operator = self.host.store.operator
        if self.bearer is not None:
            return secrets.compare_digest(self.bearer.encode(), operator.link().encode())
        return bool(self._cookie) and operator.held_by(self.browser)

    @cached_property
    def driver(self) -> Driver | None:
        if self.bearer is not None:
            return drivers.by_secret(self.host, self.bearer)
        if not self._cookie:
            return None
        with self.host.store.clubs.reading() as books:
            return books.driver_at(self.browser)

    @property
    def owner(self) -> str:
        """Return under what this visitor's links, drafts and addresses are kept."""
        return self.driver.id if self.driver else self.browser

    def recognise(self) -> None:
        """Give this browser its cookie, or renew it."""
        self._cookie = self._cookie or secrets.token_urlsafe(24)
        self.request.scope["state"][COOKIE] = self._cookie

    def remember(self, table_id: str, link: str = "") -> None:
        """From now on this browser holds a link, or with none only lists the table."""
        self.recognise()
        self.host.store.browsers.remember(self.owner, table_id, link)

    def held(self, table_id: str) -> set[str]:
        if self.bearer is not None and len(self.bearer) == drivers.SECRET_LENGTH:
            return self.host.store.browsers.links_of_driver(self.bearer, table_id)
        if self.bearer is not None:
            return {self.bearer}
        return self.host.store.browsers.links(self.browser, table_id) if self._cookie else set()

    @contextmanager
    def at(self, table_id: str) -> Iterator[tuple[Table, Access]]:
        """Give the table, locked and up to date, and what this visitor may do there."""
        with self.host.table(table_id) as table:
            if not (access := self._access(table_id, table.meta)).seats:
                self.check_watching(table)
            yield table, access

    def check_watching(self, table: Table) -> None:
        if table.meta.round and not self._access(table.id, table.meta).seats:
            fair_play.check_watching(self.host, table.meta.round.id, self.driver)

    def _access(self, table_id: str, meta: TableMeta) -> Access:
        operator = not meta.at_a_distance and self.is_operator
        return access_to(meta, self.held(table_id), operator)

    def create(
        self,
        match: Match,
        typed_dice: bool = False,
        origin: Origin = "raced",
        hints: bool = False,
        attempt: Attempt | None = None,
        meta: TableMeta | None = None,
    ) -> str:
        """Make a table, of which this browser is the host."""
        self._check_seats(match)
        self._count_table()
        return self._own(self.host.create(match, typed_dice, origin, hints, attempt, meta))

    def upload(self, table: NewRows) -> str:
        self._count_table()
        self.host.store.create(*table)
        return self._own(table.listing.id)

    def practise(self, table_id: str, step: int | None = None, seat: int | None = None) -> str:
        self._count_table()
        with self.at(table_id) as (table, access):
            referee = access.referee
            self._check_seats(table.match)
        return self._own(self.host.practise(table_id, step, seat, referee))

    def rematch(self, table: Table, access: Access) -> str:
        self._check_seats(table.match)
        made = self.host.rematch(table, access, self._count_table)
        if self.bearer is None:  # This browser may have forgotten the rematch.
            for link in self.held(table.id) & set(table.meta.links.values()):
                self.remember(made, link)
        return made

    def note_advice(self, course: Course) -> None:
        """Call it before any advice about a course is shown, and with no table locked."""
        self.check_advice(course)
        self.host.attempts.note_advice(self.browser, course)

    def check_advice(self, course: Course) -> None:
        fair_play.check_advice(self.host, self.driver, course)

    def races_unaided(self, course: Course) -> bool:
        """Say whether this visitor is driving a course without hints. Lock no table meanwhile."""
        helps = game_of(course).ui.contests.helps
        for each in self.host.store.browsers.without_hints(course.game, self.browser, self.bearer):
            with suppress(NoSuchTable, Unreadable), self.host.table(each) as table:
                # An attempt is marked instead, and a round has its own rule.
                if table.over or table.read_only or table.attempt or table.meta.round:
                    continue
                access, seats = self._access(each, table.meta), table.match.seats
                drives = any(access.drives(n) and not seat.bot for n, seat in enumerate(seats))
                if drives and helps(course, table.match.course):
                    return True
        return False

    def check_setting_up(self, course: Course) -> None:
        """Refuse to set a position up for somebody whose own race without hints it might be."""
        if self.races_unaided(course):
            problem = tr("you are racing {course} without hints", course=course.name)
            raise NotAllowed(problem, tr("Finish or delete that race, or choose another course"))

    def check_bots(self, course: Course, *bots: str | None) -> None:
        """To watch the best bot drive a course is to have advice on it."""
        if BEST in (bot and course.definition.bot_name(bot) for bot in bots):
            self.check_advice(course)

    def _check_seats(self, match: Match) -> None:
        self.check_bots(match.course, *(seat.bot for seat in match.seats))

    def _count_table(self) -> None:
        self.request.app.state.limiter.new_table(address_of(self.request))

    def _own(self, table_id: str) -> str:
        self.remember(table_id, read_meta(self.host.listing(table_id).meta).links[HOST])
        return table_id

    def delete(self, table_id: str) -> None:
        """It needs no replay, so that a damaged table can be deleted too."""
        self._access(table_id, _meta_of(self.host.listing(table_id))).need_host()
        self.host.delete(table_id)

    def tables(self) -> list[tuple[Listing, TableMeta, Access]]:
        """Return those that this browser knows and, for the operator, every one-screen table."""
        held = self.host.store.browsers.tables(self.browser) if self._cookie else {}
        operator, found = self.is_operator, []
        for listing in self.host.store.listings(None if operator else held.keys()):
            meta = _meta_of(listing)
            if listing.id in held or not meta.at_a_distance:
                access = access_to(meta, held.get(listing.id, ()), operator)
                found.append((listing, meta, access))
        return found

    @property
    def only_here(self) -> bool:
        """Say whether the links that this visitor is shown work on this computer alone."""
        return is_loopback(urlsplit(self.site).hostname)

    @property
    def site(self) -> str:
        """Return how a link that is to be sent to somebody else begins."""
        url, reach = self.request.url, self.reach
        own = f"{url.scheme}://{url.netloc}"
        return reach.public_url or (is_loopback(url.hostname) and reach.lan_url) or own

    def drivers_link(self, driver: Driver) -> str:
        return drivers.link_to(self.site, driver.secret)

    def link(self, table_id: str, secret: str = "") -> str:
        """The secret follows the `#`, which browsers send to no server, log or referrer."""
        address = f"{self.site}/tables/{table_id}"
        return f"{address}/join#{secret}" if secret else address


def _meta_of(listing: Listing) -> TableMeta:
    """If it is damaged, the table is left to the operator."""
    with suppress(msgspec.DecodeError):
        return read_meta(listing.meta)
    return TableMeta(links={HOST: secrets.token_hex()})


async def _visitor(request: Request) -> Visitor:
    return Visitor(request)


TheVisitor = Annotated[Visitor, Depends(_visitor)]


class CookieMiddleware:
    """It sets the cookie that `Visitor.recognise` asks for, on whatever a route answers."""

    def __init__(self, app: ASGIApp, secure: bool) -> None:
        self.app, self.secure = app, secure

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self.app(scope, receive, send)
        state = scope["state"] = dict(scope.get("state", ()))

        async def send_with_cookie(message: Message) -> None:
            if message["type"] == "http.response.start" and COOKIE in state:
                cookie = SimpleCookie({COOKIE: state[COOKIE]})[COOKIE]
                cookie.update({"max-age": str(_COOKIE_SECONDS), "path": "/", "samesite": "lax"})
                cookie["httponly"], cookie["secure"] = True, self.secure
                MutableHeaders(scope=message).append("set-cookie", cookie.OutputString())
            await send(message)

        return await self.app(scope, receive, send_with_cookie)
