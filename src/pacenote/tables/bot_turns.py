"""Bots' turns, taken outside the request loop, with a time limit and a legal fallback."""

import logging
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor, wait
from threading import Lock, Thread

from pacenote.core.errors import BadInput
from pacenote.core.protocol import Decision
from pacenote.store.faults import UNAVAILABLE, reason
from pacenote.store.store import Stale
from pacenote.tables import moves
from pacenote.tables.table import Damaged, NoSuchTable, Table

logger = logging.getLogger(__name__)

THINKING_SECONDS = 10.0
_LOOK_SECONDS = 0.1


def _in_a_thread(think: Callable[[], Decision]) -> Future[Decision]:
    """A thread of its own, since one that hangs would be lost to a pool, and hold up the exit."""
    thought: Future[Decision] = Future()

    def run() -> None:
        try:
            thought.set_result(think())
        except Exception as error:
            thought.set_exception(error)

    Thread(target=run, name="bot", daemon=True).start()
    return thought


class BotTurns:
    def __init__(self, thinking_seconds: float = THINKING_SECONDS) -> None:
        self._thinking_seconds = thinking_seconds
        self._drivers = ThreadPoolExecutor(16, "table")
        self._overdue: dict[tuple[str, int], Future[Decision]] = {}
        self._busy: set[str] = set()
        self._lock = Lock()
        self._closing = False

    def nudge(self, table: Table) -> None:
        """With the table locked: see that it moves on, if it waits for the program."""
        with self._lock:
            if table.waits_for_program() and table.id not in self._busy and not self._closing:
                self._busy.add(table.id)
                self._drivers.submit(self._drive, table)

    def close(self) -> None:
        with self._lock:
            self._closing = True
        self._drivers.shutdown(cancel_futures=True)

    def _drive(self, table: Table) -> None:
        moved = False
        try:
            moved = self._take_a_step(table)
        except Stale:
            moved = True  # Somebody else did.
        except (NoSuchTable, Damaged):
            pass  # The steward reports a damaged one, without the cause, which may tell secrets.
        except UNAVAILABLE as error:
            logger.error("A bot's move waits for the database (%s).", reason(error))
        except Exception:
            logger.exception("A bot's turn failed. It will be tried again.")
        with table.lock:
            with self._lock:
                self._busy.discard(table.id)
            if moved and table.revision is not None:
                # To the back of the queue, so that a long race of bots holds up no other table.
                self.nudge(table)

    def _take_a_step(self, table: Table) -> bool:
        with table.lock:
            table.catch_up()
            if not table.waits_for_program():
                return False
            match, seen = table.match, table.version
            seat = table.bot_to_move()
            if seat is None:
                moves.play(table, seen, None)
                return True
            think = table.co_driver.bot_thinking(match, seat)
            fallback = Decision(seat, match.rules.choices(match.view(seat))[0])
            preparing = table.co_driver.prepare(match) if match.game.bots_need_coach else None
            if (table.id, seat) in self._overdue:
                moves.play(table, seen, fallback)  # Its last thought has still not ended.
                return True
        thought = _in_a_thread(think)
        # The time limit is for thinking, so it starts once the kernels have been compiled.
        while preparing and not (preparing.over.is_set() or thought.done()):
            if self._closing:
                return False
            wait([thought], _LOOK_SECONDS)
        try:
            decision = thought.result(self._thinking_seconds)
        except Exception:
            logger.exception("A bot gave no move in time, so it plays the first legal one.")
            decision = fallback
            self._overdue[table.id, seat] = thought
            thought.add_done_callback(lambda _: self._overdue.pop((table.id, seat), None))
        with table.lock:
            table.catch_up()
            if table.status != "racing" or not table.match.seats[seat].bot:
                return True
            try:
                moves.play(table, seen, decision)
            except BadInput:
                logger.exception("A bot's move was refused, so it plays the first legal one.")
                moves.play(table, seen, fallback)
        return True
