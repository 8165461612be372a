"""Results that are typed in or taken from elsewhere, and an organiser's changes to any result."""

from collections.abc import Mapping, Sequence
from typing import Literal

from msgspec.structs import replace

from pacenote.clubs import limits, tables
from pacenote.clubs.access import DAILY, new_id
from pacenote.clubs.classification import Line
from pacenote.clubs.pasted.times import checked_seconds
from pacenote.clubs.results import results_of
from pacenote.clubs.seasons import organised_round
from pacenote.clubs.starting import check_open, entered, latest_drive
from pacenote.clubs.wording import stage_name
from pacenote.core.errors import BadInput, at, quoted
from pacenote.core.language import tr, tr_n
from pacenote.core.match import Match
from pacenote.core.names import clean_text
from pacenote.core.protocol import Result
from pacenote.hosting.host import Host
from pacenote.kit.registry import find_game
from pacenote.kit.stages import StageTime
from pacenote.store.clubs.books import Books
from pacenote.store.clubs.rows import Change, Correction, Drive, Driver, Member, Round, Was

Seconds = Sequence[float]
"""It has a time for each stage that was finished, so a short one is a retirement."""


def hundredths(round_: Round) -> bool:
    stages = find_game(round_.game).stages
    return bool(stages and stages.hundredths)


def _times(round_: Round, seconds: Seconds) -> tuple[StageTime, ...]:
    if not round_.stages:
        raise BadInput(tr("this round is not timed by stages"), tr("Correct a place instead"))
    if len(seconds) > len(round_.stages):
        problem = tr_n("this round has {n} stage", "this round has {n} stages", len(round_.stages))
        raise BadInput(problem, tr("Give so many times"))
    times = []
    for stage, each in zip(round_.stages, seconds, strict=False):
        with at(stage_name(stage)):
            times.append(StageTime(checked_seconds(each, hundredths(round_))))
    return tuple(times)


def claim(host: Host, round_id: str, driver: Driver | None, seconds: Seconds) -> None:
    """Take a member's own times from a real board. They may mend them until they are accepted."""
    with host.store.clubs.writing() as books:
        (member, round_), now = entered(books, round_id, driver), host.now()
        check_open(round_, now)
        drive = latest_drive(books, round_id, member.id)
        if round_.format.kind != "solo" or round_.club_id == DAILY:
            raise BadInput(tr("this round takes no times from a real board"), tr("Drive it here"))
        if drive and (drive.source != "claim" or drive.withdrawn):
            raise BadInput(
                tr("you have had your attempt at this round"), tr("Ask an organiser about it")
            )
        times = _times(round_, seconds)
        books.drives.delete(round_id=round_id, member_id=member.id)
        books.drives.add(Drive(round_id, member.id, False, "claim", now, member.team, times=times))


def answer_claim(
    host: Host, round_id: str, driver: Driver | None, member_id: str, sent_at: str, accept: bool
) -> None:
    """`sent_at` is the claim's `at` as text, which says which times the organiser saw."""
    with host.store.clubs.writing() as books:
        organised_round(books, round_id, driver)
        key = {"round_id": round_id, "member_id": member_id}
        drive = books.drives.first(**key)
        if drive and drive.source == "claim" and str(drive.at) != sent_at:
            raise BadInput(
                tr("those times have been changed since"), tr("Reload the page, and look again")
            )
        if accept:
            books.drives.change({"source": "board"}, source="claim", **key)
        else:
            books.drives.delete(source="claim", **key)


def enter_times(
    host: Host, round_id: str, driver: Driver | None, given: Mapping[str, Seconds], reason: str = ""
) -> None:
    """Enter or correct members' times, all of them or none. A correction is shown with the old."""
    with host.store.clubs.writing() as books:
        (by, round_), now, loose = organised_round(books, round_id, driver), host.now(), []
        if now < round_.opens:
            raise BadInput(tr("this round has not opened"), tr("Enter its results once it has"))
        lines = {line.member.id: line for line in results_of(books, [round_], now)[round_id]}
        for member_id, seconds in given.items():
            member = books.members.one(club_id=round_.club_id, id=member_id)
            times, line = _times(round_, seconds), lines.get(member_id)
            drive = Drive(round_id, member_id, False, "board", now, member.team, times=times)
            if line and line.drive.source not in ("claim", "none"):
                if tuple(line.times) == times and line.status in ("finished", "retired"):
                    continue
                with at(member.name):
                    why = _reason(reason, needed=line.drive.source == "table")
                _record(books, now, by, line, "corrected", why, was=_as_it_was(line))
                drive = replace(line.drive, times=times, place=None, out="", withdrawn=False)
                loose += [line.drive] * (line.status == "driving")
            books.drives.delete(round_id=round_id, member_id=member_id, final=drive.final)
            books.drives.add(drive)
    tables.give_up(host, loose)


def _as_it_was(line: Line) -> Was:
    return Was(line.status, line.table_place, tuple(time.seconds for time in line.times))


def _reason(text: str, needed: bool = True) -> str:
    reason = clean_text(text)
    if (needed and not reason) or len(reason) > limits.REASON_LENGTH:
        cure = tr("Give one of up to {most} characters", most=limits.REASON_LENGTH)
        raise BadInput(tr("a change to a result needs a reason, which everyone will see"), cure)
    return reason


def _record(
    books: Books,
    now: float,
    by: Member,
    line: Line,
    kind: Change,
    reason: str,
    amount: float = 0,
    was: Was | None = None,
    correction_id: str = "",
) -> None:
    round_id = line.drive.round_id
    earlier = books.corrections.all(round_id=round_id)
    if len(earlier) >= limits.CORRECTIONS:
        problem = tr("the limit is {most:,} corrections in a round", most=limits.CORRECTIONS)
        raise BadInput(problem, tr("Cancel it"))
    at_ = max([now, *(each.at + 0.001 for each in earlier)])  # Their order must be beyond doubt.
    ids = correction_id or new_id(), round_id, line.member.id, by.id
    books.corrections.add(Correction(*ids, at_, kind, reason, amount, was, line.drive.final))


def correct(
    host: Host,
    round_id: str,
    driver: Driver | None,
    member_id: str,
    kind: Change | Literal["place"],
    amount: float,
    reason: str,
    once: str = "",
) -> None:
    """Give a penalty in `seconds` or `points`, set a `place`, or have it `excluded` or `lifted`."""
    with host.store.clubs.writing() as books:
        (by, round_), now = organised_round(books, round_id, driver), host.now()
        if books.corrections.first(id=(correction_id := new_id(driver, once))):
            return
        lines = results_of(books, [round_], now)[round_id]
        line = next((each for each in lines if each.member.id == member_id), None)
        if line is None or line.drive.source in ("claim", "none"):
            raise BadInput(
                tr("that driver has no result in this round"), tr("Enter or accept it first")
            )
        reason, was = _reason(reason), None
        timed = bool(round_.stages) or any(each.seconds is not None for each in lines)
        if kind == "seconds" and timed:
            amount = checked_seconds(amount, hundredths(round_))
        elif kind == "points" or (kind == "place" and not timed):
            if not 1 <= amount <= 1000 or amount % 1:
                raise BadInput(
                    tr("{amount:g} is not possible", amount=amount),
                    tr("Give a whole number, 1 to 1,000"),
                )
        elif kind not in ("excluded", "lifted"):
            raise BadInput(
                tr("this round has no correction {text}", text=quoted(kind)), tr("Choose another")
            )
        if kind == "place":
            kind, was = "corrected", _as_it_was(line)
            _move_to(books, lines, line, int(amount))
        _record(books, now, by, line, kind, reason, amount, was, correction_id)


def _move_to(books: Books, lines: Sequence[Line], moved: Line, place: int) -> None:
    """Put a driver at a place in their own race, and the other finishers round them in order."""
    race = moved.drive.final, moved.drive.heat
    everyone = [each for line in lines for each in (line, line.other) if each]
    same = [each for each in everyone if (each.drive.final, each.drive.heat) == race]
    order = [each for each in same if each.status == "finished" and each is not moved]
    order.sort(key=lambda each: each.table_place)
    order.insert(place - 1, moved)
    for number, line in enumerate(order, 1):
        key = {"round_id": line.drive.round_id, "member_id": line.member.id, "final": race[0]}
        books.drives.change({"place": number, "out": "", "withdrawn": False}, **key)


def take_result(
    host: Host,
    round_id: str,
    driver: Driver | None,
    table_id: str,
    match: Match,
    members: Mapping[int, str],
) -> None:
    """Count a finished race as an outside round. `members` gives the member in each seat."""
    if not isinstance(match.pending, Result):
        raise BadInput(tr("that race is not over"), tr("Take its result once it is"))
    if len(set(members.values())) < len(members):
        raise BadInput(tr("one member is chosen for two seats"), tr("Choose each once"))
    with host.store.clubs.writing() as books:
        (_, round_), now = organised_round(books, round_id, driver), host.now()
        if round_.format.kind != "outside" or round_.game != match.game.name:
            raise BadInput(tr("this round cannot count that race"), tr("Choose another"))
        if now < round_.opens:
            raise BadInput(tr("this round has not opened"), tr("Take its result once it has"))
        grid = tables.grid_of(books, round_id)
        if (match.course, match.options) != (grid.course, grid.options):
            problem = tr("that race had another course or other options than this round")
            raise BadInput(problem, tr("Add a round that has its course and options"))
        books.drives.delete(round_id=round_id)
        for row in match.pending.standings:
            if row.seat in members:
                member = books.members.one(club_id=round_.club_id, id=members[row.seat])
                drive = Drive(round_id, member.id, False, "outside", now, member.team, table_id)
                times = () if row.seconds is None else (StageTime(row.seconds),)
                outcome = {"times": times, "place": row.place, "out": row.reason}
                books.drives.add(replace(drive, seat=row.seat, **outcome))
