"""All the tables of one server."""

import secrets
from collections import OrderedDict
from collections.abc import Iterator
from contextlib import contextmanager
from threading import Lock

from pacenote.core.match import Dice, Match
from pacenote.core.record import write_record
from pacenote.store.store import Listing, Opening, Origin, Store
from pacenote.tables.bot_turns import BotTurns
from pacenote.tables.table import Table

_KEPT_OPEN = 64


class NoSuchTable(LookupError):
    pass


class Host:
    def __init__(self, store: Store, bots: BotTurns | None = None) -> None:
        self._store = store
        self._bots = bots or BotTurns()
        self._open: OrderedDict[str, Table] = OrderedDict()
        self._lock = Lock()

    def close(self) -> None:
        self._bots.close()
        self._store.engine.dispose()

    def listings(self) -> list[Listing]:
        return self._store.listings()

    def create(self, match: Match, typed_dice: bool = False, origin: Origin = "raced") -> str:
        """Store a race, with any steps that it has, and give its table's id."""
        return self._create(match, match.dice, typed_dice, origin)

    def practise(self, table_id: str) -> str:
        """A copy of a table with fresh dice, to race on from where it stands."""
        with self.table(table_id) as table:
            dice = Dice.seeded(None, first_roll=table.match.rolls)
            return self._create(table.match, dice, table.typed_dice, "practice")

    def _create(self, match: Match, dice: Dice, typed_dice: bool, origin: Origin) -> str:
        if origin != "uploaded":
            for bot in filter(None, (seat.bot for seat in match.seats)):
                match.game.bot_name(bot)
        table_id = secrets.token_hex(12)
        empty = Match(match.course, match.options, match.opening_seats, dice, match.date, True)
        steps = match.open_steps() if origin == "practice" else match.steps
        self._store.create(
            Listing(
                table_id, match.game.name, match.course.name, match.names, origin, match.finished
            ),
            Opening(write_record(empty, private=True), typed_dice, origin),
            [match.text(step) for step in steps],
        )
        return table_id

    @contextmanager
    def table(self, table_id: str) -> Iterator[Table]:
        """The table, locked and up to date. Its bots go on afterwards, even after a restart."""
        table = self._find(table_id)
        with table.lock:
            table.catch_up()
            try:
                yield table
            finally:
                self._bots.nudge(table)

    def _find(self, table_id: str) -> Table:
        with self._lock:
            if table_id not in self._open:
                opening = self._store.opening(table_id)
                if opening is None:
                    raise NoSuchTable(table_id)
                self._open[table_id] = Table(table_id, opening, self._store)
                if len(self._open) > _KEPT_OPEN:
                    self._open.popitem(last=False)
            self._open.move_to_end(table_id)
            return self._open[table_id]

    def delete(self, table_id: str) -> None:
        with self._lock:
            self._store.delete(table_id)
            self._open.pop(table_id, None)
