"""Founding a club, joining and leaving it, and what its organisers do about its members."""

from collections.abc import Mapping

from msgspec.structs import replace

from pacenote.clubs import drivers, limits, tables
from pacenote.clubs.access import DAILY, as_member, as_organiser, new_id, tell
from pacenote.clubs.results import open_rounds, results_of
from pacenote.core.errors import BadInput, at
from pacenote.core.language import tr, tr_as
from pacenote.core.names import clean_name, distinct_name, look_alike_keys
from pacenote.hosting.host import Host
from pacenote.hosting.meta import new_link
from pacenote.hosting.seating import known_link
from pacenote.store.clubs.books import Books, NotFound
from pacenote.store.clubs.rows import Club, Drive, Driver, Member


def found(host: Host, driver: Driver, name: str, once: str = "") -> Club:
    with host.store.clubs.writing() as books:
        if club := books.clubs.first(id=(club_id := new_id(driver, once))):
            return club
        with at(tr_as("field", "name")):
            club = Club(club_id, clean_name(name), new_link(), host.now())
        _check_clubs(books, driver)
        books.clubs.add(club)
        books.members.add(replace(new_member(club.id, driver, host.now()), organiser=True))
    return club


def new_member(club_id: str, driver: Driver, now: float, name: str = "") -> Member:
    return Member(new_id(), club_id, driver.id, name or driver.name, driver.colour, new_link(), now)


def _check_clubs(books: Books, driver: Driver) -> None:
    clubs = books.members.all(books.members.c.club_id != DAILY, driver_id=driver.id, left=None)
    if len(clubs) >= limits.CLUBS_OF_A_DRIVER:
        problem = tr("the limit is {most:,} clubs for a driver", most=limits.CLUBS_OF_A_DRIVER)
        raise BadInput(problem, tr("Leave one"))


def invited_to(books: Books, club_id: str, invitation: str) -> Club:
    club = books.clubs.one(id=club_id)
    problem = tr("this invitation is wrong, or has been replaced")
    wrong = problem, tr("Ask an organiser for the new one")
    known_link([club.invitation], invitation.rpartition("#")[2], wrong)
    return club


def _admit(books: Books, now: float, club_id: str, driver: Driver, name: str = "") -> Member:
    """Somebody who comes back has their old place, and its results."""
    members = books.members.all(club_id=club_id)
    own = next((each for each in members if each.driver_id == driver.id), None)
    if own and own.left is None:
        return own
    _check_clubs(books, driver)
    present = sum(each.left is None for each in members)
    if present >= limits.MEMBERS:
        problem = tr("the limit is {most:,} members in a club", most=limits.MEMBERS)
        raise BadInput(problem, tr("Ask an organiser for room"))
    if own:
        books.members.change({"left": None}, id=own.id)
    else:
        with at(tr_as("field", "name")):
            name = distinct_name(name or driver.name, (each.name for each in members))
        books.members.add(own := new_member(club_id, driver, now, name))
    tell(books, now, own, "joined")
    return own


def join(host: Host, club_id: str, driver: Driver, invitation: str, name: str = "") -> Member:
    with host.store.clubs.writing() as books:
        books.lock(club_id)
        invited_to(books, club_id, invitation)
        return _admit(books, host.now(), club_id, driver, name)


def check_welcome(host: Host, club_id: str, invitation: str, name: str) -> None:
    """Refuse a newcomer before a driver is made for them."""
    with host.store.clubs.reading() as books:
        invited_to(books, club_id, invitation)
        distinct_name(name, (each.name for each in books.members.all(club_id=club_id)))


def edit_club(host: Host, club_id: str, driver: Driver | None, name: str, published: bool) -> None:
    with host.store.clubs.writing() as books:
        by = as_organiser(books, club_id, driver)
        if books.clubs.one(id=club_id).published != published:
            tell(books, host.now(), by, "published" if published else "unpublished")
        with at(tr_as("field", "name")):
            books.clubs.change({"name": clean_name(name), "published": published}, id=club_id)


def replace_invitation(host: Host, club_id: str, driver: Driver | None) -> None:
    with host.store.clubs.writing() as books:
        as_organiser(books, club_id, driver)
        books.clubs.change({"invitation": new_link()}, id=club_id)


def _present(books: Books, club_id: str, member_id: str) -> Member:
    return books.members.one(club_id=club_id, id=member_id, left=None)


def set_teams(host: Host, club_id: str, driver: Driver | None, teams: Mapping[str, str]) -> None:
    """Put members, by their ids, into teams. Closed rounds stay with the team that raced them.

    A member's first team also takes their earlier rounds in the seasons that are still running.
    """
    with host.store.clubs.writing() as books:
        as_organiser(books, club_id, driver)
        rounds, members = books.rounds.all(club_id=club_id), books.members.all(club_id=club_id)
        coming = {each.id for each in rounds if each.closes > host.now()}
        seasons = {each.season_id for each in rounds if each.id in coming}
        running = {each.id for each in rounds if each.season_id in seasons}
        spelled = {key: m.team for m in members if m.team for key in look_alike_keys(m.team)}
        for member in members:
            if (team := teams.get(member.id, member.team).strip()) == member.team:
                continue
            with at(member.name):
                for key in look_alike_keys(team := clean_name(team)) if team else ():
                    team = spelled.setdefault(key, team)
            books.members.change({"team": team}, id=member.id)
            books.drives.change({"team": team}, member_id=member.id, round_id=coming)
            books.drives.change({"team": team}, member_id=member.id, round_id=running, team="")


def set_organiser(
    host: Host, club_id: str, driver: Driver | None, member_id: str, organiser: bool
) -> None:
    with host.store.clubs.writing() as books:
        by, member = as_organiser(books, club_id, driver), _present(books, club_id, member_id)
        if member.organiser != organiser:
            _check_not_last(books, member)
            books.members.change({"organiser": organiser}, id=member.id)
            tell(books, host.now(), by, "promoted" if organiser else "demoted", member)


def _check_not_last(books: Books, member: Member) -> None:
    organisers = books.members.count(club_id=member.club_id, organiser=True, left=None)
    if member.organiser and organisers == 1:
        raise BadInput(tr("a club needs an organiser"), tr("Make another member one first"))


def move_place(host: Host, club_id: str, driver: Driver | None, member_id: str) -> Driver:
    """Give a member's place, results and races in this club to a new driver, and return it."""
    with host.store.clubs.writing() as books:
        by, member = as_organiser(books, club_id, driver), _present(books, club_id, member_id)
        if by.id == member.id:
            raise BadInput(
                tr("that place is your own"), tr("Replace your link on your driver's page")
            )
        new = drivers.add(books, host.now(), member.name, drivers.COLOURS[member.colour])
        books.members.change({"driver_id": new.id, "feed": new_link()}, id=member.id)
        drivers.pass_links(books, member.driver_id, new.id, _tables_of(books, member))
        tell(books, host.now(), by, "moved", member)
    return new


def _tables_of(books: Books, member: Member) -> set[str]:
    return {each.table_id or "" for each in books.drives.all(member_id=member.id, source="table")}


def leave(host: Host, club_id: str, driver: Driver | None) -> None:
    """The last member to leave takes the club with them."""
    with host.store.clubs.writing() as books:
        books.lock(club_id)
        member = as_member(books, club_id, driver)
        if club_id == DAILY:
            raise NotFound(tr("The daily stage is no club."))
        if books.members.count(club_id=club_id, left=None) > 1:
            _check_not_last(books, member)
        tell(books, host.now(), member, "left")
        loose = depart(books, host.now(), member)
    tables.give_up(host, loose)


def remove(host: Host, club_id: str, driver: Driver | None, member_id: str, strike: bool) -> None:
    """To `strike` a member out takes away their results too, and so moves up those behind them."""
    with host.store.clubs.writing() as books:
        by = as_organiser(books, club_id, driver)
        member = books.members.one(club_id=club_id, id=member_id)
        if by.id == member.id:
            raise BadInput(tr("that place is your own"), tr("Leave the club instead"))
        tell(books, host.now(), by, "struck" if strike else "removed", member)
        loose = depart(books, host.now(), member)
        if strike:
            # They stay as withdrawn, so that coming back gives no second attempt.
            books.drives.change({"withdrawn": True}, member_id=member.id)
        # Or they could simply join again.
        books.clubs.change({"invitation": new_link()}, id=club_id)
    tables.give_up(host, loose)


def depart(books: Books, now: float, member: Member) -> list[Drive]:
    """End a membership, and return the unfinished races that it leaves to be given up."""
    books.members.change({"left": member.left or now, "organiser": False}, id=member.id)
    drivers.pass_links(books, member.driver_id, "", _tables_of(books, member))
    rest = books.members.all(club_id=member.club_id, left=None)
    if member.club_id != DAILY and not rest:
        tables.delete_club(books, member.club_id)
        return []
    if member.club_id != DAILY and not any(each.organiser for each in rest):
        heir = min(rest, key=lambda each: each.joined)
        books.members.change({"organiser": True}, id=heir.id)
        tell(books, now, heir, "inherited")
    rounds = open_rounds(books, now, {member.club_id})
    loose = [
        each.drive
        for lines in results_of(books, rounds, now).values()
        for line in lines
        for each in filter(None, (line, line.other))
        if each.member.id == member.id and each.status in ("driving", "claimed")
    ]
    for drive in loose:
        key = {"round_id": drive.round_id, "member_id": member.id, "final": drive.final}
        books.drives.change({"withdrawn": True}, **key)
    return loose
