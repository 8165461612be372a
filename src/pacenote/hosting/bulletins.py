"""What everybody at a table is told as it changes. All are told the same, so none of it is secret.

This is part of the JSON API, so seats count from 1 and the narration is English.
"""

from collections.abc import Callable
from dataclasses import dataclass, field
from datetime import UTC, datetime
from threading import Lock

import msgspec
from msgspec import Struct

from pacenote.core.language import ENGLISH, speaking, translated
from pacenote.hosting.announcements import reworded
from pacenote.hosting.clock import ends
from pacenote.hosting.meta import Pace, Status
from pacenote.hosting.table import Table
from pacenote.kit.terms import Terms

Listener = Callable[[str | None], None]
"""It is given each bulletin as JSON, and None if the table is deleted. It must not wait."""


class Driver(Struct, frozen=True):
    seat: int
    name: str
    bot: str | None
    vacant: bool


class Told(Struct, frozen=True):
    text: str
    narration: list[str]


class Message(Struct, frozen=True):
    number: int
    at: str
    speaker: str
    seat: int | None
    text: str


class Deadline(Struct, frozen=True):
    due: datetime
    grace_ends: datetime
    reminded: bool


class Bulletin(Struct, frozen=True):
    id: str
    revision: int
    version: int
    pace: Pace
    status: Status
    seats: list[Driver]
    awaited: list[int]
    steps_from: int
    """Keep this many of the steps that you have, and put `steps` after them."""
    steps: list[Told]
    messages: list[Message]
    rematch: str | None
    turn: int
    """It counts the turns, and rounds of orders, that have waited for a person at a distance."""
    terms: Terms | None
    deadline: Deadline | None
    holiday_ends: datetime | None


def moment(seconds: float) -> datetime:
    return datetime.fromtimestamp(int(seconds), UTC)


def deadline_of(table: Table) -> Deadline | None:
    clock, terms, due = table.meta.clock, table.meta.terms, table.deadline
    if terms is None or due is None:
        return None
    return Deadline(moment(due), moment(ends(clock, terms)), clock.reminded)


def messages(table: Table, said: int) -> list[Message]:
    """Return the chat from this number on. Only what people wrote is never translated."""
    found = []
    for each in table.remarks if said < table.said else ():
        if each.number >= said:
            seat = None if each.seat is None else each.seat + 1
            speaker = each.speaker if seat else translated(each.speaker)
            text = each.text if speaker else reworded(each.text, table.match.names)
            found.append(Message(each.number, each.at, speaker, seat, text))
    return found


@speaking(ENGLISH)
def bulletin(table: Table, since: int | None, said: int = 0) -> Bulletin:
    """Return it with the steps that have come into the open since a version, or with none."""
    match, meta = table.match, table.meta
    opened = match.sealed_from()
    first = opened if since is None else min(table.log.known_at(since, match), opened)
    return Bulletin(
        id=table.id,
        revision=table.revision or 0,
        version=table.version,
        pace=meta.pace,
        status=table.status,
        seats=[
            Driver(number + 1, seat.name, seat.bot, number in meta.vacant)
            for number, seat in enumerate(match.seats)
        ],
        awaited=[seat + 1 for seat in table.awaited()],
        steps_from=first,
        steps=[Told(match.text(step), match.narrate(step)) for step in match.steps[first:opened]],
        messages=messages(table, said),
        rematch=meta.rematch or None,
        turn=meta.clock.turn,
        terms=meta.terms,
        deadline=deadline_of(table),
        holiday_ends=moment(meta.holiday.until) if meta.holiday else None,
    )


@dataclass
class _Followed:
    revision: int
    version: int
    said: int
    listeners: set[Listener] = field(default_factory=set)


class Broadcaster:
    """It tells this process's listeners of their tables, each of which is locked meanwhile."""

    def __init__(self) -> None:
        self._followed: dict[str, _Followed] = {}
        self._lock = Lock()

    def __len__(self) -> int:
        return len(self._followed)

    def tables(self) -> list[str]:
        with self._lock:
            return list(self._followed)

    def listens_to(self, table_id: str) -> bool:
        return table_id in self._followed

    def join(self, table: Table, listener: Listener, since: int | None) -> None:
        """It first hears all that it has missed."""
        listener(_written(bulletin(table, since)))
        with self._lock:
            fresh = _Followed(table.revision or 0, table.version, table.said)
            self._followed.setdefault(table.id, fresh).listeners.add(listener)

    def leave(self, table_id: str, listener: Listener) -> None:
        with self._lock:
            if followed := self._followed.get(table_id):
                followed.listeners.discard(listener)
                if not followed.listeners:
                    del self._followed[table_id]

    def tell(self, table: Table) -> None:
        with self._lock:
            followed = self._followed.get(table.id)
            if followed is None or (table.revision or 0) <= followed.revision:
                return
            since, said, listeners = followed.version, followed.said, list(followed.listeners)
            followed.revision, followed.version, followed.said = (
                table.revision or 0,
                table.version,
                table.said,
            )
        text = _written(bulletin(table, since, said))
        for listener in listeners:
            listener(text)

    def dismiss(self, table_id: str) -> None:
        with self._lock:
            followed = self._followed.pop(table_id, None)
        for listener in followed.listeners if followed else ():
            listener(None)


def _written(news: Bulletin) -> str:
    return msgspec.json.encode(news).decode()
