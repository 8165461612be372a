"""An entry list as people paste it: from a message, a document or a spreadsheet."""

import csv
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from difflib import get_close_matches

from pacenote.core.errors import BadInput, quoted
from pacenote.games.cirque import gallery
from pacenote.games.cirque.gallery import short_name
from pacenote.games.cirque.pack import Conveyance, Pack

MOST_LINES, MOST_LETTERS = 100, 20_000

_MARKS = "\t,;|"
_BREAKS = "\n\r\v\f\x85\u2028\u2029"
# A spreadsheet quotes a whole cell, which may hold line breaks. Other quotes are part of a name.
_QUOTED = rf'(?<![^{_MARKS}{_BREAKS}]) *+"(?:[^"]|"")*+" *+(?![^{_MARKS}{_BREAKS}])'
_ROW = re.compile(rf"(?:{_QUOTED}|[^{_BREAKS}])+")
_LIST_MARK = re.compile(r"^\s*(\d{1,2}[.)](?!\d)\s*|[-–*•·]\s+)")
_PEOPLE = "pilot|player|driver|entrant|racer"
_NAME_HEADING = re.compile(rf"who|({_PEOPLE})s?|(({_PEOPLE})s?-|full-|first-?|your-)?names?")
_SURNAME_HEADING = re.compile(r"(sur|last-?|family-)names?")
_CONVEYANCE_HEADING = re.compile(r"(conveyance|vehicle|model|size)s?|category")
_TITLE = re.compile(r"\b(pilots|players|drivers|entrants|racers|entries|list|sign-ups?|line-up)\b")
_ASIDE = re.compile(r"\s[-–—]+\s|[–—:(]")
_NO_ENTRY = re.compile(r"\s*(#\s|//|sep=|```)|[\W_]*[-=*_]{3}[\W_]*$")


@dataclass
class ParsedLine:
    """This is what one line of the list, or one row of the form, is taken for."""

    number: int
    text: str
    """It is empty for a row of the form."""
    name: str = ""
    conveyance: Conveyance | None = None
    passed_over: str = ""
    """This says what it is, if it is no entry."""
    fault: BadInput | None = None
    caution: str = ""
    mends: dict[str, str] = field(default_factory=dict)
    """These are other ways to write it, by what each would mean."""
    span: tuple[int, int] = (0, 0)

    @property
    def place(self) -> str:
        return f"line {self.number} of the list" if self.text else f"pilot {self.number}"


def pasted(pack: Pack, text: str) -> list[ParsedLine]:
    """Read every line that holds anything. A fault in one does not stop the rest."""
    cure = "Paste the entry list alone"
    if len(text) > MOST_LETTERS:
        raise BadInput(f"the list has over {MOST_LETTERS:,} characters", cure)
    lines = list(_lines(text))
    if len(lines) > MOST_LINES:
        raise BadInput(f"the list has over {MOST_LINES} lines", cure)
    _Parser(pack, lines).read()
    return lines


def _lines(text: str) -> Iterator[ParsedLine]:
    text = text.replace("\ufeff", " ")
    for row in _ROW.finditer(text):
        if row[0].strip(f'{_MARKS}"\u00a0 '):
            number = len(text[: row.start() + 1].splitlines())
            yield ParsedLine(number, row[0], span=row.span())


def _split(line: str, mark: str) -> list[str]:
    if re.search(_QUOTED, line):
        unbroken = " ".join(line.splitlines())
        cells = next(csv.reader([unbroken], delimiter=mark, skipinitialspace=True))
    else:
        cells = line.split(mark)
    return [" ".join(cell.split()) for cell in cells]


def _headed(cells: Sequence[str], heading: re.Pattern[str]) -> list[int]:
    return [n for n, cell in enumerate(cells) if heading.fullmatch(short_name(cell))]


def _in_quotes(name: str) -> str:
    return '"{}"'.format(name.replace('"', '""'))


class _Parser:
    def __init__(self, pack: Pack, lines: Sequence[ParsedLine]) -> None:
        self.pack = pack
        self.known = {kind: kind.replace("-", " ") for kind in gallery.KINDS}
        self.known |= {short_name(each.name): each.name for each in pack.gallery}
        for line in lines:
            line.passed_over = "no entry" if _NO_ENTRY.match(line.text) else ""
        self.lines = [line for line in lines if not line.passed_over]

    def names_one(self, text: str) -> bool:
        return short_name(text) in self.known

    def read(self) -> None:
        for number, line in enumerate(self.lines):
            if mark := self._mark_of_headings(line):
                return self._read_table(self.lines[:number], line, self.lines[number + 1 :], mark)
        return self._read_list()

    def _mark_of_headings(self, line: ParsedLine) -> str:
        """If it heads columns, return what parts them. A pilot called Pilot has a conveyance."""
        for mark in _MARKS:
            cells = _split(line.text, mark)
            heads = _headed(cells, _NAME_HEADING) or _headed(cells, _CONVEYANCE_HEADING)
            if heads and sum(map(bool, cells)) > 1 and not any(map(self.names_one, cells)):
                return mark
        return ""

    def _read_table(
        self, above: Sequence[ParsedLine], head: ParsedLine, rows: Sequence[ParsedLine], mark: str
    ) -> None:
        headings = _split(head.text, mark)
        names = _headed(headings, _NAME_HEADING)[:1]
        asked = _headed(headings, _CONVEYANCE_HEADING)
        for line in above:
            if any(map(self.names_one, self._cells(line))):
                line.fault = BadInput("this pilot is above the headings", "Move the line down")
            else:
                line.passed_over = "a title"
        if not names:
            head.fault = BadInput("no column is headed as the pilots' names", "Head one Name")
            for line in rows:
                line.passed_over = "waits for a column of names"
            return
        head.passed_over = "headings"
        names += _headed(headings, _SURNAME_HEADING)[:1]
        for line in rows:
            cells = _split(line.text, mark)
            if cells == headings:
                line.passed_over = "headings"
            elif any(cells[len(headings) :]):
                cure = f"Put quotation marks round a cell that holds {quoted(mark)}"
                line.fault = BadInput("it has more cells than there are headings", cure)
            else:
                cells += [""] * len(headings)
                # A conveyance's own name says more than its size and category do.
                told = [cells[n] for n in asked if cells[n]]
                own = [c for c in told if self.names_one(c) and short_name(c) not in gallery.KINDS]
                self._enter(line, " ".join(cells[n] for n in names), " ".join(own[:1] or told))

    def _cells(self, line: ParsedLine) -> list[str]:
        """A name may hold a separator, so the one that leaves a conveyance is preferred."""
        text = _LIST_MARK.sub("", line.text)
        readings = [_split(text, mark) for mark in _MARKS if mark in text.strip()]
        sound = (cells for cells in readings if self.names_one(" ".join(cells[1:])))
        return next(sound, readings[0] if readings else _split(text, "\t"))

    def _aside(self, line: ParsedLine) -> tuple[str, str, str]:
        """Split `Ann - steam` or `Ann (steam)` in three. What is in quotes is all name."""
        name, *rest = self._cells(line)
        settled = any(rest) or re.search(_QUOTED, _LIST_MARK.sub("", line.text))
        marks = [] if settled else list(_ASIDE.finditer(name))
        splits = [(name[: m.start()], m[0].strip(), name[m.end() :].strip(" )")) for m in marks[:5]]
        sound = (split for split in splits if self.names_one(split[2]))
        return next(sound, splits[-1] if splits else (name, "", " ".join(rest).strip()))

    def _read_list(self) -> None:
        parts = [self._aside(line) for line in self.lines]
        habits = {mark for _, mark, asked in parts if mark and self.names_one(asked)}
        marked = [bool(_LIST_MARK.match(line.text)) for line in self.lines]
        listed, begun = 2 * sum(marked) > len(marked), False
        for line, (name, mark, asked), has_mark in zip(self.lines, parts, marked, strict=True):
            whole = self._cells(line)[0]
            if not (has_mark or self.names_one(asked)):
                words = short_name(line.text)
                titled = _TITLE.search(words) or _headed([words], _NAME_HEADING)
                titled = titled or _headed([words], _CONVEYANCE_HEADING)
                opens = line.text.rstrip().endswith(":") and ":" not in habits
                if opens or (not begun and (titled or listed)):
                    line.passed_over = "a heading"
                    line.mends["It is a pilot"] = f"- {_in_quotes(whole.rstrip(':'))}"
                    continue
                line.caution = "It is not marked as the others are." if listed else ""
            begun = True
            if not (mark and asked) or mark in habits or self._likeliest(asked):
                self._enter(line, name, asked)
                if line.fault and asked:
                    whole = whole if mark else _LIST_MARK.sub("", line.text).strip()
                    line.mends["It is all name"] = f"- {_in_quotes(whole)}"
            else:
                self._enter(line, whole, "")
                line.caution = f"{quoted(asked)} is no conveyance, so it is part of the name."

    def _likeliest(self, asked: str) -> str:
        """Return the conveyance that may be meant, misspelt, cut short or added to."""
        wanted = short_name(asked)[:100]
        holding = [key for key in self.known if wanted and f"-{wanted}-" in f"-{key}-"]
        held = [key for key in self.known if "-" in key and f"-{key}-" in f"-{wanted}-"]
        close = get_close_matches(wanted, self.known, n=1, cutoff=0.8) or holding or held
        return self.known[close[0]] if close else ""

    def _enter(self, line: ParsedLine, name: str, asked: str) -> None:
        line.name = name.strip()
        if self.names_one(f"{name} {asked}") and '"' not in line.text:
            line.fault = BadInput("this conveyance has no pilot", "Put a name before it")
            line.mends["It is a pilot"] = f"- {_in_quotes(line.name)}"
        elif name.count('"') % 2:
            line.fault = BadInput("a quotation mark is never closed", "Close it, or remove it")
        elif asked:
            try:
                line.conveyance = gallery.find(self.pack, asked)
            except BadInput as fault:
                line.fault = fault
                if (meant := self._likeliest(asked)) and asked in line.text:
                    line.fault = BadInput(fault.problem, f"Write {quoted(meant)}, if that is meant")
                    before, _, after = line.text.rpartition(asked)
                    line.mends[f"It is {meant}"] = f"{before}{meant}{after}"
