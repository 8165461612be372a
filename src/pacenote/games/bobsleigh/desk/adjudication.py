"""The game master takes orders, races a run, corrects one, and minds the players.

Each finds every fault before it changes anything.
"""

import re
from collections.abc import Iterable, Sequence

from pacenote.core.errors import BadInput, at, quoted
from pacenote.core.match import Match
from pacenote.core.protocol import Decision, Outcome, Renaming, Resignation, Ruling
from pacenote.games.bobsleigh.desk import competition, inbox
from pacenote.games.bobsleigh.desk.entries import player_name
from pacenote.games.bobsleigh.desk.intake import Intake, later_fault
from pacenote.games.bobsleigh.desk.letters import EVERY_BOB, Letter, Refused
from pacenote.games.bobsleigh.desk.papers import keep_papers, read_papers
from pacenote.games.bobsleigh.desk.parser.quotations import envelope
from pacenote.games.bobsleigh.desk.parser.tokens import name_key
from pacenote.games.bobsleigh.desk.receipts import Receipt
from pacenote.games.bobsleigh.desk.rolls import read_rolls
from pacenote.games.bobsleigh.orders import AmendLines, Close, Sheet, bob_label
from pacenote.games.bobsleigh.rules import game_master
from pacenote.games.bobsleigh.state import State

Post = Sequence[Sequence[Letter]]
"""It holds the letters of each file."""


def _faults(intake: Intake, allow_empty: bool = False) -> list[BadInput]:
    """A letter with no orders is a fault only if nothing else in its file has any."""
    useful = {each.letter.source.file for each in (*intake.accepted, *intake.held) if each.parsed}
    faults = []
    for held in intake.held:
        wanted = [each for each in held.parsed if not intake.is_excused(each.name, each.bob)]
        faults += [*(fault for each in wanted for fault in each.faults), *held.faults]
        if held.doubts:
            continue
        beside_orders = held.letter.source.file in useful and held.letter.envelope.style
        if allow_empty or beside_orders or intake.repeats:
            intake.accept(held)
        else:
            faults.append(inbox.no_orders(held))
    return faults


def standing(state: State, seat: int) -> Sheet:
    """Return the stored orders, less those of bobs that a resignation or a correction put out."""
    team = state.teams[seat]
    out = {bob.number for bob in team.bobs if bob.out}
    stored = () if team.resigned else (state.sealed[seat] or Sheet()).bobs
    return Sheet(tuple(pair for pair in stored if pair[0] not in out))


def check_run(match: Match, run: int | None) -> None:
    coming = match.state.run + 1
    if run is not None and run != coming and not match.finished:
        cure = f"Amend run {run} to correct it" if 0 < run < coming else "Check the run's number"
        raise BadInput(f"the next run is run {coming}, not run {run}", cure)


def take_orders(
    match: Match, post: Post, enter: Iterable[str] = (), run: int | None = None
) -> Intake:
    """Store orders: all of them, or after any fault none."""
    check_run(match, run)
    intake = Intake(match, enter)
    intake.read(post)
    if faults := _faults(intake):
        raise Refused.of(faults)
    intake.store()
    return intake


def _excuse(intake: Intake, post: Post, nmr: Iterable[str]) -> None:
    """`Ann` is all of her bobs, and `Ann/2` is one. A stranger's orders may be dropped too."""
    names = []
    for text in map(str.strip, nmr):
        one = None if intake.entries.has(text) else re.fullmatch(r"(.+?) ?/ ?([0-9])", text)
        written = one[1] if one else text
        names.append(name := intake.entries.player(written) or written)
        intake.excused.add((name.casefold(), int(one[2]) if one else EVERY_BOB))
    intake.read(post)
    senders = {submission.name.casefold() for submission in intake.set_aside}
    for name in names:
        if intake.entries.find(name) is None and name.casefold() not in senders:
            cure = intake.entries.nearest(name)
            raise BadInput(f"no player is named {quoted(name)}", cure, "NMR")
    for query in intake.papers.queue:
        query.aside |= intake.is_excused(query.player, EVERY_BOB)


def adjudicate(
    match: Match,
    post: Post = (),
    *,
    lines: str | None = None,
    nmr: Iterable[str] = (),
    enter: Iterable[str] = (),
    force: bool = False,
    shown: float = 0,
    run: int | None = None,
    deadline: str | None = None,
) -> Intake:
    """Take any last orders, and race the coming run. `deadline` is for the run after it.

    It is refused for any waiting letter or note whose id is past those `shown` to the game master.
    """
    check_run(match, run)
    if deadline is not None:
        competition.read_deadline(deadline)
    intake, state = Intake(match, enter), match.state
    _excuse(intake, post, nmr)
    rolls, faults = ([], []) if lines is None else read_rolls(lines, intake.setup.track)
    if faults := _faults(intake, allow_empty=force) + faults:
        raise Refused.of(faults, any(held.name and held.doubts for held in intake.held))
    if not intake.entries.names:
        raise BadInput("nobody has entered", "Give some orders first")
    kept = {}
    for seat, name in enumerate(match.names):
        stored = standing(state, seat).bobs
        kept[seat] = tuple(pair for pair in stored if not intake.is_excused(name, pair[0]))
    if not (force or any(kept.values()) or any(slot[2] == intake.run for slot in intake.staged)):
        cure = "Give some, or race it with every bob an NMR (--force)"
        raise BadInput(f"there are no orders at all for run {intake.run}", cure)
    if faults := inbox.outstanding(intake.papers, intake.run, shown):
        cure = "Act on it with new orders if you need to, and then race all the same (--force)"
        raise Refused.of([*faults, BadInput("the run waits until you have seen this", cure)])
    for seat, bobs in kept.items():
        if bobs != standing(state, seat).bobs:
            for sheet in dict.fromkeys((Sheet(), Sheet(bobs))):
                match.play(Decision(seat, sheet))
    intake.store()
    race(match, rolls)
    if deadline is not None:
        competition.set_deadline(match, deadline)
    return intake


def race(match: Match, rolls: Sequence[tuple[str, ...]] = ()) -> None:
    """Race the coming run on the stored orders. Without `rolls`, the program rolls."""
    match.play(Ruling(Close(match.state.run + 1)))
    for faces in rolls:
        match.play(Outcome(faces, typed=True))
    while match.routine_due():
        match.routine()
    inbox.open_next_run(match)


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
        fault, place = later_fault(state, later, fault), bob_label(match.names[seat], bob)
        faults.append(BadInput(fault.problem, fault.cure, f"best lines ({place})"))
    if faults:
        raise Refused.of(faults)
    match.play(Ruling(correction))


def amend(match: Match, run: int, post: Post) -> list[Receipt]:
    """Correct a past run's orders. The rolls stand, and every later time is worked out again."""
    game_master.check_raced(match.state, run)
    intake = Intake(match, amending=run)
    intake.read(post)
    if faults := _faults(intake):
        raise Refused.of(faults)
    return intake.store()


def _seat(match: Match, name: str) -> int:
    entries = competition.entry_list(match)
    if (seat := entries.find(name)) is None:
        raise BadInput(f"no player is named {quoted(name)}", entries.nearest(name))
    return seat


def resign(match: Match, name: str) -> str:
    """Take out a player who drops out (8.2), and return the name as it was entered."""
    seat = _seat(match, name)
    if not (match.finished or match.state.teams[seat].racing):
        raise BadInput(f"{quoted(match.names[seat])} is already out of the competition")
    match.play(Resignation(seat))
    return match.names[seat]


def edit_player(
    match: Match, name: str, new: str | None, addresses: Iterable[str] | None
) -> tuple[str, list[str]]:
    """Set a player's name or all their addresses, and return both as they then stand."""
    seat, papers = _seat(match, name), read_papers(match.papers)
    with at("new name"):
        old, new = match.names[seat], match.names[seat] if new is None else player_name(new)
        if any(name_key(each) == name_key(new) for each in match.names if each != old):
            raise BadInput(f"two players would be named {quoted(new)}", "Choose another name")
    own = [key for key, who in papers.addresses.items() if who == old]
    papers.addresses = {key: who for key, who in papers.addresses.items() if who != old}
    for text in filter(str.strip, own if addresses is None else addresses):
        if not (address := envelope({"from": text}).address):
            raise BadInput(f"{quoted(text)} is not an email address", "Write it as ann@example.org")
        papers.addresses[address] = new
    if new != old:
        match.play(Ruling(Renaming(seat, new)))
    papers.rename(old, new)
    keep_papers(match, papers)
    return new, [key for key, who in papers.addresses.items() if who == new]
