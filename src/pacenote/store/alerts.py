"""Who is alerted about which table, and the addresses that they have given.

A row that is owed a message is claimed by changing its `claim`, so only one process sends it.
"""

import secrets
from collections.abc import Callable, Collection
from contextlib import suppress
from typing import Any, Literal, TypeVar

import sqlalchemy as sa
from msgspec import Struct, structs
from sqlalchemy.exc import IntegrityError

from pacenote.store.clubs.schema import clubs, drivers, rounds
from pacenote.store.repository import Repository
from pacenote.store.schema import addresses, outbox, push_keys, subscriptions, tables
from pacenote.store.series import has_link, ids_in_series, lock_series

CHANNEL = -1
"""This takes the place of a seat, for the whole table's chat channel."""

FROM_NOW_ON = ""
"""As `told`, this means that nothing that has happened by the first look is news."""

Standing = Literal["asked", "confirmed", "refused", "stopped"]
Kind = Literal["mail", "push"]
Occasion = Literal["opens", "closes", "final"]


def new_claim() -> str:
    return secrets.token_hex(8)


class Address(Struct, frozen=True):
    """This is one browser's request to be written to."""

    secret: str
    address: str
    """This is an email address, or a device's endpoint and keys."""
    mailbox: str
    serial: int
    """It numbers a mailbox's requests, so that two at once cannot both pass its limit."""
    browser: str
    asker: str
    """This names the table and the seat."""
    asked: float
    standing: Standing = "asked"
    confirmer: str = ""
    """This is the browser in which it was confirmed."""
    sent: bool = False
    claim: str = ""
    held_until: float = 0
    failures: int = 0
    language: str = "en"
    kind: Kind = "mail"


class Subscription(Struct, frozen=True):
    table_id: str
    seat: int
    zone: str
    told: str
    """This is JSON, of what it has been alerted to already."""
    link: str = ""
    """This is the seat's link when it was made. It lapses with that link."""
    sends_link: bool = False
    secret: str | None = None
    """This is its address's secret."""
    channel: str = ""
    revision: int = -1
    """This was the table's revision when it was last looked at."""
    due: float | None = None
    """This is when to look again, if the table does not change before."""
    claim: str = ""
    held_until: float = 0
    failures: int = 0
    language: str = "en"
    """This is a channel's language. An address has its own."""


class Message(Struct, frozen=True):
    """This is an alert to a driver about a round. It is worded when it is sent."""

    id: str
    secret: str
    """This is its address's secret."""
    kind: Occasion
    round_id: str
    expires: float
    """It is not sent after this, which is set to 0 once it has been."""
    claim: str = ""
    held_until: float = 0
    failures: int = 0


class AboutRound(Struct, frozen=True):
    name: str
    club: str
    closes: float
    zone: str
    """This is the time zone of the driver who is told."""


Row = TypeVar("Row", Address, Subscription, Message)
_TABLES: dict[type, sa.Table] = {Address: addresses, Subscription: subscriptions, Message: outbox}
_A, _S = addresses.c, subscriptions.c


class Alerts(Repository):
    def _rows(self, kind: type[Row], query: sa.Select[Any]) -> list[Row]:
        return [kind(**row._mapping) for row in self._db.rows(query)]

    def address(self, secret: str) -> Address | None:
        row = self._db.first(sa.select(addresses).where(_A.secret == secret))
        return Address(**row._mapping) if row else None

    def requests_to(self, mailbox: str) -> list[Address]:
        """Return a mailbox's requests, the latest first."""
        query = sa.select(addresses).where(_A.mailbox == mailbox).order_by(_A.serial.desc())
        return self._rows(Address, query)

    def confirmed_by(self, browser: str) -> list[Address]:
        mine = sa.or_(_A.browser == browser, _A.confirmer == browser), _A.standing == "confirmed"
        return self._rows(Address, sa.select(addresses).where(*mine).order_by(_A.asked.desc()))

    def unanswered(self, since: float, asker: str | None = None) -> int:
        unanswered = _A.asked > since, _A.standing.in_(("asked", "refused"))
        query = sa.select(sa.func.count()).where(*unanswered)
        return int(self._db.scalar(query.where(_A.asker == asker) if asker else query))

    def devices(self, since: float, asker: str | None = None) -> int:
        query = sa.select(sa.func.count()).where(_A.asked > since, _A.kind == "push")
        return int(self._db.scalar(query.where(_A.asker == asker) if asker else query))

    def push_keys(self, make: Callable[[], tuple[str, str]]) -> tuple[str, str]:
        """Return the private and the public key, which are made when they are first asked for."""
        while not (row := self._db.first(sa.select(push_keys))):
            private, public = make()
            with suppress(IntegrityError):
                self._db.write(sa.insert(push_keys).values(id=1, private=private, public=public))
        return row.private, row.public

    def set_language(self, request: Address, code: str) -> None:
        """It holds for the address, whichever browser gave it.

        Anybody can type an address, so until a request is confirmed it holds for that alone.
        """
        same = sa.func.lower(_A.address) == request.address.lower()
        which = same if request.standing == "confirmed" else _A.secret == request.secret
        query = sa.update(addresses).where(_A.mailbox == request.mailbox, which)
        self._db.write(query.values(language=code))

    def set_channels_language(self, table_id: str, code: str) -> None:
        tied = _S.table_id.in_(ids_in_series(table_id)), _S.seat == CHANNEL
        self._db.write(sa.update(subscriptions).where(*tied).values(language=code))

    def ask(self, request: Address) -> bool:
        """Store a request, or return False if another to its mailbox got in first."""
        try:
            self._db.write(sa.insert(addresses).values(structs.asdict(request)))
        except IntegrityError:
            return False
        return True

    def confirm(self, request: Address, browser: str) -> None:
        """Confirm a request, and any other that the same browser made for the same address."""
        same = _A.address == request.address, _A.browser == request.browser, _A.standing == "asked"
        confirmed = {"standing": "confirmed", "confirmer": browser}
        self._db.write(sa.update(addresses).where(*same).values(confirmed))

    def refuse(self, request: Address) -> None:
        self._end(_A.secret == request.secret, "refused")

    def forget(self, request: Address) -> None:
        """Stop every table's alerts to an address, whichever browser confirmed it."""
        same = sa.func.lower(_A.address) == request.address.lower()
        self._end((_A.mailbox == request.mailbox) & same & (_A.standing == "confirmed"), "stopped")

    def forget_device(self, owner: str, browser: str) -> None:
        self._end(
            (_A.kind == "push") & (_A.browser == owner) & (_A.confirmer == browser), "stopped"
        )

    def _end(self, which: sa.ColumnElement[bool], standing: Standing) -> None:
        self._db.write(
            sa.delete(subscriptions).where(_S.secret.in_(sa.select(_A.secret).where(which))),
            sa.update(addresses).where(which).values(standing=standing, address=""),
        )

    def purge(self, unconfirmed_before: float, unused_before: float) -> None:
        for_rounds = sa.exists().where(drivers.c.alerts == _A.secret)
        used = sa.exists().where(_S.secret == _A.secret) | for_rounds
        self._db.write(
            sa.delete(outbox).where(outbox.c.expires < unconfirmed_before),
            sa.delete(addresses).where(_A.standing != "confirmed", _A.asked < unconfirmed_before),
            sa.delete(addresses).where(_A.asked < unused_before, ~used),
        )

    def of_table(self, table_id: str) -> dict[int, Subscription]:
        rows = self._rows(Subscription, sa.select(subscriptions).where(_S.table_id == table_id))
        return {each.seat: each for each in rows}

    def subscribe(self, new: Subscription) -> None:
        """Replace what the seat had, at every table of the series that has the same link."""
        row = structs.asdict(new) | {"claim": new_claim()}
        with self._db.writer.begin() as connection:
            lock_series(connection, new.table_id)
            alike = ids_in_series(new.table_id).where(has_link(new.link))
            connection.execute(
                sa.delete(subscriptions).where(_S.table_id.in_(alike), _S.seat == new.seat)
            )
            for each in connection.scalars(alike).all():
                told = new.told if each == new.table_id else FROM_NOW_ON
                connection.execute(sa.insert(subscriptions), row | {"table_id": each, "told": told})

    def unsubscribe(self, old: Subscription) -> None:
        """End it throughout the series, unless another holder has since subscribed the seat."""
        same = _S.table_id.in_(ids_in_series(old.table_id)), _S.seat == old.seat
        self._db.write(sa.delete(subscriptions).where(*same, _S.link == old.link))

    def carry_over(self, connection: sa.Connection, table_id: str, rematch: str) -> None:
        """A rematch has the same links, and so the same alerts, with nothing told yet."""
        fresh = structs.asdict(Subscription(rematch, 0, "", "{}"))
        kept = "seat", "zone", "link", "sends_link", "secret", "channel", "language"
        values = {name: _S[name] if name in kept else sa.literal(fresh[name]) for name in fresh}
        del values["due"]
        rows = sa.select(*values.values()).where(_S.table_id == table_id)
        connection.execute(sa.insert(subscriptions).from_select(list(values), rows))

    def to_ask(self, now: float, since: float) -> list[Address]:
        """Return the confirmations that are to be sent."""
        owed = ~_A.sent, _A.standing == "asked", _A.held_until <= now, _A.asked > since
        return self._rows(Address, sa.select(addresses).where(*owed).order_by(_A.held_until))

    def to_send(self, now: float) -> list[Message]:
        owed = outbox.c.expires > now, outbox.c.held_until <= now
        return self._rows(Message, sa.select(outbox).where(*owed).order_by(outbox.c.held_until))

    def round_of(self, message: Message) -> AboutRound | None:
        """Return None if the round is gone, or its driver no longer listens at that address."""
        query = sa.select(rounds.c.name, clubs.c.name, rounds.c.closes, drivers.c.zone)
        query = query.select_from(rounds).join(clubs, clubs.c.id == rounds.c.club_id)
        query = query.join(drivers, drivers.c.alerts == message.secret)
        row = self._db.first(query.where(rounds.c.id == message.round_id))
        return AboutRound(*row) if row else None

    def stop_rounds(self, secret: str) -> None:
        self._db.write(
            sa.update(drivers).where(drivers.c.alerts == secret).values(alerts=""),
            sa.delete(outbox).where(outbox.c.secret == secret),
        )

    def to_look_at(
        self, now: float, kinds: Collection[Kind], channels: Collection[str]
    ) -> list[Subscription]:
        """Return those whose table has changed or whose time has come, if they can be reached."""
        reached = _S.channel.in_(channels) | (_A.kind.in_(kinds) & (_A.standing == "confirmed"))
        stirred = sa.or_(_S.revision != tables.c.revision, _S.due <= now)
        query = sa.select(subscriptions).join(tables).outerjoin(addresses)
        query = query.where(reached, stirred, _S.held_until <= now).order_by(_S.held_until)
        return self._rows(Subscription, query)

    def change(self, seen: Row, **values: Any) -> Row | None:
        """Return the changed row, or None if it has been changed or removed since it was seen."""
        values["claim"] = new_claim()
        where: sa.Table = _TABLES[type(seen)]
        same = [key == getattr(seen, key.name) for key in (*where.primary_key, where.c.claim)]
        done = self._db.write(sa.update(where).where(*same).values(values))
        return structs.replace(seen, **values) if done else None
