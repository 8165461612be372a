"""This gathers a letter's lines into blocks of orders, and keeps every other line as written."""

import re
from dataclasses import dataclass, field, replace
from typing import Any

from pacenote.core.errors import BadInput, at, quoted
from pacenote.core.names import printable
from pacenote.games.bobsleigh.desk.letters import Lines, Parsed, Source
from pacenote.games.bobsleigh.desk.parser import prose, spreadsheets, tables
from pacenote.games.bobsleigh.desk.parser.lines import (
    BOB,
    NEXT,
    SEVERAL,
    Heading,
    LineSplitter,
    Split,
)
from pacenote.games.bobsleigh.desk.parser.orders import parse_orders, says_same
from pacenote.games.bobsleigh.desk.parser.quotations import is_quoted
from pacenote.games.bobsleigh.desk.parser.tokens import LONGEST, classify, looks_like_orders, plain

_MOST_LINES = 20_000
_BULLET = re.compile(r"^(?:\*\s+|[•·]\s*|-\s+(?!(?:safe|tight|s|t)\b))", re.IGNORECASE)


@dataclass
class Span:
    source: Source
    line: int
    text: str
    owner: str
    """This is the player that it stands under."""
    near: bool = False
    """Orders are near if no empty line is above them, and other words if they touch orders."""
    heading: Heading = field(default_factory=Heading)
    used: bool = False
    obeyed: bool = False
    """This says whether it is an instruction that was read as orders as well."""

    @property
    def tidied(self) -> str:
        return printable(" ".join(self.text.split()))


class BlockParser:
    """It reads the parts of one letter in turn, for a `run` out of so many `runs`."""

    def __init__(self, splitter: LineSplitter, run: int, runs: int) -> None:
        self.splitter, self.track, self.run, self.runs = splitter, splitter.track, run, runs
        self.parsed: list[Parsed] = []
        self.unnamed: list[Parsed] = []
        self.prose: list[Span] = []
        self.shown: list[Span] = []
        self.quoted = 0
        self.corrected = -1
        """This is the line of the remark that was read in a letter with no other orders."""

    def read(self, source: Source, lines: Lines) -> None:
        if len(lines) > _MOST_LINES:
            problem = f"it has more than {_MOST_LINES:,} lines"
            raise BadInput(problem, "Send one run's orders alone", str(source))
        self.source, self.owner, self.earlier = source, self.splitter.sender, len(self.parsed)
        self.columns: spreadsheets.Columns | None = None
        self.context: dict[str, Any] = {}
        self.headings: list[Span] = []
        self.block: list[Span] = []
        self.lead: Span | None = None
        self.asked = (0, "")
        """This is the last quoted line, which orders below it may answer."""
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
            self.shown.append(self._span(printable(text.replace("\t", "  "))))
            self.gap, self.quoted = is_quote or not filled, self.quoted + is_quote
        self._close()

    def _span(self, text: str, near: bool = False) -> Span:
        return Span(self.source, self.number, text.strip(), self.owner, near)

    def _table(self, table: tables.Table) -> None:
        first = self.number
        for self.number, text in table.orders:
            self._line(text)
            self.gap = False
        for self.number, text in table.others:
            self.prose.append(self._span(text))
        self.number = first

    def _line(self, raw: str) -> None:
        with at(self.source.at(self.number)):
            columns = spreadsheets.read_columns(raw, self.track)
        text = _BULLET.sub("", plain(raw).strip())
        if columns:
            self._close()
            self.columns = columns
        elif tables.heads_corners(text) or (self.tabular and tables.RULE.fullmatch(text)):
            self.tabular = True
        elif self.columns and self._row(self.columns, raw):
            return
        elif len(text) > LONGEST or (self.columns and self.parsed and looks_like_orders(text)):
            self._add_prose(raw)
        elif self.block and self._goes_on(text):
            self.block.append(self._span(text, near=True))
        elif peeled := self.splitter.extract(text):
            before, split, after = peeled
            if before:
                self._add_prose(before)
            self._take(text, split)
            if split[1] not in text:  # "Same for my second bob" is a note as well.
                said = text[len(before) :].removesuffix(after)
                self.prose.append(replace(self._span(said), obeyed=True))
            self.prose += [self._span(after, near=True)] * bool(after)
            if after and says_same(split[1], self.track):
                self._close()  # The next line goes on with those words, and is no change.
        else:
            self._add_prose(raw)

    def _row(self, columns: spreadsheets.Columns, raw: str) -> bool:
        cells, others = columns.row(raw)
        name = cells.get("player", "").removesuffix(":")
        heading = self.splitter.heading(name) or Heading(name, stranger=True)
        given = [cell for head, cell in cells.items() if head not in ("player", "bob", "run")]
        known = heading.name and not heading.stranger
        if not any(classify(cell, self.track) or (cell and known) for cell in given):
            return False
        if "player" not in cells:
            self._begin(self._span(raw))
        elif heading.name:
            self.owner, bob, run = heading.name, heading.bob or 1, heading.run or self.run
            self.parsed.append(Parsed(heading.name, bob, self.source, self.number, run))
        else:
            return False
        spreadsheets.read_row(self.parsed[-1], cells, self.track)
        self.prose += [self._span(text, near=True) for text in others]
        return True

    def _goes_on(self, text: str) -> bool:
        """Return whether it needs the line above: the rest of `same, but`, or a misspelt corner."""
        if says_same(self.block[0].text, self.track):
            whole = " ".join([*(span.text for span in self.block[:30]), text])
            return not (self.gap and len(text) < 4) and says_same(whole, self.track)
        head, _, rest = text.partition(":")
        one = classify(rest, self.track) == "orders" and not SEVERAL.search(rest)
        slip = one and (self.splitter.heading(head) or Heading()).stranger
        return bool((slip and not self._complete(self.block)) or re.match(r"(?i)\(?perm", text))

    def _add_prose(self, text: str) -> None:
        """A name and a colon begin that player's part of a paste, whatever follows them."""
        near = not self.gap if self.block else any(":" in p.text for p in self.headings if p.line)
        self._close()
        heading = self.splitter.heading(text.partition(":")[0]) if ":" in text else None
        if heading and heading.given and not heading.stranger:
            near = self.splitter.sender in ("", heading.name) or not heading.name
            self._head(text, heading, binds=near)
        self.prose.append(self._span(text, near))
        self.lead = self.prose[-1]

    def _head(self, text: str, heading: Heading, binds: bool) -> Span:
        if binds:
            self._close()
            self.owner = heading.name if ":" in text and heading.name else self.owner
        span = self._span(text)
        if binds:
            span.heading, kinds = heading, heading.given.keys()
            self.headings = [*(p for p in self.headings if not kinds & p.heading.given), span]
        return span

    def _take(self, text: str, split: Split) -> None:
        found, orders = split
        # "That is for run 3." looks back, where a heading looks forward.
        forward = bool(orders) or not ((self.parsed or self.block) and text[-1] in ".!")
        spans = [self._head(text, each, forward and bool(each.given)) for each in found]
        if not orders:
            self.prose.append(spans[-1])
            self.lead = spans[-1] if found[0].stranger else self.lead
            return
        span = self._span(orders, near=not self.gap)
        several = self.block and SEVERAL.search(orders)
        if several and self._complete([span]) and self._complete(self.block):
            self._close()
        self.block.append(span)

    def _complete(self, block: list[Span]) -> bool:
        self._read(trial := Parsed("", 1, self.source, 0), block[:60])
        corners = len(trial.orders.corners) if trial.orders else 0
        return bool(trial.same) or (corners == len(self.track.corners) and not trial.faults)

    def _read(self, parsed: Parsed, block: list[Span]) -> None:
        lines = [(span.line, span.text) for span in block]
        parse_orders(parsed, tables.label_rows(parsed, lines, self.track, self.tabular), self.track)

    def _is_signature(self, start: int) -> bool:
        """Return whether the block ends in stray figures, which must not make up a corner."""
        above, last = self.block[:start], self.block[start:]
        if any(classify(span.text, self.track) != "figures" for span in last):
            return False
        if not above:
            return not (any(":" in p.text for p in self.headings) or self._complete(last))
        spaced = start > 1 and not any(span.near for span in self.block[1:])
        return self._complete(above) or not (spaced or SEVERAL.search(last[0].text))

    def _close(self) -> None:
        block, said = self.block, len(self.prose)
        for start in [n for n, span in enumerate(block) if not (n and span.near)][:-10:-1]:
            if not self._is_signature(start):
                break
            self.prose[said:said] = [Span(p.source, p.line, p.text, p.owner) for p in block[start:]]
            del block[start:]
        if block:
            self._read(self._begin(block[0]), block)
            self.block, self.tabular = [], False

    def _begin(self, first: Span) -> Parsed:
        """Headings nest as an outline's do: one replaces its like, and all that came under that."""
        given: dict[str, Any] = {}
        line, lead, follows = first.line, self.lead, len(self.parsed) > self.earlier
        for span in self.headings:
            span.used, given = True, given | span.heading.given
            if span.heading.name:
                self.named, line = ":" in span.text, span.line or line
        kinds, self.headings, self.lead = list(self.context), [], None
        kept = kinds[: min((kinds.index(k) for k in given if k in kinds), default=len(kinds))]
        kept = [kind for kind in kept if kind != "bob" or "name" not in given]
        self.context = {kind: self.context[kind] for kind in kept} | given
        if (run := self.context.get("run", self.run)) < 0:
            after = self.parsed[-1].run + 1 if follows else self.run
            self.context["run"] = run = after if run == NEXT else self.runs
        self.owner = self.context.get("name", self.splitter.sender)
        parsed = Parsed(self.owner, self.context.get("bob", 1), self.source, line, run)
        self.parsed.append(parsed)
        if not self.named:
            self.unnamed.append(parsed)
        if (follows and not given) or ("bob" in kept and "run" in given and "run" not in kinds):
            parsed.refuse("these orders follow no name", "Start them with a name and a colon")
            if lead and not given:  # Even a copy of the orders above may be for another bob.
                parsed.bob = prose.bob_named(lead.text) or parsed.bob
        if not given and first.line == self.asked[0] + 1 and BOB.search(self.asked[1]):
            parsed.refuse("the quotation above names another bob", "Start them with a name")
        if lead and lead.line and prose.casts_doubt(lead.text, first.near):
            problem = f"{quoted(lead.text)} leads up to these orders, which may not be meant"
            parsed.refuse(problem, "Delete that line if they count, or else delete them")
        return parsed
