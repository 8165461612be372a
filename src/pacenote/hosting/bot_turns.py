"""Bots' turns, taken outside the request loop, with a time limit and a stand-in."""

import logging
from concurrent.futures import ThreadPoolExecutor
from threading import Lock

from pacenote.core.errors import BadInput
from pacenote.core.protocol import Decision, StandIn
from pacenote.hosting import moves
from pacenote.hosting.coaching import BEST, STAND_IN
from pacenote.hosting.table import NoSuchTable, Table, Unreadable
from pacenote.store.faults import UNAVAILABLE, reason
from pacenote.store.store import Stale
from pacenote.workers.job import Cancelled, OutOfTime

logger = logging.getLogger(__name__)

THINKING_SECONDS = 10.0
STAND_IN_SECONDS = 60.0
"""A stand-in has longer, since the machine is probably busy and only `random` comes after it."""


class BotTurns:
    """Its threads only wait for the workers in which bots think, and store their moves."""

    def __init__(self, thinking_seconds: float = THINKING_SECONDS) -> None:
        self._thinking_seconds = thinking_seconds
        self._threads = ThreadPoolExecutor(16, "table")
        self._busy: set[str] = set()
        self._lock = Lock()
        self._closing = False

    def nudge(self, table: Table) -> None:
        """With the table locked: see that it moves on, if it waits for the program."""
        with self._lock:
            if table.waits_for_program() and table.id not in self._busy and not self._closing:
                self._busy.add(table.id)
                self._threads.submit(self._drive, table)

    def close(self) -> None:
        with self._lock:
            self._closing = True
        self._threads.shutdown(cancel_futures=True)

    def _drive(self, table: Table) -> None:
        moved = False
        try:
            moved = self._take_a_step(table)
        except Stale:
            moved = True  # Somebody else did.
        except (NoSuchTable, Unreadable, Cancelled):
            pass  # The scheduler reports a damaged one, without the cause, which may tell secrets.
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
            seat, seen = table.bot_to_move(), table.version
            if seat is None:
                moves.play(table, seen, None)
                return True
            match, coaching, absence = table.match, table.coaching, table.why_a_bot_drives(seat)
            own, view, seed = match.seats[seat].bot or "", match.view(seat), match.bot_seed()
            compiling = coaching.prepare() if match.game.bots_need_coach else None
            unready = own == BEST and not coaching.ready()
        if compiling and not compiling.over.is_set():
            compiling.over.wait(1)
            return True  # It is looked at again, after any other table that waits for a thread.
        first, why = (STAND_IN, absence or "unready") if unready else (own, absence)
        for bot, seconds in (
            (first, self._thinking_seconds),
            ("novice" if first == STAND_IN else STAND_IN, STAND_IN_SECONDS),
            ("random", STAND_IN_SECONDS),
        ):
            stand_in = StandIn(why, None if why == "deadline" else bot) if why else None
            try:
                (move,) = coaching.think(bot, view, seed, seconds).wait()
                _play(table, seen, Decision(seat, move, stand_in), own)
                return True
            except Cancelled:
                raise
            except BadInput as error:
                logger.warning("The %s bot made no move (%s).", bot, type(error).__name__)
                why = absence or ("slow" if isinstance(error, OutOfTime) else "failed")
        return False


def _play(table: Table, seen: int, decision: Decision, bot: str) -> None:
    """Play it, unless the table was paused or the seat changed hands while the bot thought."""
    with table.lock:
        table.catch_up()
        if table.status == "racing" and table.match.seats[decision.seat].bot == bot:
            moves.play(table, seen, decision)
