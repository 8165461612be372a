"""An intake makes the orders that are certain ready to store, and holds the rest."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import partial
from hashlib import sha256
from itertools import chain

from msgspec import structs

from pacenote.core.errors import BadInput, at
from pacenote.core.match import Match
from pacenote.core.protocol import Decision, Entry, Ruling
from pacenote.games.bobsleigh.desk import competition
from pacenote.games.bobsleigh.desk.letters import AS_SENT, EVERY_BOB, Letter, Parsed, Submission
from pacenote.games.bobsleigh.desk.papers import Filed, Note, keep_papers, read_papers
from pacenote.games.bobsleigh.desk.parser.lines import RUN, LineSplitter, run_named
from pacenote.games.bobsleigh.desk.parser.quotations import mark_quotations
from pacenote.games.bobsleigh.desk.parser.repeats import repeat
from pacenote.games.bobsleigh.desk.parser.submissions import parse_letter
from pacenote.games.bobsleigh.desk.receipts import Receipt, receipt_item
from pacenote.games.bobsleigh.notation import read_orders, write_orders
from pacenote.games.bobsleigh.orders import NUMBERS, Amend, Orders, Sheet, bob_label
from pacenote.games.bobsleigh.rules import game_master, ordering
from pacenote.games.bobsleigh.rules.competition import new_team, sheet_faults
from pacenote.games.bobsleigh.rules.ordering import Fault
from pacenote.games.bobsleigh.state import State, Team

SENT_AHEAD = "Orders sent ahead"
_WILL_BE_SHOWN = "The game master will be shown any condition or instruction below."
Names = Iterable[str]
Slot = tuple[str, int, int]
"""It names a player, a bob and a run."""


def later_fault(state: State, later: int, fault: Fault) -> Fault:
    problem = f"this makes the orders for run {later} illegal: {fault.problem}"
    first = "Amend" if later <= state.run else "Replace"
    return Fault(problem, f"{first} those first, with orders that suit both")


class Intake:
    """Nothing changes until `store`. With `amending`, the orders correct that past run."""

    def __init__(self, match: Match, enter: Names = (), amending: int = 0) -> None:
        if match.finished and not amending:
            raise BadInput("the competition is over", "Print its report, or amend a run")
        self.match, self.setup = match, competition.setup_of(match)
        self.state: State = match.state
        self.run, self.amending = amending or self.state.run + 1, amending
        self.papers = read_papers(match.papers)
        self.entries = competition.entry_list(match, self.papers.addresses)
        self.filed = {(each.player, each.bob, each.run): each for each in self.papers.filed}
        self.staged: dict[Slot, tuple[Parsed, Letter]] = {}
        self.accepted: list[Submission] = []
        self.held: list[Submission] = []
        self.set_aside: list[Submission] = []
        self.receipts: list[Receipt] = []
        self.excused: set[tuple[str, int]] = set()
        self.repeats = 0
        for name in enter:
            if not self.entries.has(name):
                with at("new player"):
                    self.entries.enter(name)

    def read(self, post: Iterable[Sequence[Letter]]) -> None:
        """Read emails in the order of their dates, and anything else as it was given (7.3)."""
        given = chain.from_iterable(post)
        letters = [each for raw in given for each in mark_quotations(raw, self.entries)]
        dated = [each for each in letters if each.envelope.sent is not None]
        in_turn = iter(sorted(dated, key=lambda each: each.envelope.sent or 0))
        seen = set(self.papers.seen)
        for letter in letters:
            letter = letter if letter.envelope.sent is None else next(in_turn)
            if letter.envelope.sent is not None and not self.amending:
                texts = [letter.lines, *(lines for _, lines in letter.enclosures)]
                words = [[word for _, line in lines for word in line.split()] for lines in texts]
                digest = sha256(ascii((letter.envelope, words)).encode()).hexdigest()[:16]
                if digest in seen:
                    self.repeats += 1
                    continue
                seen.add(digest)
                self.papers.seen.append(digest)
            sender = self.entries.sender(letter.envelope)
            splitter = LineSplitter(self.setup.track, self.entries, sender)
            submissions = parse_letter(letter, splitter, self.run, self.setup.options.runs)
            listed = {submission.name for submission in submissions}
            for submission in submissions:
                self.add(submission, listed if any(p.bob == 1 for p in submission.parsed) else ())
        for submission in [each for each in self.held if each.parsed and each.name]:
            if all(self._outdated(parsed, submission.letter) for parsed in submission.parsed):
                self.held = [each for each in self.held if each is not submission]
                self.accept(replace(submission, parsed=[]), outdated=True)

    def add(self, submission: Submission, listed: Names = (), vouched: bool = False) -> None:
        """Accept or hold it. The game master has `vouched` for orders from the inbox's sheet."""
        submission.name = self.entries.player(submission.name) or submission.name
        new = bool(submission.name and submission.parsed) and not self.entries.has(submission.name)
        team = self._team(submission.name)
        every = [bob.number for bob in team.racing] if team and self.state.run else [1, 2]
        submission.parsed = [
            replace(each, name=submission.name, bob=bob, faults=each.faults[:], notes=each.notes[:])
            for each in submission.parsed
            for bob in (every or [1] if each.bob == EVERY_BOB else [each.bob])
        ]
        for index, parsed in enumerate(submission.parsed):
            if parsed.same and parsed.name:
                above = submission.parsed[index - 1] if index else None
                history = partial(self.orders_for, parsed.name, parsed.bob)
                repeat(parsed, parsed.same, above, history, self.setup.track)
                corrects = parsed.same.when == AS_SENT and not parsed.faults
                if corrects and not self._one_set(parsed.name):
                    problem = "it is not certain which orders this corrects"
                    parsed.refuse(problem, "Write the orders out in full")
            self._check(parsed)
            if not vouched:
                self._compare(parsed, submission, index)
        wanted = [each for each in submission.parsed if not self.is_excused(each.name, each.bob)]
        excused = self.is_excused(submission.name, EVERY_BOB)
        self.set_aside += [submission] * (len(wanted) < len(submission.parsed))
        sound = not any(each.faults for each in wanted) and (excused or not submission.faults)
        try:
            if new and not vouched:
                self.entries.check_newcomer(submission.name, listed)
            if new and sound:
                self.entries.enter(submission.name)
        except BadInput as fault:
            submission.parsed[0].refuse(fault.problem, fault.cure)
            sound = False
        if sound and wanted:
            letter = submission.letter
            fresh = [each for each in wanted if vouched or not self._outdated(each, letter)]
            self.accept(replace(submission, parsed=fresh), outdated=len(fresh) < len(wanted))
        elif not (excused or (sound and submission.parsed)):
            self.held.append(submission)

    def _one_set(self, name: str) -> bool:
        """Return whether a player has one bob, with orders for this run and no others waiting."""
        team = self._team(name)
        waiting = [*(each.player for each in self.papers.waiting), *(s.name for s in self.held)]
        ahead = any(player == name and run > self.run for player, _, run in self.filed)
        sent = [bob for bob in (1, 2, 3) if self.orders_for(name, bob, self.run)]
        return bool(sent == [1] and team and not (team.racing[1:] or ahead or name in waiting))

    def is_excused(self, name: str, bob: int) -> bool:
        return not self.excused.isdisjoint({(name.casefold(), bob), (name.casefold(), EVERY_BOB)})

    def _team(self, name: str) -> Team | None:
        """A stranger's fixed numbers are unknown, except before the first run."""
        if not self.state.run:
            return new_team(self.setup)
        return None if (seat := self.entries.find(name)) is None else self.state.teams[seat]

    def orders_for(self, name: str, bob: int, run: int) -> Orders | None:
        """Return what was raced in a run, or else what stands for it so far."""
        seat = self.entries.find(name)
        if staged := self.staged.get((name, bob, run)):
            return staged[0].orders
        if run > self.state.run + 1:
            filed = self.filed.get((name, bob, run))
            return read_orders(filed.orders) if filed else None
        if seat is None or seat >= len(self.state.teams) or run < 1:
            return None
        if run > self.state.run:
            return dict((self.state.sealed[seat] or Sheet()).bobs).get(bob)
        raced = next((b.descents for b in self.state.teams[seat].bobs if b.number == bob), ())
        return raced[run - 1].orders if run <= len(raced) else None

    def _check(self, parsed: Parsed) -> None:
        """Hold orders to the rules. Those sent ahead may count on numbers yet to be fixed."""
        runs, team, faults = self.setup.options.runs, self._team(parsed.name), []
        if parsed.run < self.run or parsed.run > (self.amending or runs):
            now = f"there are {runs} runs" if parsed.run > runs else f"this is run {self.run}"
            problem = f"these orders are headed run {parsed.run}, and {now}"
            parsed.refuse(problem, "Correct the heading if they count, or else delete them")
            parsed.run = self.run
        if not (parsed.orders and team) or parsed.faults:
            return
        sheet = Sheet(((parsed.bob, parsed.orders),))
        if self.amending:
            amend = Amend(self.run, self.entries.find(parsed.name) or 0, sheet)
            found = game_master.amended_team(self.setup, self.state, amend)[1]
            for run, _, fault in found:
                faults.append(fault if run == self.run else later_fault(self.state, run, fault))
        else:
            if parsed.run > self.run:
                fresh = [ordering.new_bob(self.setup.track, number) for number in (1, 2, 3)]
                bobs = team.bobs if self.state.run else fresh
                lucky = (tuple(NUMBERS),) * len(self.setup.track.corners)
                team = Team(tuple(structs.replace(bob, fixed=lucky) for bob in bobs), team.resigned)
            faults = [fault for _, fault in sheet_faults(self.setup, team, sheet, self.state.run)]
        for fault in faults:
            line = dict[int | None, int](enumerate(parsed.corner_lines)).get(fault.corner)
            parsed.refuse(fault.problem, fault.cure, line)

    def _compare(self, parsed: Parsed, submission: Submission, index: int) -> None:
        """Where nothing says which of two sets is the later, the lower is not taken for it."""
        letter, slot = submission.letter, (parsed.name, parsed.bob, parsed.run)
        sent, rivals = letter.envelope.sent, submission.parsed[:index][:50]
        if staged := self.staged.get(slot):
            times = staged[1].envelope.sent, sent
            if staged[1].source.file == letter.source.file if None in times else times[0] == sent:
                rivals.append(staged[0])
        rival = next((each for each in rivals if (each.bob, each.run) == slot[1:]), None)
        if rival and parsed.orders and rival.orders == parsed.orders:
            parsed.faults = parsed.faults if parsed.same else []
        elif rival and not parsed.faults:
            place = rival.source.at(rival.line)
            problem = f"other orders for this bob are at {place}, and either may be the later"
            parsed.refuse(problem, "Keep only the ones that count")
        raced = self.filed.get((*slot[:2], self.run - 1))
        copy = bool(raced and parsed.orders and raced.orders == write_orders(parsed.orders))
        if raced and sent and sent < (raced.sent or 0) + copy and parsed.run == self.run:
            problem = f"this letter is no later than the one that run {raced.run} was raced on"
            parsed.refuse(problem, "Paste its orders alone if they count")
        later = self.filed.get(slot)
        if later and later.leans and sent and sent < (later.sent or 0) and not self.amending:
            problem = "a later letter builds on earlier orders, and may have meant these"
            parsed.refuse(problem, "Write out the orders that the two letters come to")
        sender = self.entries.sender(letter.envelope)
        if sender not in ("", parsed.name) and self.orders_for(*slot) not in (None, parsed.orders):
            problem = f"these orders come from {sender}, and would replace others"
            parsed.refuse(problem, "Paste them alone if they count")

    def _outdated(self, parsed: Parsed, letter: Letter) -> bool:
        slot, sent = (parsed.name, parsed.bob, parsed.run), letter.envelope.sent
        filed, standing = self.filed.get(slot), self.orders_for(*slot)
        if self.amending or not (filed and filed.sent and sent and standing) or filed.leans:
            return False
        return sent < filed.sent and filed.orders == write_orders(standing)

    def accept(self, submission: Submission, outdated: bool = False) -> None:
        self.accepted.append(submission)
        submission.notes += ["Orders in an earlier letter gave way to a later one's."] * outdated
        for parsed in submission.parsed:
            assert parsed.orders
            slot, sent = (parsed.name, parsed.bob, parsed.run), submission.letter.envelope.sent
            if not self.amending and self.orders_for(*slot) not in (None, parsed.orders):
                parsed.notes.append("These replace the orders sent before.")
            self.staged[slot] = parsed, submission.letter
            self.filed.pop(slot, None)
            for query in self.papers.queue:  # Orders sent ahead that failed are now replaced.
                guessed = [(query.player, each.bob, each.run) for each in query.guesses]
                query.aside |= query.file == SENT_AHEAD and guessed == [slot]
            if sent is not None or parsed.run > self.run or parsed.source.file == SENT_AHEAD:
                leans = bool(parsed.same and not re.search("last|[0-9]", parsed.same.when))
                self.filed[slot] = Filed(*slot, write_orders(parsed.orders), sent, leans)
        self.keep_notes(submission)

    def keep_notes(self, submission: Submission) -> None:
        """Keep each possible condition or instruction until the last run that it may concern."""
        runs = sorted({each.run for each in submission.parsed} or {self.run})
        who = submission.name or submission.letter.envelope.sender or submission.letter.source.file
        for text in dict.fromkeys(() if self.amending else submission.flagged):
            named = {run_named(found) for found in RUN.findall(text)}
            lasting = re.search(r"(?i)\bruns\b|now on|future|standing|every|next|final", text)
            concerned = sorted({*runs, *(run for run in named if run > self.run)})
            concerned = [*range(self.run, self.setup.options.runs + 1)] if lasting else concerned
            known = [(note.player, note.text, note.runs) for note in self.papers.notes[-50:]]
            if (who, text, concerned) not in known:
                self.papers.notes.append(Note(self.papers.new_id(), who, concerned, text))
            submission.notes.append(_WILL_BE_SHOWN)

    def store(self) -> list[Receipt]:
        """Store all that was taken, and return a receipt for each player."""
        match, sheets = self.match, dict[str, dict[int, Orders]]()
        self.papers.filed = list(self.filed.values())
        keep_papers(match, self.papers)
        for name in self.entries.names[len(match.names) :]:
            match.play(Entry(name))
        for (name, bob, run), (parsed, _) in self.staged.items():
            if run == self.run and parsed.orders:
                sheets.setdefault(name, {})[bob] = parsed.orders
        for name, bobs in sheets.items():
            seat, sheet = self.entries.find(name) or 0, Sheet(tuple(sorted(bobs.items())))
            if self.amending:
                match.play(Ruling(Amend(self.run, seat, sheet)))
            elif not set(sheet.bobs) <= set((match.state.sealed[seat] or Sheet()).bobs):
                match.play(Decision(seat, sheet))
        submissions: dict[str, list[Submission]] = {}
        for submission in self.accepted:
            submissions.setdefault(submission.name, []).append(submission)
        self.receipts = [self._receipt(name, each) for name, each in submissions.items()]
        return self.receipts

    def _receipt(self, name: str, submissions: list[Submission]) -> Receipt:
        slots = {(name, each.bob, each.run) for it in submissions for each in it.parsed}
        items = []
        for slot in sorted(slots):
            if (parsed := self.staged[slot][0]).orders:
                items.append(receipt_item(self.match, *slot, parsed.orders, parsed.notes))
        now = [each for each in items if each.run == self.run]
        notes = list(dict.fromkeys(note for submission in submissions for note in submission.notes))
        team = None if self.amending else self._team(name)
        notes += [
            f"No orders have come for {bob_label(name, bob.number)}."
            for bob in (team.racing if team and name else ())
            if not self.orders_for(name, bob.number, self.run)
        ]
        deed = f"{'Orders' if now else 'Letter'} {'corrected' if self.amending else 'received'}"
        heading = f"{deed} for run {self.run} at {self.setup.track.name}."
        ahead = [each for each in items if each.run > self.run]
        return Receipt(name, heading, now, notes, ahead, [t for s in submissions for t in s.unread])
