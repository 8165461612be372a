"""The game master's jobs: taking orders and resignations, racing a run, and correcting one.

Each finds every fault before it changes anything.
"""

from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from pacenote.core.errors import BadInput, at, quoted
from pacenote.core.match import Match
from pacenote.core.protocol import Decision, Entry, Outcome, Resignation, Ruling
from pacenote.games.bobsleigh.desk import competition
from pacenote.games.bobsleigh.desk.entries import EntryList
from pacenote.games.bobsleigh.desk.reading import Posted, Reading, Refused, Stray
from pacenote.games.bobsleigh.desk.receipts import Receipt, write_receipt
from pacenote.games.bobsleigh.desk.rolls import read_rolls
from pacenote.games.bobsleigh.desk.sorting import Excused, Sorted, excuse, is_excused, sort_post
from pacenote.games.bobsleigh.desk.words import name_key
from pacenote.games.bobsleigh.orders import Amend, AmendLines, Close, Sheet, bob_label
from pacenote.games.bobsleigh.rules import game_master
from pacenote.games.bobsleigh.rules.competition import new_team, sheet_faults
from pacenote.games.bobsleigh.rules.ordering import Fault
from pacenote.games.bobsleigh.state import State


def _refuse(posted: Posted, fault: Fault) -> None:
    lines = posted.corner_lines
    posted.refuse(fault.problem, fault.cure, None if fault.corner is None else lines[fault.corner])


def _faults(readings: Sequence[Reading], excused: Excused, allow_empty: bool) -> list[BadInput]:
    faults = []
    for reading in readings:
        for each in reading.found:
            if isinstance(each, Posted):
                faults += [] if is_excused(each.name, each.bob, excused) else each.faults
            elif not (isinstance(each, Stray) and each.owner and is_excused(*each.owner, excused)):
                faults.append(each)
        if not reading.found and not allow_empty:
            problem = " ".join(["no orders were found in it.", *reading.notes]).removesuffix(".")
            cure = "Start each bob's orders with its player's name and a colon, as in 'Ann:'"
            faults.append(BadInput(problem, cure, reading.file))
    return faults


def _excusable(readings: Sequence[Reading], faults: Sequence[BadInput]) -> bool:
    owned = {id(fault) for reading in readings for each in reading.posted for fault in each.faults}
    return any(id(fault) in owned or (isinstance(fault, Stray) and fault.owner) for fault in faults)


def _check_heading(posted: Posted, run: int) -> None:
    """Orders headed with a past run are likely to be old ones."""
    if posted.run is not None and posted.run < run:
        problem = f"these orders are headed run {posted.run}, and this is run {run}"
        posted.refuse(problem, "Correct the heading if they count, or else delete them")
    elif posted.run not in (None, run):
        posted.notes.append(f"These were headed run {posted.run}, and are taken for run {run}.")


def _standing(state: State, seat: int) -> Sheet:
    """The stored orders of the bobs that a resignation or a correction has not since put out."""
    team = state.teams[seat]
    out = {bob.number for bob in team.bobs if bob.out}
    stored = () if team.resigned else (state.sealed[seat] or Sheet()).bobs
    return Sheet(tuple(pair for pair in stored if pair[0] not in out))


class _InTray:
    """Orders for the coming run, checked and not yet stored."""

    def __init__(
        self, match: Match, readings: Sequence[Reading], enter: Iterable[str], nmr: Iterable[str]
    ) -> None:
        if match.finished:
            raise BadInput("the competition is over", "Print its report, or amend a run")
        self.match, self.setup = match, competition.setup_of(match)
        state: State = match.state
        is_open = not (state.run or match.opening_seats)
        corners = [corner.name for corner in self.setup.track.corners]
        self.entries = EntryList(
            match.names, is_open, match.game.seats[-1], corners, takes_more=not state.run
        )
        for name in enter:
            if self.entries.find(name) is None:
                with at("new player"):
                    if state.run:
                        raise BadInput("entries closed with the first run", "Leave the name out")
                    self.entries.enter(name)
        self.excused = excuse(nmr, self.entries, readings)
        self.post = sort_post(readings, self.entries, self.excused)
        self._check(state)

    def _check(self, state: State) -> None:
        newcomer = new_team(self.setup)
        for seat, posted in self.post.every:
            _check_heading(posted, state.run + 1)
            if posted.copied_from and seat is not None and seat < len(state.sealed):
                stored = dict((state.sealed[seat] or Sheet()).bobs)
                if stored.get(posted.bob, posted.orders) != posted.orders:
                    posted.refuse_as_old(posted.copied_from)
            # A stranger's fixed numbers are unknown, except before the first run.
            if posted.orders and (seat is not None or not state.run):
                team = state.teams[seat] if seat is not None and state.run else newcomer
                sheet = Sheet(((posted.bob, posted.orders),))
                for _, fault in sheet_faults(self.setup, replace(state, teams=(team,)), 0, sheet):
                    _refuse(posted, fault)

    def _kept(self, seat: int) -> Sheet:
        """The stored orders that the game master has not set aside."""
        stored = _standing(self.match.state, seat)
        key = name_key(self.match.names[seat])
        return Sheet(tuple(pair for pair in stored.bobs if (key, pair[0]) not in self.excused))

    def any_orders(self) -> bool:
        seats = range(len(self.match.names))
        return bool(self.post.latest) or any(self._kept(seat).bobs for seat in seats)

    def store(self) -> list[Receipt]:
        match = self.match
        for name in self.entries.names[len(match.names) :]:
            match.play(Entry(name))
        for seat in range(len(match.names) if self.excused else 0):
            if (kept := self._kept(seat)) != _standing(match.state, seat):
                match.play(Decision(seat, Sheet()))
                if kept.bobs:
                    match.play(Decision(seat, kept))
        return [self._store(seat) for seat in self.post.latest]

    def _store(self, seat: int) -> Receipt:
        match, sheet, post = self.match, self.post.sheet(seat), self.post
        stored = dict((match.state.sealed[seat] or Sheet()).bobs)
        for number, orders in sheet.bobs:
            if stored.get(number, orders) != orders:
                post.latest[seat][number].notes.append("These replace the orders sent before.")
        if any(stored.get(number) != orders for number, orders in sheet.bobs):
            match.play(Decision(seat, sheet))
        sent = stored.keys() | post.latest[seat].keys()
        post.notes[seat] += [
            f"No orders have come for {bob_label(match.names[seat], bob.number)}."
            for bob in match.state.teams[seat].racing
            if bob.number not in sent
        ]
        return _receipt(match, post, seat, match.state.run + 1, "Orders received")


def _receipt(match: Match, post: Sorted, seat: int, run: int, deed: str) -> Receipt:
    notes = {number: posted.notes for number, posted in post.latest[seat].items()}
    return _echo(match, seat, post.sheet(seat), run, deed, notes, post.notes[seat])


def _echo(
    match: Match,
    seat: int,
    sheet: Sheet,
    run: int,
    deed: str,
    bob_notes: dict[int, list[str]],
    notes: Sequence[str],
) -> Receipt:
    setup, state = competition.setup_of(match), match.state
    bobs = {
        bob.number: competition.bob_after(setup, state, bob, run - 1)
        for bob in state.teams[seat].bobs
    }
    heading = f"{deed} for run {run} at {setup.track.name}."
    return write_receipt(setup, match.names[seat], heading, sheet, bobs, bob_notes, notes)


def stored_receipt(match: Match, seat: int) -> Receipt | None:
    """For all that a player has sent for the coming run."""
    sheet = _standing(match.state, seat)
    if not sheet.bobs:
        return None
    return _echo(match, seat, sheet, match.state.run + 1, "Orders received", {}, ())


def _check_run(match: Match, run: int | None) -> None:
    coming = match.state.run + 1
    if run is not None and run != coming and not match.finished:
        cure = f"Amend run {run} to correct it" if 0 < run < coming else "Check the run's number"
        raise BadInput(f"the next run is run {coming}, not run {run}", cure)


def take_orders(
    match: Match, readings: Sequence[Reading], enter: Iterable[str] = (), run: int | None = None
) -> list[Receipt]:
    """Store orders for the coming run: all of them, or after any fault none."""
    _check_run(match, run)
    tray = _InTray(match, readings, enter, ())
    if faults := _faults(readings, tray.excused, allow_empty=False):
        raise Refused.of(faults)
    return tray.store()


def adjudicate(
    match: Match,
    readings: Sequence[Reading] = (),
    *,
    lines: str | None = None,
    nmr: Iterable[str] = (),
    enter: Iterable[str] = (),
    force: bool = False,
    run: int | None = None,
    deadline: str | None = None,
) -> list[Receipt]:
    """Take any last orders, and race the coming run. `deadline` is for the run after it."""
    _check_run(match, run)
    if deadline is not None:
        competition.read_deadline(deadline)
    tray = _InTray(match, readings, enter, nmr)
    rolls, faults = ([], []) if lines is None else read_rolls(lines, tray.setup.track)
    if faults := _faults(readings, tray.excused, allow_empty=force) + faults:
        raise Refused.of(faults, _excusable(readings, faults))
    coming = match.state.run + 1
    if not tray.entries.names:
        raise BadInput("nobody has entered", "Give some orders first")
    if not (force or tray.any_orders()):
        cure = "Give some, or race it with every bob an NMR (--force)"
        raise BadInput(f"there are no orders at all for run {coming}", cure)
    receipts = tray.store()
    match.play(Ruling(Close(coming)))
    for index in range(len(tray.setup.track.corners)):
        if rolls:
            match.play(Outcome(rolls[index], typed=True))
        else:
            match.roll()
    if deadline is not None:
        competition.set_deadline(match, deadline)
    return receipts


def _spoils(state: State, later: int, fault: Fault) -> tuple[str, str]:
    problem = f"this makes the orders for run {later} illegal: {fault.problem}"
    first = "Amend" if later <= state.run else "Replace"
    return problem, f"{first} those first, with orders that suit both"


def amend_lines(match: Match, run: int, lines: str) -> None:
    """Correct the best lines that the game master typed in for a past run."""
    state: State = match.state
    setup = competition.setup_of(match)
    game_master.check_typed(state, run)
    rolls, faults = read_rolls(lines, setup.track)
    if faults:
        raise Refused.of(faults)
    correction = AmendLines(run, tuple(tuple(map(int, faces)) for faces in rolls))
    if correction.lines == state.lines[run - 1]:
        return
    for later, (seat, bob), fault in game_master.relined(setup, state, correction)[1]:
        place = f"best lines ({bob_label(match.names[seat], bob)})"
        faults.append(BadInput(*_spoils(state, later, fault), place))
    if faults:
        raise Refused.of(faults)
    match.play(Ruling(correction))


def resign(match: Match, name: str) -> str:
    """8.2, for a player who drops out. Gives the name as it was entered."""
    entries = EntryList(match.names, False, len(match.names))
    if (seat := entries.find(name)) is None:
        raise BadInput(f"no player is named {quoted(name)}", entries.nearest(name))
    if not (match.finished or match.state.teams[seat].racing):
        raise BadInput(f"{quoted(match.names[seat])} is already out of the competition")
    match.play(Resignation(seat))
    return match.names[seat]


def amend(match: Match, run: int, readings: Sequence[Reading]) -> list[Receipt]:
    """Correct a past run's orders. The rolls stand, and every later time is worked out again."""
    state: State = match.state
    game_master.check_raced(state, run)
    post = sort_post(readings, EntryList(match.names, False, len(match.names)), set())
    for _, posted in post.every:
        _check_heading(posted, run)
    corrections = [Amend(run, seat, post.sheet(seat)) for seat in post.latest]
    for correction in corrections:
        _, found = game_master.amended_team(competition.setup_of(match), state, correction)
        for later, number, fault in found:
            posted = post.latest[correction.seat][number]
            if later == run:
                _refuse(posted, fault)
            else:
                posted.refuse(*_spoils(state, later, fault))
    if faults := _faults(readings, set(), allow_empty=False):
        raise Refused.of(faults)
    for correction in corrections:
        match.play(Ruling(correction))
    return [_receipt(match, post, seat, run, "Orders corrected") for seat in post.latest]
