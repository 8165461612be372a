"""Sends what is owed, from one thread and with no table locked, so that no race waits on it."""

import logging
import time
from collections import Counter, defaultdict, deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from threading import Event, Thread
from typing import Any

from pacenote.core.language import speaking
from pacenote.files.catalogues import language_named
from pacenote.hosting.alerts import letters
from pacenote.hosting.alerts.delivery import Letter, Route, Undelivered
from pacenote.hosting.alerts.news import look, read_told, told_so_far, write_told
from pacenote.hosting.alerts.push import Gone, Pusher, PushRoute
from pacenote.hosting.alerts.settings import Settings
from pacenote.hosting.alerts.signing_up import CONFIRM_DAYS, REMEMBERED_DAYS, is_current
from pacenote.hosting.host import Host
from pacenote.hosting.table import NoSuchTable, Unreadable
from pacenote.kit.terms import DAY, HOUR
from pacenote.store.alerts import FROM_NOW_ON, Address, Kind, Message, Row, Subscription

logger = logging.getLogger(__name__)

CLAIM_SECONDS = 300
"""A process that has claimed a message and not sent it by then is taken to have died."""
MOST_TRIES = 30
"""They span about a day."""
POSTS_AN_HOUR = 120
"""Each channel has this limit, since anybody who can make a table can tie it to one."""
_ROUND_SECONDS = 2.0
_FAILURES_A_ROUND = 3
"""Then a server is left until the next round, so that its time-outs delay no other."""
_UNUSED_DAYS = 400
_SENT = {"expires": 0}

AnyRoute = Route | PushRoute


class AlertSender:
    def __init__(
        self, host: Host, settings: Settings, site: str, clock: Callable[[], float] = time.time
    ) -> None:
        """Links begin with `site`. It is the operator's word, and never taken from a request."""
        self.settings, self.site = settings, site
        self._host, self._alerts, self._clock = host, host.store.alerts, clock
        push = settings.push if site.startswith("https://") else None
        self.pusher = Pusher(push, self._alerts) if push else None
        offered: dict[Kind, object] = {"mail": settings.mail, "push": push}
        self.kinds = [kind for kind, way in offered.items() if way]
        self._failed: Counter[AnyRoute] = Counter()
        self._posted: dict[AnyRoute, deque[float]] = defaultdict(
            lambda: deque(maxlen=POSTS_AN_HOUR)
        )
        self._purged = 0.0
        self._stopping = Event()

    @contextmanager
    def running(self) -> Iterator[None]:
        thread = Thread(target=self._run, name="alerts", daemon=True)
        self._stopping.clear()
        thread.start()
        try:
            yield
        finally:
            self._stopping.set()
            # A message on its way is seen out, so that the next start does not repeat it.
            thread.join(30)

    def _run(self) -> None:
        while not self._stopping.wait(_ROUND_SECONDS):
            try:
                self.go_round()
            except Exception as error:
                # A database's message would repeat addresses and links.
                logger.error("Alerts are held up by %s. Trying again.", type(error).__name__)

    def go_round(self) -> None:
        now, mail, channels = self._clock(), self.settings.mail, self.settings.channels
        self._failed.clear()
        if now > self._purged + HOUR:
            self._alerts.purge(now - REMEMBERED_DAYS * DAY, now - _UNUSED_DAYS * DAY)
            self._purged = now
        for request in self._alerts.to_ask(now, now - CONFIRM_DAYS * DAY) if mail else ():
            if mail and self._may_try(mail):
                with speaking(language_named(request.language)):
                    letter = letters.confirmation(self.site, request.secret)
                self._send(request, mail, letter, request, {"sent": True})
        for message in self._alerts.to_send(now) if self.kinds else ():
            self._post(message)
        for subscription in self._alerts.to_look_at(now, self.kinds, list(channels)):
            to = self._confirmed(subscription.secret) if subscription.secret else None
            route = self._route(to) if to else channels.get(subscription.channel)
            if route and self._may_try(route):
                with speaking(language_named((to or subscription).language)):
                    self._look_at(subscription, route, to)

    def _confirmed(self, secret: str) -> Address | None:
        found = self._alerts.address(secret)
        return found if found and found.standing == "confirmed" else None

    def _route(self, to: Address) -> AnyRoute | None:
        if to.kind == "mail":
            return self.settings.mail
        return self.pusher.route(to.address) if self.pusher else None

    def _may_try(self, route: AnyRoute) -> bool:
        posted = self._posted[route]
        full = len(posted) == POSTS_AN_HOUR and posted[0] > self._clock() - HOUR
        return not (full or self._stopping.is_set()) and self._failed[route] < _FAILURES_A_ROUND

    def _post(self, message: Message) -> None:
        to, about = self._confirmed(message.secret), self._alerts.round_of(message)
        if not (to and about):
            self._alerts.change(message, **_SENT)
        elif (route := self._route(to)) and self._may_try(route):
            with speaking(language_named(to.language)):
                letter = letters.message(self.site, message, about, to.kind)
            self._send(message, route, letter, to, _SENT)

    def _look_at(self, subscription: Subscription, route: AnyRoute, to: Address | None) -> None:
        now = self._clock()
        try:
            with self._host.table(subscription.table_id) as table:
                if not is_current(table, subscription):
                    return self._alerts.unsubscribe(subscription)
                fresh = subscription.told == FROM_NOW_ON
                told = told_so_far(table) if fresh else read_told(subscription.told)
                news = look(table, subscription.seat, told, now, self.settings.wait_seconds)
                letter = letters.alert(
                    self.site, table, subscription, news, to.kind if to else None
                )
                done = {"told": write_told(news.told), "revision": table.revision, "due": news.due}
        except NoSuchTable:
            return None
        except Exception as error:
            if not isinstance(error, Unreadable):  # The scheduler reports those.
                kind = type(error).__name__
                logger.error("Table %s's alerts are held up by %s.", subscription.table_id, kind)
            self._alerts.change(subscription, held_until=now + HOUR)
            return None
        if letter is None:
            self._alerts.change(subscription, **done)
        else:
            self._send(subscription, route, letter, to, done)
        return None

    def _send(
        self, row: Row, route: AnyRoute, letter: Letter, to: Address | None, done: dict[str, Any]
    ) -> None:
        """A failure stores nothing as told, so that the next try says what is true by then."""
        claimed = self._alerts.change(row, held_until=self._clock() + CLAIM_SECONDS)
        if claimed is None:
            return
        try:
            route.send(letter, to.address if to else None)
        except Gone:
            assert to
            self._alerts.forget(to)
        except Undelivered as why:
            self._failed[route] += 1
            failures = row.failures + 1
            pause = min(30 * 2 ** min(row.failures, 7), HOUR)
            given_up = failures >= MOST_TRIES
            then = "It is dropped" if given_up else f"Trying again in {pause} seconds"
            logger.warning("An alert by %s failed (%s). %s.", route.service, why, then)
            later = {"held_until": self._clock() + pause, "failures": failures}
            self._alerts.change(claimed, **later, **(done if given_up else {}))
        else:
            if to is None:
                self._posted[route].append(self._clock())
            self._alerts.change(claimed, held_until=0, failures=0, **done)
