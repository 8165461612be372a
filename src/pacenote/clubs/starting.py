"""Starting a round: a solo attempt, or one's seat in a heat. Sitting one out is here too."""

import secrets
from contextlib import suppress

from pacenote.clubs import heats, tables
from pacenote.clubs.access import DAILY, as_member
from pacenote.clubs.results import results_of
from pacenote.core.errors import BadInput
from pacenote.core.language import tr
from pacenote.hosting import seating
from pacenote.hosting.host import Host
from pacenote.hosting.meta import InRound
from pacenote.kit.registry import game_of
from pacenote.kit.web.access import Access
from pacenote.store.clubs.books import Books
from pacenote.store.clubs.rows import Drive, Driver, Member, Round


def _used(drive: Drive) -> BadInput:
    match drive.source:
        case "claim":
            cure = tr("Wait for an organiser to accept them")
            return BadInput(tr("you have sent times from a real board"), cure)
        case "board":
            return BadInput(tr("you have a result from a real board"), tr("See the round's page"))
        case "outside":
            return BadInput(tr("you have a result in this round"), tr("See the round's page"))
    return BadInput(tr("you are sitting this round out"), tr("Drive in the next"))


def entered(books: Books, round_id: str, driver: Driver | None) -> tuple[Member, Round]:
    """Return the member and the round, with its club locked."""
    books.lock(club_id := books.rounds.one(id=round_id).club_id)
    return as_member(books, club_id, driver), books.rounds.one(id=round_id)


def check_open(round_: Round, now: float) -> None:
    if now < round_.opens:
        raise BadInput(tr("this round has not opened"), tr("Come back when it does"))
    if now >= round_.closes:
        raise BadInput(tr("this round has closed"), tr("See its results"))


def latest_drive(books: Books, round_id: str, member_id: str) -> Drive | None:
    drives = books.drives.all(round_id=round_id, member_id=member_id)
    return max(drives, key=lambda drive: drive.final, default=None)


def start(host: Host, round_id: str, driver: Driver) -> Drive:
    """Return the member's race in a round, which is the same one however often it is asked for."""
    with host.store.clubs.reading() as books:
        member, round_ = entered(books, round_id, driver)
        drive = latest_drive(books, round_id, member.id)
    if drive is None:
        check_open(round_, host.now())
        drive = _first_drive(host, round_id, driver, _ghost(host, round_))
    if drive.source != "table":
        raise _used(drive)
    if drive.withdrawn:
        raise BadInput(tr("you have withdrawn from this round"), tr("Drive in the next"))
    assert drive.table_id
    with host.table(drive.table_id) as table:
        link = table.meta.links[drive.seat]
        host.store.browsers.remember(driver.id, table.id, link)  # It may have been forgotten.
        if drive.seat in table.meta.vacant and not table.over:
            own = Access(seats=(drive.seat,))
            with suppress(seating.Taken):  # By another tap, through another process.
                seating.claim(table, own, drive.seat, member.name, secrets.token_hex(16), link)
    return drive


def _first_drive(host: Host, round_id: str, driver: Driver, ghost: str) -> Drive:
    with host.store.clubs.writing() as books:
        member, round_ = entered(books, round_id, driver)
        if drive := latest_drive(books, round_id, member.id):
            return drive
        check_open(round_, host.now())
        if round_.format.kind == "outside":
            raise BadInput(
                tr("this round is run by a game master or referee"), tr("Ask an organiser")
            )
        if round_.format.kind == "solo":
            in_round = InRound(round_id, round_.club_id == DAILY, ghost)
            tables.seat_field(host, books, round_, [member], in_round)
        elif round_.phase == "final" or host.now() >= heats.heats_end(round_):
            raise BadInput(tr("the heats are over"), tr("Drive in the next round"))
        else:
            heats.draw(host, books, round_)
        if (drive := latest_drive(books, round_id, member.id)) is None:
            raise BadInput(
                tr("everyone else has a heat already"), tr("Try again when another has joined")
            )
    return drive


def _ghost(host: Host, round_: Round) -> str:
    """Return the ghost of the fastest driver so far who drove here, if the round allows one."""
    if round_.format.kind != "solo" or not round_.format.splits:
        return ""
    with host.store.clubs.reading() as books:
        lines = results_of(books, [round_], host.now())[round_.id]
    raced = (line.drive for line in lines if line.place and line.drive.times is None)
    if (leader := next(raced, None)) is None or leader.table_id is None:
        return ""
    with host.table(leader.table_id) as table:
        return game_of(table.match).ui.contests.ghost(table.match)


def sit_out(host: Host, round_id: str, driver: Driver | None, out: bool) -> None:
    """Whoever sits an open round out may watch the others, and so cannot change their mind."""
    with host.store.clubs.writing() as books:
        member, round_ = entered(books, round_id, driver)
        drive, now = latest_drive(books, round_id, member.id), host.now()
        if now >= round_.closes or (drive and drive.source != "none"):
            raise BadInput(
                tr("it is too late to sit this round out"), tr("Resign at your table instead")
            )
        if out and not drive:
            books.drives.add(Drive(round_id, member.id, False, "none", now, withdrawn=True))
        elif drive and not out:
            if now >= round_.opens:
                raise BadInput(tr("the round has opened without you"), tr("Drive in the next"))
            books.drives.delete(round_id=round_id, member_id=member.id)
