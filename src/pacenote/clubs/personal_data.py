"""All that the server keeps about one driver: as a download, and deleting it."""

import io
import json
from contextlib import suppress
from zipfile import ZIP_DEFLATED, ZipFile

import msgspec

from pacenote.clubs import drivers, membership, tables
from pacenote.clubs.records import record_of
from pacenote.core.record import write_record
from pacenote.hosting.bulletins import moment
from pacenote.hosting.host import Host
from pacenote.hosting.meta import access_to, read_meta
from pacenote.hosting.table import NoSuchTable, Unreadable
from pacenote.store import owners
from pacenote.store.clubs.books import Books
from pacenote.store.clubs.rows import FORMER_DRIVER, Driver, Member

_DAMAGED = msgspec.DecodeError, ValueError, LookupError, TypeError


def archive(host: Host, driver: Driver) -> bytes:
    """Return a zip of the driver's details, results, records, chat, drafts and answers."""
    with host.store.clubs.reading() as books:
        clubs = [_club(books, m, host.now()) for m in books.members.all(driver_id=driver.id)]
        held = owners.holdings(books.connection, driver.id)
        drafts = owners.drafts_of(books.connection, driver.id)
        answers = owners.answers_of(books.connection, driver.id)
    about = {
        "name": driver.name,
        "colour": drivers.COLOURS[driver.colour],
        "created": moment(driver.created),
        "time_zone": driver.zone,
        "addresses": [each.address for each in host.store.alerts.confirmed_by(driver.id)],
        "clubs": clubs,
        "chat": (chat := []),
        "answers": [
            {"game": each.game, each.kind: each.puzzle, "at": moment(each.at), "right": each.right}
            for each in answers
        ],
    }
    packed = io.BytesIO()
    with ZipFile(packed, "w", ZIP_DEFLATED) as files:
        for table_id in sorted({row.table_id for row in held if row.link}):
            with suppress(NoSuchTable, Unreadable), host.table(table_id) as table:
                access = access_to(table.meta, {row.link for row in held})
                # The record of a time trial that is under way would count as a hint.
                if access.takes_part and not (table.attempt and not table.over):
                    record = write_record(table.match, abandoned=table.meta.closed)
                    files.writestr(f"records/{table_id}.json", record)
                chat += host.store.said_by(table_id, access.seats)
        for draft in drafts:
            files.writestr(f"drafts/{draft.game}/{draft.id}.toml", draft.text)
        files.writestr("driver.json", json.dumps(msgspec.to_builtins(about), indent=1))
    return packed.getvalue()


def _club(books: Books, member: Member, now: float) -> dict[str, object]:
    results = [
        {
            "round": round_.name,
            "closed": moment(round_.closes),
            "status": line.status,
            "place": line.place,
            "points": line.points,
            "seconds": line.seconds,
            "stage_seconds": [time.seconds for time in line.times],
            "table": line.drive.table_id,
        }
        for round_, line, _ in record_of(books, member, now).starts
    ]
    return {
        "club": books.clubs.one(id=member.club_id).name,
        "name": member.name,
        "team": member.team,
        "organiser": member.organiser,
        "joined": moment(member.joined),
        "left": member.left and moment(member.left),
        "results": results,
    }


def delete(host: Host, driver: Driver) -> None:
    """Delete a driver for good. Their results and races stay, under a neutral name."""
    with host.store.clubs.writing() as books:
        places, loose = books.members.all(driver_id=driver.id), []
        books.lock(*(member.club_id for member in places))
        _take_name_off_tables(books, driver, places)
        for member in places:
            taken = [each.name for each in books.members.all(club_id=member.club_id)]
            neutral = {"name": drivers.numbered(FORMER_DRIVER, taken), "team": ""}
            books.members.change(neutral, id=member.id)
            books.notices.delete(member_id=member.id, kind="renamed")
            if member.left is None:
                loose += membership.depart(books, host.now(), member)
        owners.let_go(books.connection, driver.id)
        books.drivers.delete(id=driver.id)
    tables.give_up(host, loose)


def _take_name_off_tables(books: Books, driver: Driver, places: list[Member]) -> None:
    held = owners.holdings(books.connection, driver.id)
    links, seats = {row.link for row in held}, {}
    for row in held:
        with suppress(*_DAMAGED):
            if (access := access_to(read_meta(row.meta), links)).seats or access.every_seat:
                seats[row.table_id] = access.seats
    for drive in books.drives.all(member_id={member.id for member in places}):
        if drive.table_id:
            seats[drive.table_id] = (drive.seat,)
    for table_id, own in sorted(seats.items()):
        with suppress(*_DAMAGED):
            owners.take_name_off(books.connection, table_id, own, driver.name)
