"""Claiming a seat, and what a host may do. Everything that a host does is told to the table."""

import re
import secrets
from dataclasses import replace as replace_dice

from msgspec.structs import replace

from pacenote.core.errors import BadInput, IllegalMove, at, quoted
from pacenote.core.match import Seat
from pacenote.core.names import clean_name, clean_text
from pacenote.store.store import Stale
from pacenote.tables.sitting import (
    HOST,
    INVITATION,
    REFEREE,
    Access,
    NotAllowed,
    Sitting,
    new_link,
    seat_link,
)
from pacenote.tables.table import Table

ENTROPY_LENGTH = 200


class Taken(Stale):
    """Somebody else sat down first."""


def known_link(sitting: Sitting, given: str) -> str:
    """A link's secret, less the full stop or bracket that a message may have put after it."""
    secret = re.split(r"[^\w-]", given, maxsplit=1, flags=re.ASCII)[0]
    if any(secrets.compare_digest(secret, each) for each in sitting.links.values()):
        return secret
    if len(secret) < len(new_link()):
        raise NotAllowed("this link is cut short", "Copy all of it, to the end of what follows #")
    raise NotAllowed("this link is wrong, or the host has replaced it", "Ask for a new one")


def links_shown(sitting: Sitting, access: Access) -> dict[int | str, str]:
    """The secrets that somebody may be shown again. A host is not shown other people's."""
    held = {HOST: access.host, INVITATION: access.invited, REFEREE: access.referee}
    names: dict[int | str, str] = {name: name for name, holds in held.items() if holds}
    names |= {seat: seat_link(seat) for seat in access.seats}
    return {whose: sitting.links[name] for whose, name in names.items() if name in sitting.links}


def kept_seats(table: Table) -> list[int]:
    """Those that are vacant, but have a link already."""
    return [seat for seat in table.sitting.vacant if seat_link(seat) in table.sitting.links]


def unnamed_seats(table: Table) -> list[int]:
    """Those that still go by the plain name that setting up gave them."""
    plain = re.compile(rf"{table.match.game.driver.capitalize()}( \d+)?")
    return [seat for seat in table.sitting.vacant if plain.fullmatch(table.match.names[seat])]


def free_seats(table: Table, access: Access, name: str = "") -> list[int]:
    """Those that may be claimed: first one's own, then one in this name, then one in nobody's."""
    names, unnamed = table.match.names, unnamed_seats(table)
    return sorted(
        (seat for seat in table.sitting.vacant if may_claim(table, access, seat)),
        key=lambda s: (s not in access.seats, not _same(names[s], name), s not in unnamed),
    )


def sits_as(table: Table, access: Access, name: str) -> bool:
    """Whether these links have already claimed a seat in this name."""
    claimed = (seat for seat in access.seats if seat not in table.sitting.vacant)
    return any(_same(table.match.names[seat], name) for seat in claimed)


def _same(name: str, typed: str) -> bool:
    return name.casefold() == clean_text(typed).casefold()


def need_invitation(access: Access) -> None:
    if not (access.invited or access.seats):
        raise NotAllowed("a seat is claimed with an invitation", "Ask the host for one")


def may_claim(table: Table, access: Access, seat: int) -> bool:
    """A seat that already has a link, as in a rematch, is kept for its holder."""
    if table.status != "gathering" or seat not in table.sitting.vacant:
        return False
    return seat in access.seats or (access.invited and seat_link(seat) not in table.sitting.links)


def claim(table: Table, access: Access, seat: int, name: str, entropy: str, link: str) -> str:
    """Sit down, add to the dice, and get the seat's link: `link`, unless it has one."""
    with at("name"):
        name = clean_name(name)
    with at("entropy"):
        entropy = clean_text(entropy)
        if not 0 < len(entropy) <= ENTROPY_LENGTH:
            problem = f"it has {len(entropy)} characters"
            raise BadInput(problem, f"Give 1 to {ENTROPY_LENGTH} that nobody could guess")

    def act() -> str:
        match, sitting = table.match, table.sitting
        need_invitation(access if access.drives(seat) else replace(access, seats=()))
        _check_seat(table, seat)
        if not may_claim(table, access, seat):
            raise Taken
        if any(name.casefold() == n.casefold() for s, n in enumerate(match.names) if s != seat):
            raise IllegalMove(f"another seat is named {quoted(name)}", "Choose another name")
        seats = [Seat(name) if n == seat else each for n, each in enumerate(match.opening_seats)]
        added = list(match.dice.entropy or [""] * len(seats))
        added[seat] = entropy
        table.reopen(seats, replace_dice(match.dice, entropy=tuple(added)))
        links = {seat_link(seat): link} | sitting.links
        table.sitting = replace(sitting, links=links, vacant=_without(sitting.vacant, seat))
        table.remark(f"{name} takes seat {seat + 1}.")
        return links[seat_link(seat)]

    return table.change(act)


def _without(seats: tuple[int, ...], seat: int) -> tuple[int, ...]:
    return tuple(other for other in seats if other != seat)


def _check_seat(table: Table, seat: int) -> None:
    seats = table.match.seats
    if not 0 <= seat < len(seats) or (seats[seat].bot and seat not in table.sitting.stand_ins):
        raise IllegalMove(f"seat {quoted(seat + 1)} is not a person's", "Choose another seat")


def _check_open(table: Table) -> None:
    if table.read_only or table.status in ("finished", "closed"):
        raise IllegalMove("this race is over", "Set up another")


def reissue(table: Table, access: Access, whose: int | str, link: str | None = None) -> str:
    """A new link for a seat, or for `HOST`, `INVITATION` or `REFEREE`. The old one lapses."""
    access.need_host()
    secret = link or new_link()

    def act() -> None:
        sitting = table.sitting
        if whose != HOST and not sitting.at_a_distance:
            raise IllegalMove("this table is for one screen", "Set up a live one to have links")
        if isinstance(whose, int):
            _check_seat(table, whose)
            name, told = seat_link(whose), f"{table.match.names[whose]}’s seat"
        elif whose in (HOST, INVITATION, REFEREE):
            name, told = whose, f"the {whose}"
        else:
            cure = f"Name a seat, {HOST}, {INVITATION} or {REFEREE}"
            raise BadInput(f"there is no link for {quoted(whose)}", cure)
        table.sitting = replace(sitting, links=sitting.links | {name: secret})
        table.remark(f"The host makes a {'new ' * (name in sitting.links)}link for {told}.")

    table.change(act)
    return secret


def hand_over(table: Table, access: Access, seat: int, bot: str | None) -> None:
    """A bot drives a person's seat or, with None, gives it back. Its own player may ask too."""
    if not access.drives(seat):
        access.need_host()

    def act() -> None:
        _check_open(table)
        _check_seat(table, seat)
        sitting, name = table.sitting, table.match.names[seat]
        kind = None if bot is None else table.match.game.bot_name(bot)
        if sitting.stand_ins.get(seat) == kind:
            return
        others = {other: each for other, each in sitting.stand_ins.items() if other != seat}
        stand_ins = others | {seat: kind} if kind else others
        # Until the race starts, a seat that nobody has claimed is free again without its bot.
        unclaimed = bool(sitting.vacant) and not any(table.match.dice.entropy[seat : seat + 1])
        vacant = _without(sitting.vacant, seat)
        vacant = tuple(sorted((*vacant, seat))) if unclaimed and not kind else vacant
        table.sitting = replace(sitting, stand_ins=stand_ins, vacant=vacant)
        table.remark(f"The {kind} bot drives for {name}." if kind else f"{name} has the seat back.")

    table.change(act)


def pause(table: Table, access: Access, paused: bool) -> None:
    access.need_host()

    def act() -> None:
        _check_open(table)
        if table.sitting.paused != paused:
            table.sitting = replace(table.sitting, paused=paused)
            table.remark(f"The host {'pauses' if paused else 'resumes'} the race.")

    table.change(act)


def close(table: Table, access: Access) -> None:
    """For good, since it reveals the seed. The race stays to be looked at."""
    access.need_host()

    def act() -> None:
        if not table.sitting.closed:
            _check_open(table)
            table.sitting = replace(table.sitting, closed=True)
            table.remark("The host closes the table.")

    table.change(act)
