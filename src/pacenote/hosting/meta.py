"""All that is true of a table besides its race: who may do what, and whether play goes on."""

import secrets
from collections.abc import Collection
from enum import StrEnum
from typing import Any, Literal

import msgspec
from msgspec import Struct, field, structs

from pacenote.hosting.clock import Clock, Holiday
from pacenote.kit.terms import Terms
from pacenote.kit.web.access import Access

Pace = Literal["screen", "live", "correspondence"]
Status = Literal["gathering", "racing", "paused", "finished", "closed"]


class Role(StrEnum):
    """A link is for one of these, unless it is a seat's."""

    HOST = "host"
    INVITATION = "invitation"
    REFEREE = "referee"


HOST, INVITATION, REFEREE = Role
Holder = Role | int
"""This says whose a link is. A number is a seat's."""


class Plan(Struct, frozen=True, omit_defaults=True):
    """This is what is left of a turn that was sent at once. Only its seat may know of it."""

    lines: tuple[str, ...]
    saved: bool = False
    """It waits for the deadline."""
    began: int | None = None
    """This is the number of steps before its turn, once that has come."""
    stopped: str = ""
    """This is why it went no further."""


class InRound(Struct, frozen=True, omit_defaults=True):
    """A table that has this is part of a club's round. It has no host, and nobody deletes it."""

    id: str
    free_afterwards: bool = False
    """It may be reviewed and practised as soon as it is over, though its round is open."""
    ghost: str = ""


class TableMeta(Struct, frozen=True, omit_defaults=True):
    """It is stored as JSON, and holds secrets: show only chosen fields, never the whole."""

    pace: Pace = "screen"
    links: dict[Holder, str] = {}
    """The values are the links' secrets."""
    vacant: tuple[int, ...] = ()
    """The race starts when the last of these seats is claimed."""
    stand_ins: dict[int, str] = {}
    """These are the bots that people's seats have been handed to."""
    paused: bool = False
    closed: bool = False
    rematch: str = ""
    """This is that table's id."""
    terms: Terms | None = None
    clock: Clock = Clock()
    holiday: Holiday | None = None
    days_away: dict[int, int] = {}
    """This is the holiday that each seat has taken."""
    plans: dict[int, Plan] = {}
    ideal_line: frozenset[int] = frozenset()
    """These are the seats that have switched it on."""
    seed_taken: bool = field(default=False, name="file_taken")
    """The referee has had the private record, with the seed in it."""
    papers: str = ""
    """These are the referee's `Match.papers`. The match has them only inside `with_papers`."""
    round: InRound | None = None

    @property
    def at_a_distance(self) -> bool:
        return self.pace != "screen"

    def status(self, finished: bool) -> Status:
        if finished or self.closed:
            return "finished" if finished else "closed"
        return "gathering" if self.vacant else "paused" if self.paused else "racing"


_SEAT = "seat "
"""A seat's link is stored under this and its number, as JSON's keys are text."""


def read_meta(text: str) -> TableMeta:
    stored = msgspec.json.decode(text, type=dict[str, Any])
    links = msgspec.convert(stored.get("links", {}), dict[str, str])
    stored["links"] = {_holder(key): secret for key, secret in links.items()}
    return msgspec.convert(stored, TableMeta, str_keys=True)


def _holder(key: str) -> int | str:
    seat = key.removeprefix(_SEAT)
    return int(seat) if seat.isdecimal() else key


def write_meta(meta: TableMeta) -> str:
    links = {f"{_SEAT}{h}" if isinstance(h, int) else h: link for h, link in meta.links.items()}
    return msgspec.json.encode(structs.replace(meta, links=links)).decode()


def new_link() -> str:
    return secrets.token_urlsafe(18)


ONE_SCREEN = Access(host=True, referee=True, every_seat=True)


def access_to(meta: TableMeta, held: Collection[str], operator: bool = False) -> Access:
    """The operator's link stands for the host's, but only at a table for one screen."""
    mine = [holder for holder, secret in meta.links.items() if secret in held]
    if not meta.at_a_distance and (HOST in mine or (operator and HOST in meta.links)):
        return ONE_SCREEN
    return Access(
        host=HOST in mine,
        referee=REFEREE in mine,
        invited=HOST in mine or INVITATION in mine,
        seats=tuple(sorted(holder for holder in mine if isinstance(holder, int))),
    )
