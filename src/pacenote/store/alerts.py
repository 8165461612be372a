"""Who is alerted about which table, and the addresses that they have given.

A row that is owed a message is claimed by changing its `claim`, so only one process sends it.
"""

import secrets
from collections.abc import Collection
from typing import Any, Literal, TypeVar

from msgspec import Struct, structs
from sqlalchemy import (
    ColumnElement,
    Connection,
    Engine,
    Select,
    Table,
    delete,
    exists,
    func,
    insert,
    literal,
    or_,
    select,
    update,
)
from sqlalchemy.exc import IntegrityError

from pacenote.store.schema import addresses, subscriptions, tables
from pacenote.store.series import has_link, ids_in_series, lock_series

CHANNEL = -1
"""In place of a seat: the whole table's chat channel."""

FROM_NOW_ON = ""
"""As `told`: nothing that has happened by the first look is news."""

Standing = Literal["asked", "confirmed", "refused", "stopped"]


def new_claim() -> str:
    return secrets.token_hex(8)


class Address(Struct, frozen=True):
    """One browser's request to be written to."""

    secret: str
    address: str
    mailbox: str
    serial: int
    """Counts a mailbox's requests, so that two made at once cannot both pass its limit."""
    browser: str
    asker: str
    """The table and seat."""
    asked: float
    standing: Standing = "asked"
    confirmer: str = ""
    """The browser in which it was confirmed."""
    sent: bool = False
    claim: str = ""
    held_until: float = 0
    failures: int = 0


class Subscription(Struct, frozen=True):
    table_id: str
    seat: int
    zone: str
    told: str
    """JSON: what it has been alerted to already."""
    link: str = ""
    """The seat's link when it was made. It lapses with that link."""
    sends_link: bool = False
    secret: str | None = None
    """Its address's."""
    channel: str = ""
    revision: int = -1
    """The table's, when it was last looked at."""
    due: float | None = None
    """When to look again, if the table does not change before."""
    claim: str = ""
    held_until: float = 0
    failures: int = 0


Row = TypeVar("Row", Address, Subscription)
_A, _S = addresses.c, subscriptions.c


class Alerts:
    def __init__(self, reader: Engine, writer: Engine) -> None:
        self._reader, self._writer = reader, writer

    def _rows(self, kind: type[Row], query: Select[Any]) -> list[Row]:
        with self._reader.connect() as connection:
            return [kind(**row) for row in connection.execute(query).mappings()]

    def _write(self, *statements: Any) -> bool:
        """In one transaction. Whether the last of them met a row."""
        with self._writer.begin() as connection:
            return [connection.execute(each).rowcount for each in statements][-1] > 0

    def address(self, secret: str) -> Address | None:
        return next(iter(self._rows(Address, select(addresses).where(_A.secret == secret))), None)

    def requests_to(self, mailbox: str) -> list[Address]:
        """The latest first."""
        query = select(addresses).where(_A.mailbox == mailbox).order_by(_A.serial.desc())
        return self._rows(Address, query)

    def confirmed_by(self, browser: str) -> list[Address]:
        mine = or_(_A.browser == browser, _A.confirmer == browser), _A.standing == "confirmed"
        return self._rows(Address, select(addresses).where(*mine).order_by(_A.asked.desc()))

    def unanswered(self, since: float, asker: str | None = None) -> int:
        query = select(func.count()).where(_A.asked > since, _A.standing.in_(("asked", "refused")))
        with self._reader.connect() as connection:
            return connection.scalar(query.where(_A.asker == asker) if asker else query) or 0

    def ask(self, request: Address) -> bool:
        """False if another request to its mailbox got in first."""
        try:
            self._write(insert(addresses).values(structs.asdict(request)))
        except IntegrityError:
            return False
        return True

    def confirm(self, request: Address, browser: str) -> None:
        """With it goes any other request that the same browser made for the same address."""
        same = _A.address == request.address, _A.browser == request.browser, _A.standing == "asked"
        self._write(update(addresses).where(*same).values(standing="confirmed", confirmer=browser))

    def refuse(self, request: Address) -> None:
        self._end(_A.secret == request.secret, "refused")

    def forget(self, request: Address) -> None:
        """Every table's alerts to an address, whichever browser confirmed it."""
        same = func.lower(_A.address) == request.address.lower()
        self._end((_A.mailbox == request.mailbox) & same & (_A.standing == "confirmed"), "stopped")

    def _end(self, which: ColumnElement[bool], standing: Standing) -> None:
        self._write(
            delete(subscriptions).where(_S.secret.in_(select(_A.secret).where(which))),
            update(addresses).where(which).values(standing=standing, address=""),
        )

    def purge(self, unconfirmed_before: float, unused_before: float) -> None:
        used = exists().where(_S.secret == _A.secret)
        self._write(
            delete(addresses).where(_A.standing != "confirmed", _A.asked < unconfirmed_before),
            delete(addresses).where(_A.asked < unused_before, ~used),
        )

    def of_table(self, table_id: str) -> dict[int, Subscription]:
        rows = self._rows(Subscription, select(subscriptions).where(_S.table_id == table_id))
        return {each.seat: each for each in rows}

    def subscribe(self, new: Subscription) -> None:
        """In place of what the seat had, at every table of the series that has the same link."""
        row = structs.asdict(new) | {"claim": new_claim()}
        with self._writer.begin() as connection:
            lock_series(connection, new.table_id)
            alike = ids_in_series(new.table_id).where(has_link(new.link))
            connection.execute(
                delete(subscriptions).where(_S.table_id.in_(alike), _S.seat == new.seat)
            )
            for each in connection.scalars(alike).all():
                told = new.told if each == new.table_id else FROM_NOW_ON
                connection.execute(insert(subscriptions), row | {"table_id": each, "told": told})

    def unsubscribe(self, old: Subscription) -> None:
        """Throughout the series, unless the seat has since been subscribed by another holder."""
        same = _S.table_id.in_(ids_in_series(old.table_id)), _S.seat == old.seat
        self._write(delete(subscriptions).where(*same, _S.link == old.link))

    def carry_over(self, connection: Connection, table_id: str, rematch: str) -> None:
        """A rematch has the same links, and so the same alerts, with nothing told yet."""
        fresh = structs.asdict(Subscription(rematch, 0, "", "{}"))
        kept = "seat", "zone", "link", "sends_link", "secret", "channel"
        values = {name: _S[name] if name in kept else literal(fresh[name]) for name in fresh}
        del values["due"]
        rows = select(*values.values()).where(_S.table_id == table_id)
        connection.execute(insert(subscriptions).from_select(list(values), rows))

    def to_ask(self, now: float, since: float) -> list[Address]:
        """The confirmations that are to be sent."""
        owed = ~_A.sent, _A.standing == "asked", _A.held_until <= now, _A.asked > since
        return self._rows(Address, select(addresses).where(*owed).order_by(_A.held_until))

    def to_look_at(self, now: float, mail: bool, channels: Collection[str]) -> list[Subscription]:
        """Those whose table has changed or whose time has come, if this process can reach them."""
        reached: ColumnElement[bool] = _S.channel.in_(channels)
        if mail:
            reached |= _A.standing == "confirmed"
        stirred = or_(_S.revision != tables.c.revision, _S.due <= now)
        query = select(subscriptions).select_from(subscriptions.join(tables).outerjoin(addresses))
        query = query.where(reached, stirred, _S.held_until <= now).order_by(_S.held_until)
        return self._rows(Subscription, query)

    def change(self, seen: Row, **values: Any) -> Row | None:
        """The row as it then is, or None if it has been changed or removed since it was seen."""
        values["claim"] = new_claim()
        where: Table = addresses if isinstance(seen, Address) else subscriptions
        same = [key == getattr(seen, key.name) for key in (*where.primary_key, where.c.claim)]
        done = self._write(update(where).where(*same).values(values))
        return structs.replace(seen, **values) if done else None
