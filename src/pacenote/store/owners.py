"""What belongs to a browser or a driver, besides clubs: links, drafts, answers and addresses."""

import json
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import sqlalchemy as sa
from msgspec import structs

from pacenote.store.alerts import Subscription
from pacenote.store.schema import addresses, answers, drafts, held, remarks, subscriptions, tables
from pacenote.store.series import has_link

_T = tables.c


def holdings(connection: sa.Connection, owner: str) -> Sequence[Any]:
    """Return the `table_id`, the `link` and the table's `meta` for each link that is held."""
    query = sa.select(held.c.table_id, held.c.link, _T.sitting.label("meta")).join(tables)
    return connection.execute(query.where(held.c.browser == owner)).all()


def drafts_of(connection: sa.Connection, owner: str) -> Sequence[Any]:
    return connection.execute(sa.select(drafts).where(drafts.c.browser == owner)).all()


def answers_of(connection: sa.Connection, owner: str) -> Sequence[Any]:
    query = sa.select(answers).where(answers.c.browser == owner)
    return connection.execute(query.order_by(answers.c.at)).all()


def hold(connection: sa.Connection, owner: str, table_id: str, link: str) -> None:
    connection.execute(sa.insert(held).values(browser=owner, table_id=table_id, link=link))


def subscribe(connection: sa.Connection, owner: str, table_id: str, seat: int, **to: str) -> None:
    """Alert an owner to a new table at which they hold one seat. `to` has `secret` and `zone`."""
    mine = held.c.browser == owner, held.c.table_id == table_id
    link = connection.execute(sa.select(held.c.link).where(*mine)).scalar_one()
    row = structs.asdict(Subscription(table_id, seat, "", "{}", link)) | to
    if connection.scalar(sa.select(addresses.c.secret).filter_by(secret=to["secret"])):
        connection.execute(sa.insert(subscriptions), row)


def hand_over(connection: sa.Connection, owner: str, heir: str) -> None:
    """Give all that one has to another. Of two copies of a draft, the later is kept."""
    for table in held, drafts, answers:
        other = table.alias()
        same = [other.c[key.name] == key for key in table.primary_key if key.name != "browser"]
        if table is drafts:
            later = sa.exists().where(*same, other.c.browser == owner)
            later = later.where(other.c.changed > drafts.c.changed)
            connection.execute(sa.delete(drafts).where(drafts.c.browser == heir, later))
        has_it = sa.exists().where(*same, other.c.browser == heir)
        connection.execute(sa.delete(table).where(table.c.browser == owner, has_it))
        connection.execute(sa.update(table).where(table.c.browser == owner).values(browser=heir))
    given = sa.update(addresses).filter_by(browser=owner)
    connection.execute(given.values(browser=heir))
    # A device stays tied to its own browser, so that signing out there silences it.
    confirmed = sa.update(addresses).filter_by(confirmer=owner, kind="mail")
    connection.execute(confirmed.values(confirmer=heir))


def relink(connection: sa.Connection, owner: str, heir: str, renewed: Mapping[str, str]) -> None:
    """Replace each of an owner's old links with its new one, which the heir alone then holds."""
    for old, new in renewed.items():
        mine = held.c.browser == owner, held.c.link == old
        at = tables.alias()
        series = sa.select(at.c.series).where(at.c.id.in_(sa.select(held.c.table_id).where(*mine)))
        replaced = {"sitting": sa.func.replace(_T.sitting, old, new), "revision": _T.revision + 1}
        query = sa.update(tables).where(_T.series.in_(series), has_link(old))
        connection.execute(query.values(replaced))
        connection.execute(sa.update(held).where(*mine).values(browser=heir, link=new))


def let_go(connection: sa.Connection, owner: str) -> None:
    for table in held, drafts, answers:
        connection.execute(sa.delete(table).where(table.c.browser == owner))
    given = sa.or_(addresses.c.browser == owner, addresses.c.confirmer == owner)
    connection.execute(sa.delete(addresses).where(given))


def take_name_off(
    connection: sa.Connection, table_id: str, seats: Sequence[int], name: str
) -> None:
    """Give a neutral name to these seats and any person's of this name, and wipe their chat."""
    query = sa.select(_T.opening, _T.drivers).where(_T.id == table_id)
    row = connection.execute(query.with_for_update()).one()
    record, drivers = json.loads(row.opening), json.loads(row.drivers)
    taken = {each.casefold() for each in drivers} | {s["name"].casefold() for s in record["seats"]}
    neutral = (f"Former driver {number}" for number in range(1, 2 * len(taken) + 2))
    free = (each for each in neutral if each.casefold() not in taken)
    said = sa.update(remarks).where(remarks.c.table_id == table_id)
    for number, seat in enumerate(record["seats"]):
        if number in seats or (seat["name"] == name and not seats and not seat.get("bot")):
            old, seat["name"] = seat["name"], next(free)
            drivers[number] = seat["name"]
            wiped = {"speaker": seat["name"], "text": "(deleted)"}
            connection.execute(said.where(remarks.c.seat == number).values(wiped))
            renamed = sa.func.replace(remarks.c.text, old, seat["name"])
            connection.execute(said.where(remarks.c.speaker == "").values(text=renamed))
    changed = {"opening": json.dumps(record), "drivers": json.dumps(drivers)}
    connection.execute(
        sa.update(tables).where(_T.id == table_id).values(revision=_T.revision + 1, **changed)
    )


def delete_tables(connection: sa.Connection, table_ids: Iterable[str]) -> None:
    for table_id in table_ids:
        connection.execute(sa.delete(tables).where(_T.id == table_id))
