"""Putting a letter's lines together as sets of orders, and keeping every other line as written."""

import re
from dataclasses import dataclass, field, replace
from typing import Any

from pacenote.core.errors import BadInput, at, quoted
from pacenote.core.names import printable
from pacenote.games.bobsleigh.desk import remarks, sheets, tables
from pacenote.games.bobsleigh.desk.lines import BOB, NEXT, SEVERAL, Heading, Split, Splitter
from pacenote.games.bobsleigh.desk.phrases import read_phrase, says_same
from pacenote.games.bobsleigh.desk.reading import Lines, Posted, Source
from pacenote.games.bobsleigh.desk.threads import is_quoted
from pacenote.games.bobsleigh.desk.words import LONGEST, grade, plain, tells_of_orders

_MOST_LINES = 20_000
_BULLET = re.compile(r"^(?:\*\s+|[•·]\s*|-\s+(?!(?:safe|tight|s|t)\b))", re.IGNORECASE)


@dataclass
class Piece:
    """A line, or a part of one."""

    source: Source
    line: int
    text: str
    owner: str
    """The player that it stands under."""
    near: bool = False
    """Of orders, that no empty line is above them. Of other words, that they touch some orders."""
    heading: Heading = field(default_factory=Heading)
    used: bool = False
    obeyed: bool = False
    """Whether it is an instruction that was read as orders as well."""

    @property
    def tidied(self) -> str:
        return printable(" ".join(self.text.split()))


class Reader:
    """It reads the parts of one letter in turn, for a `run` out of so many `runs`."""

    def __init__(self, splitter: Splitter, run: int, runs: int) -> None:
        self.splitter, self.track, self.run, self.runs = splitter, splitter.track, run, runs
        self.posted: list[Posted] = []
        self.unnamed: list[Posted] = []
        self.talk: list[Piece] = []
        self.shown: list[Piece] = []
        self.quoted = 0
        self.corrected = -1
        """The line of the remark that was read in a letter with no other orders."""

    def read(self, source: Source, lines: Lines) -> None:
        if len(lines) > _MOST_LINES:
            problem = f"it has more than {_MOST_LINES:,} lines"
            raise BadInput(problem, "Send one run's orders alone", str(source))
        self.source, self.owner, self.earlier = source, self.splitter.sender, len(self.posted)
        self.columns: sheets.Columns | None = None
        self.context: dict[str, Any] = {}
        self.headings: list[Piece] = []
        self.block: list[Piece] = []
        self.lead: Piece | None = None
        self.asked = (0, "")
        """The last quoted line, which orders below it may answer."""
        self.gap = self.tabular = self.named = False
        found = tables.find_tables(lines, self.track)
        for self.number, text in lines:
            filled, is_quote = plain(text).strip(" ,;"), is_quoted(text)
            if table := found.get(self.number):
                self._table(table)
            elif filled and not is_quote:
                self._line(text)
            elif is_quote and text.strip("> "):
                self.asked = self.asked if self.block else (self.number, text[:200])
            self.shown.append(self._piece(printable(text.replace("\t", "  "))))
            self.gap, self.quoted = is_quote or not filled, self.quoted + is_quote
        self._close()

    def _piece(self, text: str, near: bool = False) -> Piece:
        return Piece(self.source, self.number, text.strip(), self.owner, near)

    def _table(self, table: tables.Table) -> None:
        first = self.number
        for self.number, text in table.orders:
            self._line(text)
            self.gap = False
        for self.number, text in table.others:
            self.talk.append(self._piece(text))
        self.number = first

    def _line(self, raw: str) -> None:
        with at(self.source.at(self.number)):
            columns = sheets.read_columns(raw, self.track)
        text = _BULLET.sub("", plain(raw).strip())
        if columns:
            self._close()
            self.columns = columns
        elif tables.heads_corners(text) or (self.tabular and tables.RULE.fullmatch(text)):
            self.tabular = True
        elif self.columns and self._row(self.columns, raw):
            return
        elif len(text) > LONGEST or (self.columns and self.posted and tells_of_orders(text)):
            self._talk(raw)
        elif self.block and self._goes_on(text):
            self.block.append(self._piece(text, near=True))
        elif peeled := self.splitter.peel(text):
            before, split, after = peeled
            if before:
                self._talk(before)
            self._take(text, split)
            if split[1] not in text:  # "Same for my second bob" is a note as well.
                said = text[len(before) :].removesuffix(after)
                self.talk.append(replace(self._piece(said), obeyed=True))
            self.talk += [self._piece(after, near=True)] * bool(after)
            if after and says_same(split[1], self.track):
                self._close()  # The next line goes on with those words, and is no change.
        else:
            self._talk(raw)

    def _row(self, columns: sheets.Columns, raw: str) -> bool:
        cells, others = columns.row(raw)
        name = cells.get("player", "").removesuffix(":")
        heading = self.splitter.heading(name) or Heading(name, stranger=True)
        given = [cell for head, cell in cells.items() if head not in ("player", "bob", "run")]
        known = heading.name and not heading.stranger
        if not any(grade(cell, self.track) or (cell and known) for cell in given):
            return False
        if "player" not in cells:
            self._begin(self._piece(raw))
        elif heading.name:
            self.owner, bob, run = heading.name, heading.bob or 1, heading.run or self.run
            self.posted.append(Posted(heading.name, bob, self.source, self.number, run))
        else:
            return False
        sheets.read_row(self.posted[-1], cells, self.track)
        self.talk += [self._piece(text, near=True) for text in others]
        return True

    def _goes_on(self, text: str) -> bool:
        """Whether it needs the line above: the rest of `same, but`, or a misspelt corner."""
        if says_same(self.block[0].text, self.track):
            whole = " ".join([*(piece.text for piece in self.block[:30]), text])
            return not (self.gap and len(text) < 4) and says_same(whole, self.track)
        head, _, rest = text.partition(":")
        one = grade(rest, self.track) == "orders" and not SEVERAL.search(rest)
        slip = one and (self.splitter.heading(head) or Heading()).stranger
        return bool((slip and not self._complete(self.block)) or re.match(r"(?i)\(?perm", text))

    def _talk(self, text: str) -> None:
        """A name and a colon begin that player's part of a paste, whatever follows them."""
        near = not self.gap if self.block else any(":" in p.text for p in self.headings if p.line)
        self._close()
        heading = self.splitter.heading(text.partition(":")[0]) if ":" in text else None
        if heading and heading.given and not heading.stranger:
            near = self.splitter.sender in ("", heading.name) or not heading.name
            self._head(text, heading, binds=near)
        self.talk.append(self._piece(text, near))
        self.lead = self.talk[-1]

    def _head(self, text: str, heading: Heading, binds: bool) -> Piece:
        if binds:
            self._close()
            self.owner = heading.name if ":" in text and heading.name else self.owner
        piece = self._piece(text)
        if binds:
            piece.heading, kinds = heading, heading.given.keys()
            self.headings = [*(p for p in self.headings if not kinds & p.heading.given), piece]
        return piece

    def _take(self, text: str, split: Split) -> None:
        found, orders = split
        # "That is for run 3." looks back, where a heading looks forward.
        forward = bool(orders) or not ((self.posted or self.block) and text[-1] in ".!")
        pieces = [self._head(text, each, forward and bool(each.given)) for each in found]
        if not orders:
            self.talk.append(pieces[-1])
            self.lead = pieces[-1] if found[0].stranger else self.lead
            return
        piece = self._piece(orders, near=not self.gap)
        several = self.block and SEVERAL.search(orders)
        if several and self._complete([piece]) and self._complete(self.block):
            self._close()
        self.block.append(piece)

    def _complete(self, block: list[Piece]) -> bool:
        self._read(trial := Posted("", 1, self.source, 0), block[:60])
        corners = len(trial.orders.corners) if trial.orders else 0
        return bool(trial.same) or (corners == len(self.track.corners) and not trial.faults)

    def _read(self, posted: Posted, block: list[Piece]) -> None:
        lines = [(piece.line, piece.text) for piece in block]
        read_phrase(posted, tables.label_rows(posted, lines, self.track, self.tabular), self.track)

    def _is_signature(self, start: int) -> bool:
        """Whether the block's last paragraph is stray figures, which must not make up a corner."""
        above, last = self.block[:start], self.block[start:]
        if any(grade(piece.text, self.track) != "figures" for piece in last):
            return False
        if not above:
            return not (any(":" in p.text for p in self.headings) or self._complete(last))
        spaced = start > 1 and not any(piece.near for piece in self.block[1:])
        return self._complete(above) or not (spaced or SEVERAL.search(last[0].text))

    def _close(self) -> None:
        block, said = self.block, len(self.talk)
        for start in [n for n, piece in enumerate(block) if not (n and piece.near)][:-10:-1]:
            if not self._is_signature(start):
                break
            self.talk[said:said] = [Piece(p.source, p.line, p.text, p.owner) for p in block[start:]]
            del block[start:]
        if block:
            self._read(self._begin(block[0]), block)
            self.block, self.tabular = [], False

    def _begin(self, first: Piece) -> Posted:
        """Headings nest as an outline's do: one replaces its like, and all that came under that."""
        given: dict[str, Any] = {}
        line, lead, follows = first.line, self.lead, len(self.posted) > self.earlier
        for piece in self.headings:
            piece.used, given = True, given | piece.heading.given
            if piece.heading.name:
                self.named, line = ":" in piece.text, piece.line or line
        kinds, self.headings, self.lead = list(self.context), [], None
        kept = kinds[: min((kinds.index(k) for k in given if k in kinds), default=len(kinds))]
        kept = [kind for kind in kept if kind != "bob" or "name" not in given]
        self.context = {kind: self.context[kind] for kind in kept} | given
        if (run := self.context.get("run", self.run)) < 0:
            after = self.posted[-1].run + 1 if follows else self.run
            self.context["run"] = run = after if run == NEXT else self.runs
        self.owner = self.context.get("name", self.splitter.sender)
        posted = Posted(self.owner, self.context.get("bob", 1), self.source, line, run)
        self.posted.append(posted)
        if not self.named:
            self.unnamed.append(posted)
        if (follows and not given) or ("bob" in kept and "run" in given and "run" not in kinds):
            posted.refuse("these orders follow no name", "Start them with a name and a colon")
            if lead and not given:  # Even a copy of the orders above may be for another bob.
                posted.bob = remarks.bob_named(lead.text) or posted.bob
        if not given and first.line == self.asked[0] + 1 and BOB.search(self.asked[1]):
            posted.refuse("the quotation above names another bob", "Start them with a name")
        if lead and lead.line and remarks.disowns(lead.text, first.near):
            problem = f"{quoted(lead.text)} leads up to these orders, which may not be meant"
            posted.refuse(problem, "Delete that line if they count, or else delete them")
        return posted
