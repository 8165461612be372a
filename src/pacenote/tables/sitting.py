"""All that is true of a table besides its race: who may do what, and whether play goes on."""

import secrets
from collections.abc import Collection
from typing import Literal

import msgspec
from msgspec import Struct

from pacenote.core.errors import BadInput
from pacenote.tables.clock import Clock, Holiday, Terms

Pace = Literal["screen", "live", "correspondence"]
Status = Literal["gathering", "racing", "paused", "finished", "closed"]

HOST, INVITATION, REFEREE = "host", "invitation", "referee"


class NotAllowed(BadInput):
    """The sender's links do not reach so far."""


class Plan(Struct, frozen=True, omit_defaults=True):
    """What is left of a turn that was sent at once. Only its seat may know of it."""

    lines: tuple[str, ...]
    saved: bool = False
    """It waits for the deadline."""
    began: int | None = None
    """The number of steps before its turn, once that has come."""
    stopped: str = ""
    """Why it went no further."""


class Sitting(Struct, frozen=True, omit_defaults=True):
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
    relayed: dict[int, str] = {}
    """The latest orders that the referee has entered for each seat."""
    file_taken: bool = False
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


_DECODER = msgspec.json.Decoder(Sitting)


def read_sitting(text: str) -> Sitting:
    return _DECODER.decode(text)


def write_sitting(sitting: Sitting) -> str:
    return msgspec.json.encode(sitting).decode()


def new_link() -> str:
    return secrets.token_urlsafe(18)


def seat_link(seat: int) -> str:
    return f"seat {seat}"


class Access(Struct, frozen=True):
    """What somebody's links let them do at one table. With none, they watch."""

    host: bool = False
    referee: bool = False
    invited: bool = False
    seats: tuple[int, ...] = ()
    every_seat: bool = False

    def drives(self, seat: int) -> bool:
        return self.every_seat or seat in self.seats

    @property
    def takes_part(self) -> bool:
        return self.host or self.referee or bool(self.seats)

    def need_seat(self, seat: int) -> None:
        if not self.drives(seat):
            cure = "Open that seat's link, or ask the host for a new one"
            raise NotAllowed(f"seat {seat + 1} is not yours", cure)

    def need_host(self) -> None:
        if not self.host:
            raise NotAllowed("only the host may do that", "Open the host's link")

    def need_referee(self) -> None:
        if not self.referee:
            cure = "Open their link on this device, from the table's Seats page on theirs"
            raise NotAllowed("only the referee or game master may do that", cure)

    def need_part(self) -> None:
        if not self.takes_part:
            raise NotAllowed("you are only watching this table", "Open your link to take part")


WATCHING = Access()
ONE_SCREEN = Access(host=True, referee=True, every_seat=True)


def access_to(sitting: Sitting, held: Collection[str], operator: bool = False) -> Access:
    """The operator's link stands for the host's, but only at a table for one screen."""
    mine = [name for name, secret in sitting.links.items() if secret in held]
    if not sitting.at_a_distance and (HOST in mine or (operator and HOST in sitting.links)):
        return ONE_SCREEN
    return Access(
        host=HOST in mine,
        referee=REFEREE in mine,
        invited=HOST in mine or INVITATION in mine,
        seats=tuple(sorted(int(name[5:]) for name in mine if name.startswith("seat "))),
    )
