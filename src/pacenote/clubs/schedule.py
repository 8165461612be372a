"""What happens to a round as time passes: it opens, reminds, draws its final and is settled.

Every step may be taken twice, or by two processes at once, to the same effect. A round's results
do not wait for any of it: they go by its `closes` and by what its tables have stored.
"""

import logging
from collections.abc import Iterable
from contextlib import suppress

from pacenote.clubs import heats, reminders, reviews, tables
from pacenote.clubs.access import DAILY, tell
from pacenote.clubs.results import results_of
from pacenote.clubs.seasons import organised_round
from pacenote.core.language import tr_later
from pacenote.hosting.host import Host
from pacenote.hosting.table import NoSuchTable, Unreadable
from pacenote.store.clubs.books import Books, NotFound
from pacenote.store.clubs.rows import Driver, Round
from pacenote.store.faults import UNAVAILABLE

logger = logging.getLogger(__name__)

_POLL_SECONDS = 5
_AFTER_A_FAULT_SECONDS = 600


def advance_due(host: Host) -> None:
    with host.store.clubs.reading() as books:
        due = books.rounds.all(books.rounds.c.wake <= host.now())
    for round_ in due:
        try:
            advance(host, round_.id)
        except UNAVAILABLE:
            raise
        except Exception:
            logger.exception("Round %s cannot go on. The others do.", round_.id)
            with host.store.clubs.writing() as books:
                books.rounds.change({"wake": host.now() + _AFTER_A_FAULT_SECONDS}, id=round_.id)


def close_now(host: Host, round_id: str, driver: Driver | None) -> None:
    with host.store.clubs.writing() as books:
        (by, round_), now = organised_round(books, round_id, driver), host.now()
        if now < round_.closes:
            dates = {"opens": min(round_.opens, now), "closes": now, "wake": now}
            books.rounds.change(dates, id=round_id)
            tell(books, now, by, "closed early", detail=round_.name)
    advance(host, round_id)


def advance(host: Host, round_id: str) -> None:
    with suppress(NotFound):  # It has just been deleted.
        with host.store.clubs.reading() as books:
            seen, now = books.rounds.one(id=round_id), host.now()
            unfinished = _unfinished(books, seen)
            late = seen.phase == "open" and now >= heats.heats_end(seen)
            final_is_due = late and heats.leads_to_a_final(books, seen)
        if now >= seen.closes or final_is_due:
            unfinished = _settle(host, seen, unfinished)
        reviewing = now >= seen.closes and reviews.go_on(host, seen)
        with host.store.clubs.writing() as books:
            books.lock(seen.club_id)
            if books.rounds.one(id=round_id) == seen:  # Or somebody else has seen to it.
                changes = _next_phase(host, books, seen, now, bool(unfinished))
                busy = reviewing or (bool(unfinished) and now >= seen.closes)
                books.rounds.change(changes, id=round_id)
                wake = now + 1 if busy else _next_wake(books.rounds.one(id=round_id), now)
                books.rounds.change({"wake": wake}, id=round_id)


def _unfinished(books: Books, round_: Round) -> set[str]:
    """Return the round's tables whose races have not been run to the end."""
    return {
        drive.table_id
        for drive, score in books.scored([round_.id])[round_.id]
        if drive.source == "table" and drive.table_id and not (score and score.place)
    }


def _settle(host: Host, round_: Round, table_ids: Iterable[str]) -> set[str]:
    """Apply the round's rule to each, and return those that bots are still finishing."""
    by_bots = round_.format.kind == "heats" and round_.format.unfinished == "bots"
    going = set()
    for table_id in table_ids:
        with suppress(NoSuchTable, Unreadable), host.table(table_id) as table:
            if by_bots and not table.meta.vacant:
                why = tr_later("Time is up, so bots finish the race.")
                tables.finish_with_bots(table, range(len(table.match.seats)), why)
            else:
                tables.close(table, tr_later("Time is up, and the race is unfinished."))
            if not table.over:
                going.add(table_id)
    return going


def _next_phase(
    host: Host, books: Books, round_: Round, now: float, racing: bool
) -> dict[str, object]:
    form, phase, reminded = round_.format, round_.phase, round_.reminded
    if now >= round_.closes:
        return {"phase": "settled"}
    if now < round_.opens or round_.club_id == DAILY:
        return {"phase": phase}
    members = books.members.all(club_id=round_.club_id, left=None)
    lines = results_of(books, [round_], now)[round_.id]
    done = {line.member.id for line in lines if line.status != "driving"}
    done -= {line.member.id for line in lines if line.other and line.other.status == "driving"}
    to_drive = [member for member in members if member.id not in done]
    heats_over = not racing and (now >= heats.heats_end(round_) or not to_drive)
    if phase == "waiting":
        phase, reminded = "open", now >= reminders.remind_at(round_)
        reminders.send(books, round_, "opens", to_drive)
        if form.kind == "heats":
            heats.draw(host, books, round_)
    elif phase == "open" and form.final and heats_over:
        phase = "final"
        heats.draw_final(host, books, round_)
    if not reminded and now >= reminders.remind_at(round_):
        drawn = {line.member.id for line in lines}
        reminded = True
        owing = [member for member in to_drive if phase != "final" or member.id in drawn]
        reminders.send(books, round_, "closes", owing if form.kind != "outside" else [])
    return {"phase": phase, "reminded": reminded}


def _next_wake(round_: Round, now: float) -> float | None:
    if now >= round_.closes:
        return None
    if round_.phase == "open" and round_.format.final:
        return min(now + _POLL_SECONDS, round_.closes)
    moments = round_.opens, reminders.remind_at(round_), round_.closes
    return min(moment for moment in moments if moment > now)
