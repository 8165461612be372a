"""Sorting the post: orders that are certain are made ready to store, and the rest are held."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import partial
from hashlib import sha256

from msgspec import structs

from pacenote.core.errors import BadInput, at
from pacenote.core.match import Match
from pacenote.core.protocol import Decision, Entry, Ruling
from pacenote.games.bobsleigh.desk import competition
from pacenote.games.bobsleigh.desk.lines import RUN, Splitter, run_named
from pacenote.games.bobsleigh.desk.papers import Filed, Note, keep_papers, read_papers
from pacenote.games.bobsleigh.desk.reading import AS_SENT, EVERY_BOB, Letter, Posted, Share
from pacenote.games.bobsleigh.desk.receipts import Receipt, echo
from pacenote.games.bobsleigh.desk.repeats import repeat
from pacenote.games.bobsleigh.desk.shares import read_letter
from pacenote.games.bobsleigh.desk.threads import unthread
from pacenote.games.bobsleigh.notation import read_orders, write_orders
from pacenote.games.bobsleigh.orders import NUMBERS, Amend, Orders, Sheet, bob_label
from pacenote.games.bobsleigh.rules import game_master, ordering
from pacenote.games.bobsleigh.rules.competition import new_team, sheet_faults
from pacenote.games.bobsleigh.rules.ordering import Fault
from pacenote.games.bobsleigh.state import State, Team

SENT_AHEAD = "Orders sent ahead"
Slot = tuple[str, int, int]
"""A player, a bob and a run."""


def spoils(state: State, later: int, fault: Fault) -> Fault:
    problem = f"this makes the orders for run {later} illegal: {fault.problem}"
    first = "Amend" if later <= state.run else "Replace"
    return Fault(problem, f"{first} those first, with orders that suit both")


class Tray:
    """Nothing changes until `store`. With `amending`, the orders correct that past run."""

    def __init__(self, match: Match, enter: Iterable[str] = (), amending: int = 0) -> None:
        if match.finished and not amending:
            raise BadInput("the competition is over", "Print its report, or amend a run")
        self.match, self.setup = match, competition.setup_of(match)
        self.state: State = match.state
        self.run, self.amending = amending or self.state.run + 1, amending
        self.papers = read_papers(match.papers)
        self.entries = competition.entry_list(match, self.papers.addresses)
        self.filed = {(each.player, each.bob, each.run): each for each in self.papers.filed}
        self.staged: dict[Slot, tuple[Posted, Letter]] = {}
        self.taken: list[Share] = []
        self.held: list[Share] = []
        self.set_aside: list[Share] = []
        self.receipts: list[Receipt] = []
        self.excused: set[tuple[str, int]] = set()
        self.repeats = 0
        for name in enter:
            if not self.entries.has(name):
                with at("new player"):
                    self.entries.enter(name)

    def read(self, post: Iterable[Sequence[Letter]]) -> None:
        """7.3. Emails go by their dates, and anything else by the order that it was given in."""
        letters = [each for file in post for raw in file for each in unthread(raw, self.entries)]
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
            splitter = Splitter(self.setup.track, self.entries, sender)
            shares = read_letter(letter, splitter, self.run, self.setup.options.runs)
            listed = {share.name for share in shares}
            for share in shares:
                self.sort(share, listed if any(p.bob == 1 for p in share.posted) else ())
        for share in [each for each in self.held if each.posted and each.name]:
            if all(self._outdated(posted, share.letter) for posted in share.posted):
                self.held = [each for each in self.held if each is not share]
                self.take(replace(share, posted=[]), outdated=True)

    def sort(self, share: Share, listed: Iterable[str] = (), vouched: bool = False) -> None:
        """The game master has `vouched` for orders that come from the inbox's own sheet."""
        share.name = self.entries.player(share.name) or share.name
        new = bool(share.name and share.posted) and not self.entries.has(share.name)
        team = self._team(share.name)
        every = [bob.number for bob in team.racing] if team and self.state.run else [1, 2]
        share.posted = [
            replace(each, name=share.name, bob=bob, faults=each.faults[:], notes=each.notes[:])
            for each in share.posted
            for bob in (every or [1] if each.bob == EVERY_BOB else [each.bob])
        ]
        for index, posted in enumerate(share.posted):
            if posted.same and posted.name:
                above = share.posted[index - 1] if index else None
                history = partial(self.orders_for, posted.name, posted.bob)
                repeat(posted, posted.same, above, history, self.setup.track)
                corrects = posted.same.when == AS_SENT and not posted.faults
                if corrects and not self._one_set(posted.name):
                    problem = "it is not certain which orders this corrects"
                    posted.refuse(problem, "Write the orders out in full")
            self._check(posted)
            if not vouched:
                self._compare(posted, share, index)
        wanted = [each for each in share.posted if not self.is_excused(each.name, each.bob)]
        excused = self.is_excused(share.name, EVERY_BOB)
        self.set_aside += [share] * (len(wanted) < len(share.posted))
        sound = not any(each.faults for each in wanted) and (excused or not share.faults)
        try:
            if new and not vouched:
                self.entries.check_newcomer(share.name, listed)
            if new and sound:
                self.entries.enter(share.name)
        except BadInput as fault:
            share.posted[0].refuse(fault.problem, fault.cure)
            sound = False
        if sound and wanted:
            fresh = [each for each in wanted if vouched or not self._outdated(each, share.letter)]
            self.take(replace(share, posted=fresh), outdated=len(fresh) < len(wanted))
        elif not (excused or (sound and share.posted)):
            self.held.append(share)

    def _one_set(self, name: str) -> bool:
        """Whether a player has one bob, with orders for this run, and no others that wait."""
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

    def _check(self, posted: Posted) -> None:
        """Hold orders to the rules. Those sent ahead may count on numbers yet to be fixed."""
        runs, team, faults = self.setup.options.runs, self._team(posted.name), []
        if posted.run < self.run or posted.run > (self.amending or runs):
            now = f"there are {runs} runs" if posted.run > runs else f"this is run {self.run}"
            problem = f"these orders are headed run {posted.run}, and {now}"
            posted.refuse(problem, "Correct the heading if they count, or else delete them")
            posted.run = self.run
        if not (posted.orders and team) or posted.faults:
            return
        sheet = Sheet(((posted.bob, posted.orders),))
        if self.amending:
            amend = Amend(self.run, self.entries.find(posted.name) or 0, sheet)
            found = game_master.amended_team(self.setup, self.state, amend)[1]
            faults = [f if run == self.run else spoils(self.state, run, f) for run, _, f in found]
        else:
            if posted.run > self.run:
                fresh = [ordering.new_bob(self.setup.track, number) for number in (1, 2, 3)]
                bobs = team.bobs if self.state.run else fresh
                lucky = (tuple(NUMBERS),) * len(self.setup.track.corners)
                team = Team(tuple(structs.replace(bob, fixed=lucky) for bob in bobs), team.resigned)
            faults = [fault for _, fault in sheet_faults(self.setup, team, sheet, self.state.run)]
        for fault in faults:
            line = dict[int | None, int](enumerate(posted.corner_lines)).get(fault.corner)
            posted.refuse(fault.problem, fault.cure, line)

    def _compare(self, posted: Posted, share: Share, index: int) -> None:
        """Where nothing says which of two sets is the later, the lower is not taken for it."""
        letter, slot = share.letter, (posted.name, posted.bob, posted.run)
        sent, rivals = letter.envelope.sent, share.posted[:index][:50]
        if staged := self.staged.get(slot):
            times = staged[1].envelope.sent, sent
            if staged[1].source.file == letter.source.file if None in times else times[0] == sent:
                rivals.append(staged[0])
        rival = next((each for each in rivals if (each.bob, each.run) == slot[1:]), None)
        if rival and posted.orders and rival.orders == posted.orders:
            posted.faults = posted.faults if posted.same else []
        elif rival and not posted.faults:
            place = rival.source.at(rival.line)
            problem = f"other orders for this bob are at {place}, and either may be the later"
            posted.refuse(problem, "Keep only the ones that count")
        raced = self.filed.get((*slot[:2], self.run - 1))
        copy = bool(raced and posted.orders and raced.orders == write_orders(posted.orders))
        if raced and sent and sent < (raced.sent or 0) + copy and posted.run == self.run:
            problem = f"this letter is no later than the one that run {raced.run} was raced on"
            posted.refuse(problem, "Paste its orders alone if they count")
        later = self.filed.get(slot)
        if later and later.leans and sent and sent < (later.sent or 0) and not self.amending:
            problem = "a later letter builds on earlier orders, and may have meant these"
            posted.refuse(problem, "Write out the orders that the two letters come to")
        sender = self.entries.sender(letter.envelope)
        if sender not in ("", posted.name) and self.orders_for(*slot) not in (None, posted.orders):
            problem = f"these orders come from {sender}, and would replace others"
            posted.refuse(problem, "Paste them alone if they count")

    def _outdated(self, posted: Posted, letter: Letter) -> bool:
        slot, sent = (posted.name, posted.bob, posted.run), letter.envelope.sent
        filed, standing = self.filed.get(slot), self.orders_for(*slot)
        if self.amending or not (filed and filed.sent and sent and standing) or filed.leans:
            return False
        return sent < filed.sent and filed.orders == write_orders(standing)

    def take(self, share: Share, outdated: bool = False) -> None:
        self.taken.append(share)
        share.notes += ["Orders in an earlier letter gave way to a later one's."] * outdated
        for posted in share.posted:
            assert posted.orders
            slot, sent = (posted.name, posted.bob, posted.run), share.letter.envelope.sent
            if not self.amending and self.orders_for(*slot) not in (None, posted.orders):
                posted.notes.append("These replace the orders sent before.")
            self.staged[slot] = posted, share.letter
            self.filed.pop(slot, None)
            for query in self.papers.queue:  # Orders sent ahead that failed are now replaced.
                guessed = [(query.player, each.bob, each.run) for each in query.guesses]
                query.aside |= query.file == SENT_AHEAD and guessed == [slot]
            if sent is not None or posted.run > self.run or posted.source.file == SENT_AHEAD:
                leans = bool(posted.same and not re.search("last|[0-9]", posted.same.when))
                self.filed[slot] = Filed(*slot, write_orders(posted.orders), sent, leans)
        self.flag(share)

    def flag(self, share: Share) -> None:
        """Keep each possible condition or instruction until the last run that it may concern."""
        runs = sorted({each.run for each in share.posted} or {self.run})
        for text in dict.fromkeys(() if self.amending else share.flagged):
            named = {run_named(found) for found in RUN.findall(text)}
            lasting = re.search(r"(?i)\bruns\b|now on|future|standing|every|next|final", text)
            concerned = sorted({*runs, *(run for run in named if run > self.run)})
            concerned = [*range(self.run, self.setup.options.runs + 1)] if lasting else concerned
            who = share.name or share.letter.envelope.sender or share.letter.source.file
            known = [(note.player, note.text, note.runs) for note in self.papers.notes[-50:]]
            if (who, text, concerned) not in known:
                self.papers.notes.append(Note(self.papers.new_id(), who, concerned, text))
            share.notes.append("The game master will be shown any condition or instruction below.")

    def store(self) -> list[Receipt]:
        """Store all that was taken, and return a receipt for each player."""
        match, sheets = self.match, dict[str, dict[int, Orders]]()
        self.papers.filed = list(self.filed.values())
        keep_papers(match, self.papers)
        for name in self.entries.names[len(match.names) :]:
            match.play(Entry(name))
        for (name, bob, run), (posted, _) in self.staged.items():
            if run == self.run and posted.orders:
                sheets.setdefault(name, {})[bob] = posted.orders
        for name, bobs in sheets.items():
            seat, sheet = self.entries.find(name) or 0, Sheet(tuple(sorted(bobs.items())))
            if self.amending:
                match.play(Ruling(Amend(self.run, seat, sheet)))
            elif not set(sheet.bobs) <= set((match.state.sealed[seat] or Sheet()).bobs):
                match.play(Decision(seat, sheet))
        shares: dict[str, list[Share]] = {}
        for share in self.taken:
            shares.setdefault(share.name, []).append(share)
        self.receipts = [self._receipt(name, each) for name, each in shares.items()]
        return self.receipts

    def _receipt(self, name: str, shares: list[Share]) -> Receipt:
        slots = sorted({(name, each.bob, each.run) for share in shares for each in share.posted})
        staged = [self.staged[slot][0] for slot in slots]
        echoes = [
            echo(self.match, name, p.bob, p.run, p.orders, p.notes) for p in staged if p.orders
        ]
        now = [each for each in echoes if each.run == self.run]
        notes = list(dict.fromkeys(note for share in shares for note in share.notes))
        team = None if self.amending else self._team(name)
        notes += [
            f"No orders have come for {bob_label(name, bob.number)}."
            for bob in (team.racing if team and name else ())
            if not self.orders_for(name, bob.number, self.run)
        ]
        deed = f"{'Orders' if now else 'Letter'} {'corrected' if self.amending else 'received'}"
        heading = f"{deed} for run {self.run} at {self.setup.track.name}."
        ahead = [each for each in echoes if each.run > self.run]
        return Receipt(name, heading, now, notes, ahead, [t for s in shares for t in s.unread])
