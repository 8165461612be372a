"""What a subscriber is owed: the difference between a table and what they have been told of it."""

from collections.abc import Sequence
from dataclasses import dataclass, field

import msgspec
from msgspec import Struct

from pacenote.core.protocol import Decision
from pacenote.hosting.table import Table
from pacenote.store.alerts import CHANNEL


class Told(Struct, omit_defaults=True):
    """It is stored as JSON. As it starts out, it suits a rematch that nobody has heard of."""

    stage: str = ""
    """This is `gathering`, `racing` or `over`."""
    steps: int = 0
    """So many steps were open when the last alert was sent."""
    looked: int = 0
    """There were so many steps at the last look, by which a seat's new moves are known."""
    missed: dict[int, int] = {}
    """This counts the deadlines that each seat has missed."""
    deserted: bool = False
    noticed: dict[int, int] = {}
    """This is the latest turn that each seat was seen to have. It is known by its first step, so
    that a move which is taken back and made again calls nobody twice."""
    alerted: dict[int, int] = {}
    reminded: dict[int, int] = {}
    present: dict[int, float] = {}
    """This is when its player could last be taken to be at the table."""


def read_told(text: str) -> Told:
    return msgspec.json.decode(text, type=Told)


def write_told(told: Told) -> str:
    return msgspec.json.encode(told).decode()


@dataclass
class News:
    told: Told
    """This is how it will stand once the news is sent."""
    since: int
    """This is the first step that they have not been told of."""
    due: float | None = None
    """This is when there will be more, if nothing happens before."""
    rematch: bool = False
    started: bool = False
    over: bool = False
    deserted: bool = False
    missed: list[int] = field(default_factory=list)
    reminded: list[int] = field(default_factory=list)
    to_move: list[int] = field(default_factory=list)

    def __bool__(self) -> bool:
        stages = self.rematch, self.started, self.over, self.deserted
        return any((*stages, self.missed, self.reminded, self.to_move))

    def look_again(self, then: float) -> None:
        self.due = then if self.due is None else min(self.due, then)


def _stage(table: Table) -> str:
    if table.over:
        return "over"
    return "gathering" if table.meta.vacant else "racing"


def told_so_far(table: Table) -> Told:
    """Somebody who asks for alerts is looking at the table, and needs none of its past."""
    match, clock = table.match, table.meta.clock
    return Told(_stage(table), match.sealed_from(), len(match.steps), clock.missed, clock.deserted)


def look(table: Table, seat: int, told: Told, now: float, wait: float) -> News:
    """Return the news for one seat, or with `CHANNEL` for all, and bring `told` up to date."""
    match, clock, stage = table.match, table.meta.clock, _stage(table)
    seats: Sequence[int] = range(len(match.seats)) if seat == CHANNEL else (seat,)
    news = News(told, told.steps)
    if stage != told.stage:
        news.rematch = stage == "gathering" and any(s in table.meta.vacant for s in seats)
        news.started, news.over = stage == "racing", stage == "over"
    missed = {each: times for each, times in clock.missed.items() if each in seats}
    news.missed = [each for each, times in missed.items() if times > told.missed.get(each, 0)]
    news.deserted = clock.deserted and not told.deserted and stage == "racing"
    for step in match.steps[told.looked :]:
        if isinstance(step.given, Decision) and step.given.seat in seats:
            told.present[step.given.seat] = now
    awaited = [each for each in table.awaited() if each in seats]
    if not clock.reminded:  # New terms may bring a second reminder in one turn.
        told.reminded = {}
    for each in awaited:
        _look_at_turn(table, news, each, now, wait)
    told.stage, told.looked = stage, len(match.steps)
    told.missed, told.deserted = missed, clock.deserted
    if news:
        # Whatever is sent says whose turn it is, so that needs no message of its own.
        told.steps, news.to_move, news.due = match.sealed_from(), awaited, None
        told.alerted |= dict.fromkeys(awaited, clock.began)
    if news.deserted:  # When somebody comes back, the others must hear that their time runs.
        told.alerted = {}
    return news


def _look_at_turn(table: Table, news: News, seat: int, now: float, wait: float) -> None:
    told, clock = news.told, table.meta.clock
    if told.noticed.get(seat) != clock.began:
        told.noticed[seat] = clock.began
        if table.meta.pace == "live":
            told.present[seat] = now
    if told.alerted.get(seat) != clock.began:
        if (away := told.present.get(seat, 0) + wait) <= now:
            news.to_move.append(seat)
        else:
            news.look_again(away)
    if clock.reminded and told.reminded.get(seat) != clock.began:
        told.reminded[seat] = clock.began
        news.reminded.append(seat)
