"""One hosted race, kept in step with what is stored of it."""

import json
import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from functools import cached_property, wraps
from threading import RLock
from typing import Concatenate, ParamSpec, TypeVar

from pacenote.core.errors import IllegalMove, quoted
from pacenote.core.language import tr
from pacenote.core.match import Match, Step
from pacenote.core.protocol import Decide, Why
from pacenote.core.record import read_record
from pacenote.files.plugins import NoSuchGame
from pacenote.hosting import turns
from pacenote.hosting.coaching import BEST, Coaching
from pacenote.hosting.meta import Status, TableMeta, read_meta, write_meta
from pacenote.hosting.scores import scores_of
from pacenote.hosting.table_log import TableLog, logged, play_entry
from pacenote.hosting.transcript import Transcript, opening_record
from pacenote.kit.registry import find_game
from pacenote.store.log import LogEntry, TakeBack
from pacenote.store.store import Change, Opening, Overtaken, Remark, Stale, Store, now_text
from pacenote.workers.shared import Jobs

T = TypeVar("T")
P = ParamSpec("P")

PROGRAM_SECONDS = 15
"""If no bot has moved by then, its process may have died, and any other takes over."""

_ATTEMPTS = 20


class NoSuchTable(LookupError):
    pass


class Unreadable(Exception):
    """A table is stored, and cannot be opened."""


class Damaged(Unreadable):
    """What is stored of this table cannot be read. The cause may tell of its secrets."""


class GameMissing(Unreadable):
    """The table is whole, and waits until its game is installed again."""

    def __init__(self, game: str) -> None:
        super().__init__(
            tr(
                "This table waits for the game {game}, which this server does not have just "
                "now. Nothing is lost, and no deadline runs. "
                "It plays on once the game is installed.",
                game=quoted(game),
            )
        )


@dataclass
class _Unsaved:
    """These are the parts of a change that is under way, besides new steps and the meta."""

    kept: int
    """The steps before these are untouched."""
    undone: Sequence[Step] = ()
    still_sealed: bool = False
    remarks: list[Remark] = field(default_factory=list)
    opening: str | None = None


class Table:
    """Hold `lock` to read or change it, and `catch_up` first. It changes only inside `change`."""

    match: Match
    meta: TableMeta
    log: TableLog

    def __init__(
        self,
        table_id: str,
        store: Store,
        jobs: Jobs,
        changed: Callable[["Table"], None],
        now: Callable[[], float] = time.time,
    ) -> None:
        self.id, self.now = table_id, now
        self.lock = RLock()
        self.revision: int | None = None
        """It counts changes of every kind, and is None until the table has been read."""
        self.remarks: deque[Remark] = deque(maxlen=store.RECENT_REMARKS)
        self.jobs = jobs
        self.opening = ""
        self.timed = False
        """It is true once the end of an attempt has been seen to."""
        self.store, self._changed = store, changed
        self._unsaved: _Unsaved | None = None

    @cached_property
    def coaching(self) -> Coaching:
        return Coaching(self.jobs, self.match, self.id)

    @property
    def version(self) -> int:
        return len(self.log.entries)

    @property
    def status(self) -> Status:
        return self.meta.status(self.match.finished)

    @property
    def over(self) -> bool:
        """Say whether it is finished or closed, and so has its seed revealed."""
        return self.match.finished or self.meta.closed

    @property
    def said(self) -> int:
        return self.remarks[-1].number + 1 if self.remarks else 0

    @property
    def read_only(self) -> bool:
        """An uploaded record is kept as it came."""
        return self.origin == "uploaded"

    @property
    def needs_coach(self) -> bool:
        match = self.match
        if self.read_only or self.over or match.game.coach is None:
            return False
        bots = {seat.bot for seat in match.seats if seat.bot}
        wanted = bool(bots) if match.game.bots_need_coach else BEST in bots
        return self.hints or wanted or bool(self.attempt)

    @property
    def reviewable(self) -> bool:
        """It is not while a race is on with hints off, nor in an attempt, where hints must show."""
        over = (self.over or self.read_only) and not self.under_embargo
        return (over or (self.hints and not self.attempt)) and self.match.game.coach is not None

    @property
    def solo(self) -> bool:
        """Say whether it is one driver's attempt at a round."""
        return self.meta.round is not None and len(self.match.seats) == 1

    @property
    def round_is_open(self) -> bool:
        in_round = self.meta.round
        return in_round is not None and self.now() < self.store.clubs.closes(in_round.id)

    @property
    def under_embargo(self) -> bool:
        """Say whether its round keeps it from being reviewed or copied."""
        if (in_round := self.meta.round) is None:
            return False
        return not self.over or (not in_round.free_afterwards and self.round_is_open)

    def snapshot(self) -> Match:
        """Return the race as it stands, to be read at leisure without the lock."""
        return self.match.snapshot()

    def transcript(self) -> Transcript:
        """Return the race as it stands, for a worker."""
        return Transcript(self.opening, self.log.entries.copy())

    def awaited(self) -> list[int]:
        """Return the seats of the people whose turn it is."""
        if self.read_only or self.status != "racing":
            return []
        return self.match.people_to_move(besides=self.log.answered)

    def waits_for_typed_roll(self) -> bool:
        return self.typed_dice and self.match.person_rolls()

    def waits_for_program(self) -> bool:
        """Say whether a bot must move, or the program must roll."""
        if self.read_only or self.status != "racing":
            return False
        if self.match.routine_due(self.typed_dice):
            return True
        return self.bot_to_move() is not None and not self._bots_can_wait()

    def bot_to_move(self) -> int | None:
        return self.match.bot_to_move(besides=self.log.answered)

    def _bots_can_wait(self) -> bool:
        """While a person's sealed orders are awaited too, `best` may as well wait for its coach."""
        pending = self.match.pending
        if not (isinstance(pending, Decide) and pending.sealed):
            return False
        drivers = {self.match.seats[seat].bot for seat in pending.seats}
        return {None, BEST} <= drivers and not self.coaching.ready()

    def wake(self) -> float | None:
        """Return when the server must next look at this table unasked."""
        if self.waits_for_program():
            return self.now() + PROGRAM_SECONDS
        return turns.next_look(self.match, self.meta)

    @property
    def deadline(self) -> float | None:
        """Return when this turn is due, before any grace, or None unless the clock is running."""
        return turns.deadline(self.match, self.meta)

    def catch_up(self) -> None:
        if self.revision is not None and self.store.revision(self.id) == self.revision:
            return
        # Until the race starts its opening changes, as people give their names.
        afresh = self.revision is None or bool(self.meta.vacant)
        news = self.store.news(self.id, 0 if afresh else self.version, self.said)
        self.revision = None
        if news is None:
            raise NoSuchTable(self.id)
        if self.opening not in ("", news.opening.record):  # A name has changed, in the chat too.
            self.opening = ""
            self.remarks.clear()
            self.catch_up()
            return
        try:
            if afresh:
                self._open(news.opening)
            self._follow(news.entries)
            self.meta = read_meta(news.meta)
            self._seat_stand_ins()
        except NoSuchGame:
            raise GameMissing(self.store.listings([self.id])[0].game) from None
        except Exception as error:
            raise Damaged(self.id) from error
        self.remarks += news.remarks
        self.revision = news.revision
        self._changed(self)

    def _open(self, opening: Opening) -> None:
        self.match, self.log = read_record(json.loads(opening.record), find_game), TableLog()
        self.opening, self.typed_dice = opening.record, opening.typed_dice
        self.origin, self.attempt = opening.origin, opening.attempt
        self.hints = opening.hints and self.match.game.coach is not None

    def _follow(self, entries: Iterable[LogEntry]) -> None:
        match = self.match
        for entry in entries:
            if isinstance(entry, TakeBack):
                kept = entry.steps
                self.log.add_take_back(kept, match.steps[kept:], kept >= match.sealed_from())
                match.rewind(kept)
            else:
                self.log.add_step(entry, play_entry(match, entry), match.pending)

    def _seat_stand_ins(self) -> None:
        match, bots = self.match, self.meta.stand_ins
        if lapsed := self.meta.clock.lapsed:
            bots = dict.fromkeys(lapsed, match.game.turns.stand_in) | bots
        match.hand_to_bots(bots)

    def why_a_bot_drives(self, seat: int) -> Why | None:
        """Return None unless the seat is a person's, and a bot has it now."""
        if seat in self.meta.stand_ins:
            return "handed"
        return "deadline" if seat in self.meta.clock.lapsed else None

    def check_not_over(self) -> None:
        if self.over or self.read_only:
            raise IllegalMove(tr("this race is over"), tr("Set up another"))

    def check_racing(self) -> None:
        """Refuse unless steps may be played. Once the race is over, the rules say which."""
        if self.read_only:
            raise IllegalMove(
                tr("an uploaded record cannot be changed"), tr("Race on in a practice copy")
            )
        if self.meta.closed:
            raise IllegalMove(tr("this table has been closed"), tr("Race on in a practice copy"))
        if self.status == "gathering":
            raise IllegalMove(
                tr("the race has not started"), tr("It starts when every seat is taken")
            )
        if self.status == "paused":
            raise IllegalMove(tr("this table is paused"), tr("Wait until it is resumed"))

    def check_seen(self, seen: int, seat: int | None = None) -> None:
        """Refuse unless the sender saw the question now before a seat, or else the whole log."""
        self.check_racing()
        if not (self.version if seat is None else self.log.asked_at(seat)) <= seen <= self.version:
            raise Stale

    def change(self, act: Callable[[], T]) -> T:
        """All that `act` does is stored, or else none of it has happened.

        It may play steps, replace `meta`, and call `remark`, `rewind` and `sit_down`. If another
        process got in first it is run again on the new position, so it must do its own checking.
        """
        for _ in range(_ATTEMPTS):
            if self.revision is None:
                self.catch_up()
            with suppress(Overtaken), self._changing():
                return act()
        raise Stale

    def remark(self, text: str, speaker: str = "", seat: int | None = None, once: str = "") -> None:
        assert self._unsaved
        number = self.said + len(self._unsaved.remarks)
        self._unsaved.remarks.append(Remark(number, now_text(), speaker, seat, text, once))

    def rewind(self, steps: int) -> None:
        """Take steps back. It comes first in its change."""
        assert self._unsaved
        self._unsaved.kept, self._unsaved.still_sealed = steps, steps >= self.match.sealed_from()
        self._unsaved.undone = self.match.steps[steps:]
        self.match.rewind(steps)

    def sit_down(self, seat: int, name: str, entropy: str) -> None:
        """Name a seat and add to the dice, which is allowed only until the race starts."""
        assert self._unsaved
        self.match.sit_down(seat, name, entropy)
        self._unsaved.opening = self.opening = opening_record(self.match)

    @contextmanager
    def _changing(self) -> Iterator[None]:
        assert self.revision is not None
        match, meta, names, version = self.match, self.meta, self.match.names, self.version
        steps, finished = len(match.steps), match.finished
        self._unsaved = unsaved = _Unsaved(steps)
        storing = False
        try:
            yield
            if self.meta.at_a_distance:
                if finished and not match.finished:
                    problem = tr("the race would go on, and its dice have been revealed")
                    raise IllegalMove(problem, tr("Do it in a practice copy"))
                self.meta = turns.after_change(match, self.meta, unsaved.kept, self.now())
            bots = self.meta.stand_ins, self.meta.clock.lapsed
            if unsaved.undone or bots != (meta.stand_ins, meta.clock.lapsed):
                self._seat_stand_ins()
            storing = True
            if unsaved.kept < steps:
                self.log.add_take_back(unsaved.kept, unsaved.undone, unsaved.still_sealed)
            played = match.steps[unsaved.kept :]
            later = [*(step.pending for step in played[1:]), match.pending]
            for step, after in zip(played, later, strict=False):
                self.log.add_step(logged(match, step), step, after)
            change = Change(
                entries=self.log.entries[version:],
                finished=match.finished,
                awaited=self.awaited(),
                wake=self.wake(),
                remarks=unsaved.remarks,
                drivers=None if match.names == names else match.names,
                meta=None if self.meta == meta else write_meta(self.meta),
                opening=unsaved.opening,
                scores=scores_of(match, self.meta.closed) if meta.round else None,
                replaced_links={
                    old: new
                    for whose, old in meta.links.items()
                    if (new := self.meta.links.get(whose, old)) != old
                },
            )
            if change.entries or change.remarks or change.meta or change.opening:
                self.store.append(self.id, self.revision, version, change)
                self.revision += 1
                self.remarks += unsaved.remarks
                self._changed(self)
        except BaseException:
            self.meta = meta
            if storing or unsaved.kept < steps or unsaved.opening:
                self.revision = None  # Whether it was stored or not, the database knows.
            elif len(match.steps) > steps:
                match.rewind(steps)
            raise
        finally:
            self._unsaved = None


def atomic(act: Callable[Concatenate[Table, P], T]) -> Callable[Concatenate[Table, P], T]:
    """Make a function one change to the table that it is given, as `Table.change` describes."""

    @wraps(act)
    def changing(table: Table, /, *args: P.args, **kwargs: P.kwargs) -> T:
        return table.change(lambda: act(table, *args, **kwargs))

    return changing
