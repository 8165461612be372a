"""All the tables of one server."""

import secrets
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from datetime import date
from typing import NamedTuple

from msgspec.structs import replace
from sqlalchemy import Connection

from pacenote.core.errors import BadInput, IllegalMove
from pacenote.core.language import tr, tr_later
from pacenote.core.match import Dice, Match
from pacenote.core.names import check_distinct
from pacenote.core.protocol import Decision
from pacenote.files.records import parse_record
from pacenote.hosting.advice import AdviceGuard
from pacenote.hosting.attempts import Attempts
from pacenote.hosting.bot_turns import BotTurns
from pacenote.hosting.bulletins import Broadcaster
from pacenote.hosting.cache import TableCache
from pacenote.hosting.meta import HOST, INVITATION, Pace, TableMeta, new_link, write_meta
from pacenote.hosting.scheduler import Scheduler
from pacenote.hosting.table import PROGRAM_SECONDS, NoSuchTable, Table, Unreadable
from pacenote.hosting.table_log import logged
from pacenote.hosting.transcript import opening_record
from pacenote.kit.contests import Attempt
from pacenote.kit.registry import at_a_real_table, game_of, referee_of
from pacenote.kit.web.access import Access
from pacenote.store.log import LoggedStep
from pacenote.store.store import Listing, Opening, Origin, Overtaken, Seen, Store
from pacenote.workers.pool import Pool
from pacenote.workers.shared import Jobs


def new_meta(match: Match, pace: Pace = "screen") -> TableMeta:
    """At a distance, every person's seat is yet to be claimed."""
    if pace == "screen":
        return TableMeta(links={HOST: new_link()})
    people = tuple(number for number, seat in enumerate(match.seats) if not seat.bot)
    return TableMeta(pace, {HOST: new_link(), INVITATION: new_link()}, people)


class NewRows(NamedTuple):
    """This is what is stored of a new table."""

    listing: Listing
    opening: Opening
    entries: list[LoggedStep]


def _new_rows(match: Match, opening: Opening, meta: TableMeta, racing: bool) -> NewRows:
    listing = Listing(
        id=secrets.token_hex(12),
        game=match.game.name,
        course=match.course.name,
        drivers=match.names,
        origin=opening.origin,
        finished=match.finished,
        meta=write_meta(meta),
        awaited=match.people_to_move() if racing else [],
    )
    return NewRows(listing, opening, [logged(match, step) for step in match.steps])


def read_upload(record: bytes) -> NewRows:
    """Return the table for an uploaded record. It replays every step, so leave it to a worker."""
    match = parse_record(record)
    opening = Opening(opening_record(match), typed_dice=False, origin="uploaded")
    return _new_rows(match, opening, new_meta(match), racing=False)


def _checked(table_id: str) -> str:
    """PostgreSQL refuses some text, such as a NUL, even to look for it."""
    if not (table_id.isascii() and table_id.isalnum()):
        raise NoSuchTable(table_id)
    return table_id


class Host:
    def __init__(
        self, store: Store, bots: BotTurns | None = None, now: Callable[[], float] = time.time
    ) -> None:
        self.store, self.now = store, now
        self._bots = bots or BotTurns()
        self.jobs = Jobs(store.results, Pool())
        self.broadcaster = Broadcaster()
        self.attempts = Attempts(store.attempts, self.table)
        self.advice = AdviceGuard(store.copies)
        self.scheduler = Scheduler(store, self.table, now)
        self.cache = TableCache(self._new_table, self.broadcaster)

    def start(self) -> None:
        """Begin the work that nobody asks for."""
        self.scheduler.start()
        self.store.listen(self.heard_of, self.broadcaster.tables)

    def close(self) -> None:
        self.scheduler.close()
        self.jobs.close()
        self._bots.close()
        self.store.close()

    def listings(self) -> list[Listing]:
        return self.store.listings()

    def listing(self, table_id: str) -> Listing:
        """It needs no replay, so a damaged table has one too."""
        if not (found := self.store.listings([_checked(table_id)])):
            raise NoSuchTable(table_id)
        return found[0]

    def create(
        self,
        match: Match,
        typed_dice: bool = False,
        origin: Origin = "raced",
        hints: bool = False,
        attempt: Attempt | None = None,
        meta: TableMeta | None = None,
        rematch_of: Seen | None = None,
        within: Connection | None = None,
    ) -> str:
        """Store a race, with any steps that it has, and give its table's id."""
        meta = meta or new_meta(match)
        if typed_dice and meta.at_a_distance:
            raise BadInput(
                tr("real dice need one screen"), tr("At a distance, let the server roll")
            )
        racing = origin != "uploaded" and meta.status(match.finished) == "racing"
        if origin != "uploaded":
            for bot in filter(None, (seat.bot for seat in match.seats)):
                match.game.bot_name(bot)
        if origin == "raced" and not rematch_of and not referee_of(match):
            check_distinct(match.names)
        opening = Opening(opening_record(match), typed_dice, origin, hints, attempt)
        new = _new_rows(match, opening, meta, racing)
        wake = self.now() + PROGRAM_SECONDS if racing else None
        self.store.create(*new, wake, rematch_of, within)
        return new.listing.id

    def practise(
        self, table_id: str, step: int | None = None, seat: int | None = None, referee: bool = False
    ) -> str:
        """Copy a race with fresh dice, to go on after so many steps. A person takes over `seat`."""
        with self.table(table_id) as table:
            if table.under_embargo:
                raise IllegalMove(
                    tr("this race is part of a round that is open"), tr("Wait for its close")
                )
            source, hints = table.snapshot(), self.advice.allows(table)
            options = source.options if referee or table.over else source.open_options()
        match = source.restarted(options, person=seat)
        stop = None if step is None else min(step, source.sealed_from())
        for each in source.open_steps()[:stop]:
            match.play(each.given)
        match.reseed(None)
        self.advice.note_copy(table, match)
        # An upload does not say that a referee runs it, for whom the program must never roll.
        typed_dice = table.typed_dice or at_a_real_table(match)
        return self.create(match, typed_dice, "practice", hints)

    def rematch(
        self, table: Table, access: Access, count_table: Callable[[], None] = lambda: None
    ) -> str:
        """With the table locked: the same race with fresh dice. Everybody who asks gets the one.

        `count_table` is called before one is made, and may refuse.
        """
        access.need_part()
        old, earlier = table.match, table.meta.rematch
        if earlier and self.store.revision(earlier) is not None:
            return earlier
        if not table.over:
            raise IllegalMove(tr("this race is not over"), tr("Finish it first"))
        if table.origin != "raced" or referee_of(old):
            raise IllegalMove(tr("a race of this kind has no rematch"), tr("Set up a new one"))
        count_table()
        seats = old.opening_seats
        options = old.game.corrected(old.options, old.rules_version)
        match = Match(old.course, options, seats, Dice.seeded(None), str(date.today()))
        for move in _bots_first_moves(old):
            match.play(move)
        meta = new_meta(match, table.meta.pace)
        latecomers = range(len(seats), len(old.seats))
        links = {whose: link for whose, link in table.meta.links.items() if whose not in latecomers}
        meta = replace(meta, links=meta.links | links, terms=table.meta.terms)
        seen = Seen(table.id, table.revision)
        try:
            made = self.create(
                match, table.typed_dice, hints=table.hints, meta=meta, rematch_of=seen
            )
        except Overtaken:  # One of the links may have been replaced.
            table.catch_up()
            return self.rematch(table, access)

        def act() -> str:
            if table.meta.rematch == earlier:
                table.meta = replace(table.meta, rematch=made)
                table.remark(tr_later("A rematch is set up."))
            return table.meta.rematch

        if (agreed := table.change(act)) != made:
            self.delete(made)
        return agreed

    @contextmanager
    def table(self, table_id: str) -> Iterator[Table]:
        """Give the table, locked and up to date. Its bots then go on, even after a restart."""
        table = self._find(table_id)
        with table.lock:
            self._catch_up(table)
            try:
                yield table
            finally:
                if table.revision is not None:
                    if table.needs_coach:
                        table.coaching.prepare()
                    self._bots.nudge(table)
                    self.attempts.nudge(table)

    def heard_of(self, table_id: str) -> None:
        """Another process has changed a table. Catching up tells those who listen here."""
        if self.broadcaster.listens_to(table_id):
            table = self._find(table_id)
            with table.lock, suppress(NoSuchTable, Unreadable):
                self._catch_up(table)

    def _catch_up(self, table: Table) -> None:
        try:
            table.catch_up()
        except (NoSuchTable, Unreadable) as error:
            self._forget(table.id, gone=isinstance(error, NoSuchTable))
            raise
        self.cache.make_room(table)

    def _find(self, table_id: str) -> Table:
        return self.cache.find(_checked(table_id))

    def _new_table(self, table_id: str) -> Table:
        return Table(table_id, self.store, self.jobs, self.broadcaster.tell, self.now)

    def _forget(self, table_id: str, gone: bool) -> None:
        self.cache.forget(table_id)
        if gone:
            self.broadcaster.dismiss(table_id)

    def delete(self, table_id: str) -> None:
        self.store.delete(table_id)
        self._forget(table_id, gone=True)


def _bots_first_moves(match: Match) -> list[Decision]:
    """Return each bot's first move, in a game where that may be given with the seat."""
    if not game_of(match).first_move:
        return []
    bots = {number for number, seat in enumerate(match.opening_seats) if seat.bot}
    first: dict[int, Decision] = {}
    for step in match.steps:
        if isinstance(step.given, Decision) and step.given.seat in bots:
            first.setdefault(step.given.seat, step.given)
    return list(first.values())
