"""The inbox stores good letters at once, and keeps doubtful ones for the game master."""

import re
from collections.abc import Iterable, Sequence

from pacenote.core.errors import BadInput
from pacenote.core.match import Match
from pacenote.games.bobsleigh.desk.intake import SENT_AHEAD, Intake
from pacenote.games.bobsleigh.desk.letters import (
    Envelope,
    Letter,
    Parsed,
    Refused,
    Source,
    Submission,
)
from pacenote.games.bobsleigh.desk.papers import (
    Guess,
    Papers,
    Query,
    Reply,
    keep_papers,
    read_papers,
)
from pacenote.games.bobsleigh.desk.receipts import spell_out
from pacenote.games.bobsleigh.notation import read_orders

_MOST_GUESSES = 12


def no_orders(submission: Submission) -> BadInput:
    problem = " ".join(["no orders were found in it.", *submission.notes]).removesuffix(".")
    cure = "Start each bob's orders with its player's name and a colon, as in 'Ann:'"
    source, named = submission.letter.source, submission.name and submission.text
    place = f"{source.at(submission.text[0][0])} ({submission.name})" if named else source.file
    return BadInput(problem, cure, place)


def _reasons(submission: Submission) -> list[tuple[str, str]]:
    """One fault of each kind in the orders will do, but every doubtful remark is marked."""
    kinds: dict[str, BadInput] = {}
    for fault in (fault for parsed in submission.parsed for fault in parsed.faults):
        kinds.setdefault(re.sub(r"'.*'|[0-9]+|s\b", "", fault.problem), fault)
    faults = [*kinds.values(), *submission.faults] or [no_orders(submission)]
    return [(fault.place, fault.problem) for fault in faults]


def _query(held: Submission, query_id: int, run: int) -> Query:
    cover = held.letter.envelope
    guesses = [Guess(each.bob, each.run, each.orders) for each in held.parsed[:_MOST_GUESSES]]
    about = query_id, held.name, held.letter.source.file, run, held.text, _reasons(held), guesses
    sent = cover.sender, cover.address, cover.subject, cover.sent
    return Query(*about, *sent, held.unread, held.flagged, held.notes)


def _store(intake: Intake, replies: bool = True) -> None:
    """Store what was accepted, with its receipts, and queue what was held."""
    papers = intake.papers
    for held in intake.held:
        if not held.parsed:  # Its conditions stand even if it is set aside.
            intake.keep_notes(held)
        papers.queue.append(_query(held, papers.new_id(), intake.run))
    confirmed = {player: address for address, player in papers.addresses.items()}
    written_from = {
        submission.name: cover.address
        for submission in intake.accepted
        if (cover := submission.letter.envelope).address
        and intake.entries.sender(cover) in ("", submission.name)
    }
    for receipt in intake.store() * replies:
        address = written_from.get(receipt.player) or confirmed.get(receipt.player, "")
        papers.replies.append(Reply(papers.new_id(), receipt.player, address, receipt.text))
    keep_papers(intake.match, papers)


def receive(match: Match, post: Iterable[Sequence[Letter]], enter: Iterable[str] = ()) -> Intake:
    intake = Intake(match, enter)
    intake.read(post)
    _store(intake)
    return intake


def _find(queue: Iterable[Query], query_id: int) -> Query:
    if found := next((query for query in queue if query.id == query_id), None):
        return found
    raise BadInput("that letter has been dealt with already", "Reload the desk")


def accept(match: Match, query_id: int, player: str, sheets: list[Guess], remember: bool) -> None:
    """Store a waiting letter as the game master reads it. Orders for a raced run amend it."""
    if not (player and sheets):
        cure = "Choose them, or set the letter aside"
        raise BadInput("a player and some orders are needed", cure)
    if len({(each.bob, each.run) for each in sheets}) < len(sheets):
        raise BadInput("two sheets are for the same bob and run", "Use one of them")
    first = min(each.run for each in sheets)
    intake = Intake(match, amending=first if 0 < first <= match.state.run else 0)
    intake.papers.queue.remove(query := _find(intake.papers.waiting, query_id))
    source = Source(query.file)
    letter = Letter(source, Envelope("", query.address, sent=query.sent))
    parsed = [Parsed(player, each.bob, source, 1, each.run, each.orders) for each in sheets]
    notes = ["The game master read this letter by eye.", *query.notes]
    submission = Submission(letter, player, parsed, [], query.unread, query.flagged, notes)
    intake.add(submission, vouched=True)
    if intake.held:
        faults = [(each.label, fault) for each in submission.parsed for fault in each.faults]
        raise Refused.of([BadInput(fault.problem, fault.cure, label) for label, fault in faults])
    if remember and query.address:
        intake.papers.addresses[query.address] = submission.name
    _store(intake)


def set_aside(match: Match, query_id: int, aside: bool) -> None:
    """Set a letter aside, or put it back, which can be done until the run is raced."""
    papers = read_papers(match.papers)
    _find(papers.queue, query_id).aside = aside
    keep_papers(match, papers)


def tick_off(match: Match, item_id: int) -> None:
    """Forget a note that is dealt with, or a receipt that has been sent."""
    papers = read_papers(match.papers)
    papers.notes = [note for note in papers.notes if note.id != item_id]
    papers.replies = [reply for reply in papers.replies if reply.id != item_id]
    keep_papers(match, papers)


def outstanding(papers: Papers, run: int, shown: float = 0, letters: bool = True) -> list[BadInput]:
    """Return what must be put before the game master ahead of a run, past the id `shown`."""
    faults = []
    for query in papers.waiting if letters else ():
        if query.id > shown:
            problems = "; ".join(problem for _, problem in query.doubts)
            faults.append(BadInput(f"a letter waits: {problems}", "", query.player or query.file))
    notes = (note for note in papers.notes_for(run) if note.id > shown)
    return faults + [BadInput(f'"{note.text}"', "", f"{note.player} wrote") for note in notes]


def open_next_run(match: Match) -> None:
    """Check again the orders that were sent ahead, once a run is raced, and store them (7.4)."""
    if match.finished or not match.papers:
        return
    intake = Intake(match)
    papers, source = intake.papers, Source(SENT_AHEAD)
    papers.queue, papers.replies = papers.waiting, []
    papers.notes = [note for note in papers.notes if max(note.runs, default=0) >= intake.run]
    intake.filed = {slot: each for slot, each in intake.filed.items() if each.run >= intake.run - 1}
    for filed in [each for each in intake.filed.values() if each.run == intake.run]:
        seat, orders = intake.entries.find(filed.player), read_orders(filed.orders)
        team = match.state.teams[seat or 0]
        if seat is None or team.resigned or any(b.out and b.number == filed.bob for b in team.bobs):
            continue
        parsed = Parsed(filed.player, filed.bob, source, 1, filed.run, orders)
        letter = Letter(source, Envelope(sent=filed.sent))
        text = [(1, f"{parsed.label} (run {filed.run}): {spell_out(orders)}")]
        intake.add(Submission(letter, filed.player, [parsed], text), vouched=True)
    _store(intake, replies=False)
