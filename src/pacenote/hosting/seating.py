"""Opening a link, and claiming a seat."""

import re
import secrets
from collections.abc import Iterable

from msgspec.structs import replace

from pacenote.core.errors import BadInput, IllegalMove, at, quoted
from pacenote.core.language import tr, tr_n
from pacenote.core.names import clean_name, clean_text, distinct_name
from pacenote.hosting.announcements import TAKES_SEAT, announcement
from pacenote.hosting.meta import HOST, INVITATION, REFEREE, Holder, TableMeta, new_link
from pacenote.hosting.table import Table, atomic
from pacenote.kit.web.access import Access, NotAllowed
from pacenote.store.store import Stale

ENTROPY_LENGTH = 200


class Taken(Stale):
    """Somebody else sat down first."""


def known_link(links: Iterable[str], given: str, wrong: tuple[str, str] | None = None) -> str:
    """Return a link's secret, less the full stop or bracket that a message may put after it."""
    secret = re.split(r"[^\w-]", given, maxsplit=1, flags=re.ASCII)[0]
    if any(secrets.compare_digest(secret, each) for each in links):
        return secret
    if len(secret) < len(new_link()):
        raise NotAllowed(
            tr("this link is cut short"), tr("Copy all of it, to the end of what follows #")
        )
    replaced = tr("this link is wrong, or the host has replaced it"), tr("Ask for a new one")
    raise NotAllowed(*(wrong or replaced))


def links_shown(meta: TableMeta, access: Access) -> dict[Holder, str]:
    """Return the secrets that somebody may be shown again. A host is not shown other people's."""
    held = {HOST: access.host, INVITATION: access.invited, REFEREE: access.referee}
    mine: list[Holder] = [*(role for role, holds in held.items() if holds), *access.seats]
    return {holder: meta.links[holder] for holder in mine if holder in meta.links}


def kept_seats(table: Table) -> list[int]:
    """Return the seats that are vacant, but have a link already."""
    return [seat for seat in table.meta.vacant if seat in table.meta.links]


def unnamed_seats(table: Table) -> list[int]:
    """Return the vacant seats that still go by the plain name that setting up gave them."""
    plain = re.compile(rf"{table.match.game.driver.capitalize()}( \d+)?")
    return [seat for seat in table.meta.vacant if plain.fullmatch(table.match.names[seat])]


def free_seats(table: Table, access: Access, name: str = "") -> list[int]:
    """Return the seats to claim: first one's own, then one in this name, then one in nobody's."""
    names, unnamed = table.match.names, unnamed_seats(table)
    return sorted(
        (seat for seat in table.meta.vacant if may_claim(table, access, seat)),
        key=lambda s: (s not in access.seats, not _same(names[s], name), s not in unnamed),
    )


def sits_as(table: Table, access: Access, name: str) -> bool:
    """Say whether these links have already claimed a seat in this name."""
    claimed = (seat for seat in access.seats if seat not in table.meta.vacant)
    return any(_same(table.match.names[seat], name) for seat in claimed)


def _same(name: str, typed: str) -> bool:
    return name.casefold() == clean_text(typed).casefold()


def need_invitation(access: Access) -> None:
    if not (access.invited or access.seats):
        raise NotAllowed(tr("a seat is claimed with an invitation"), tr("Ask the host for one"))


def may_claim(table: Table, access: Access, seat: int) -> bool:
    """A seat that already has a link, as in a rematch, is kept for its holder."""
    if table.status != "gathering" or seat not in table.meta.vacant:
        return False
    return seat in access.seats or (access.invited and seat not in table.meta.links)


@atomic
def claim(table: Table, access: Access, seat: int, name: str, entropy: str, link: str) -> str:
    """Sit down, add to the dice, and get the seat's link: `link`, unless it has one."""
    with at(tr("name")):
        name = clean_name(name)
    with at(tr("entropy")):
        entropy = clean_text(entropy)
        if not 0 < len(entropy) <= ENTROPY_LENGTH:
            problem = tr_n("it has {n} character", "it has {n} characters", len(entropy))
            raise BadInput(
                problem, tr("Give 1 to {most} that nobody could guess", most=ENTROPY_LENGTH)
            )
    match, meta = table.match, table.meta
    need_invitation(access if access.drives(seat) else replace(access, seats=()))
    check_seat(table, seat)
    if not may_claim(table, access, seat):
        raise Taken
    if meta.round:
        name = match.names[seat]
    elif name != match.names[seat]:
        distinct_name(name, (other for each, other in enumerate(match.names) if each != seat))
    table.sit_down(seat, name, entropy)
    links = {seat: link} | meta.links
    table.meta = replace(meta, links=links, vacant=without(meta.vacant, seat))
    table.remark(announcement(TAKES_SEAT, name=name, seat=seat + 1))
    return links[seat]


def without(seats: tuple[int, ...], seat: int) -> tuple[int, ...]:
    return tuple(other for other in seats if other != seat)


def check_seat(table: Table, seat: int) -> None:
    seats = table.match.seats
    if not 0 <= seat < len(seats) or (seats[seat].bot and seat not in table.meta.stand_ins):
        raise IllegalMove(
            tr("seat {seat} is not a person's", seat=quoted(seat + 1)), tr("Choose another seat")
        )
