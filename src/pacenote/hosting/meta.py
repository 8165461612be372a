"""All that is true of a table besides its race: who may do what, and whether play goes on."""

import secrets
from collections.abc import Collection
from typing import Literal

import msgspec
from msgspec import Struct, field

from pacenote.hosting.clock import Clock, Holiday
from pacenote.kit.terms import Terms
from pacenote.kit.web.access import Access

Pace = Literal["screen", "live", "correspondence"]
Status = Literal["gathering", "racing", "paused", "finished", "closed"]

HOST, INVITATION, REFEREE = "host", "invitation", "referee"


class Plan(Struct, frozen=True, omit_defaults=True):
    """What is left of a turn that was sent at once. Only its seat may know of it."""

    lines: tuple[str, ...]
    saved: bool = False
    """It waits for the deadline."""
    began: int | None = None
    """The number of steps before its turn, once that has come."""
    stopped: str = ""
    """Why it went no further."""


class TableMeta(Struct, frozen=True, omit_defaults=True):
    """It is stored as JSON, and holds secrets: show only chosen fields, never the whole."""

    pace: Pace = "screen"
    links: dict[str, str] = {}
    """Each link's secret, by `HOST`, `INVITATION`, `REFEREE` or `seat_link`."""
    vacant: tuple[int, ...] = ()
    """The race starts when the last of these seats is claimed."""
    stand_ins: dict[int, str] = {}
    """The bots that people's seats have been handed to."""
    paused: bool = False
    closed: bool = False
    rematch: str = ""
    """That table's id."""
    terms: Terms | None = None
    clock: Clock = Clock()
    holiday: Holiday | None = None
    days_away: dict[int, int] = {}
    """The holiday that each seat has taken."""
    plans: dict[int, Plan] = {}
    ideal_line: frozenset[int] = frozenset()
    """The seats that have switched it on."""
    seed_taken: bool = field(default=False, name="file_taken")
    """The referee has had the private record, with the seed in it."""
    papers: str = ""
    """The referee's, as in `Match.papers`. The match has them only inside `with_papers`."""

    @property
    def at_a_distance(self) -> bool:
        return self.pace != "screen"

    def status(self, finished: bool) -> Status:
        if finished or self.closed:
            return "finished" if finished else "closed"
        return "gathering" if self.vacant else "paused" if self.paused else "racing"


_DECODER = msgspec.json.Decoder(TableMeta)


def read_meta(text: str) -> TableMeta:
    return _DECODER.decode(text)


def write_meta(meta: TableMeta) -> str:
    return msgspec.json.encode(meta).decode()


def new_link() -> str:
    return secrets.token_urlsafe(18)


def seat_link(seat: int) -> str:
    return f"seat {seat}"


WATCHING = Access()
ONE_SCREEN = Access(host=True, referee=True, every_seat=True)


def access_to(meta: TableMeta, held: Collection[str], operator: bool = False) -> Access:
    """The operator's link stands for the host's, but only at a table for one screen."""
    mine = [name for name, secret in meta.links.items() if secret in held]
    if not meta.at_a_distance and (HOST in mine or (operator and HOST in meta.links)):
        return ONE_SCREEN
    return Access(
        host=HOST in mine,
        referee=REFEREE in mine,
        invited=HOST in mine or INVITATION in mine,
        seats=tuple(sorted(int(name[5:]) for name in mine if name.startswith("seat "))),
    )
