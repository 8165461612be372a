"""Bots' turns, taken outside the request loop, with a time limit and a stand-in."""

import logging
from collections.abc import Callable
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from functools import partial
from threading import Lock, Thread

from msgspec.structs import replace

from pacenote.core.errors import BadInput
from pacenote.core.protocol import Decision, StandIn, Why
from pacenote.hosting import moves
from pacenote.hosting.co_driver import BEST, STAND_IN, Prepared
from pacenote.hosting.table import NoSuchTable, Table, Unreadable
from pacenote.hosting.work import Job
from pacenote.store.faults import UNAVAILABLE, reason
from pacenote.store.store import Stale

logger = logging.getLogger(__name__)

THINKING_SECONDS = 10.0
STAND_IN_SECONDS = 60.0
"""A stand-in has longer, since the machine is probably busy and only `random` comes after it."""
_MOST_OVERDUE = 2
"""A thread cannot be stopped, so a seat that has left so many running starts no more."""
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


class _NoMove(Exception):
    def __init__(self, why: Why) -> None:
        self.why = why


class _Closing(Exception):
    pass


class BotTurns:
    def __init__(self, thinking_seconds: float = THINKING_SECONDS) -> None:
        self._thinking_seconds = thinking_seconds
        self._drivers = ThreadPoolExecutor(16, "table")
        self._overdue: dict[Future[Decision], tuple[str, int, str]] = {}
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
        except (NoSuchTable, Unreadable, _Closing):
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
            match, absence = table.snapshot(), table.why_a_bot_drives(seat)
            own = match.seats[seat].bot or ""
            unready = own == BEST and not table.co_driver.ready(match)
            preparing = table.co_driver.prepare(match) if match.game.bots_need_coach else None
        first, why = (STAND_IN, absence or "unready") if unready else (own, absence)
        for bot, seconds in (
            (first, self._thinking_seconds),
            ("novice" if first == STAND_IN else STAND_IN, STAND_IN_SECONDS),
            ("random", STAND_IN_SECONDS),
        ):
            stand_in = StandIn(why, None if why == "deadline" else bot) if why else None
            think = partial(match.bot_decision, seat, bot)
            try:
                decision = self._decision(think, seconds, preparing, (table.id, seat, bot))
                _play(table, seen, replace(decision, stand_in=stand_in), own)
                return True
            except _NoMove as failure:
                logger.warning("The %s bot made no move (%s).", bot, failure.why, exc_info=True)
                why = absence or failure.why
        return False

    def _decision(
        self,
        think: Callable[[], Decision],
        seconds: float,
        preparing: Job[Prepared] | None,
        whose: tuple[str, int, str],
    ) -> Decision:
        overdue = [each for each, of in self._overdue.copy().items() if of == whose]
        if len(overdue) >= _MOST_OVERDUE and not wait(overdue, seconds, FIRST_COMPLETED).done:
            raise _NoMove("slow")
        thought = _in_a_thread(think)
        # The time limit is for thinking, so it starts once the kernels have been compiled.
        while preparing and not (preparing.over.is_set() or thought.done()):
            if self._closing:
                raise _Closing
            wait([thought], _LOOK_SECONDS)
        if not wait([thought], seconds).done:
            self._overdue[thought] = whose
            thought.add_done_callback(self._overdue.pop)
            raise _NoMove("slow")
        if error := thought.exception():
            raise _NoMove("failed") from error
        return thought.result()


def _play(table: Table, seen: int, decision: Decision, bot: str) -> None:
    """Play it, unless the table was paused or the seat changed hands while the bot thought."""
    with table.lock:
        table.catch_up()
        if table.status == "racing" and table.match.seats[decision.seat].bot == bot:
            try:
                moves.play(table, seen, decision)
            except BadInput as error:
                raise _NoMove("failed") from error
