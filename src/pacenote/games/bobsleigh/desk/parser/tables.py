"""This parses a letter's table with a row for each corner, by its columns."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import takewhile

from pacenote.games.bobsleigh.course import Track
from pacenote.games.bobsleigh.desk.letters import Lines, Parsed
from pacenote.games.bobsleigh.desk.parser.lines import BOB
from pacenote.games.bobsleigh.desk.parser.spreadsheets import corners_headed
from pacenote.games.bobsleigh.desk.parser.tokens import name_key, plain, tokenize

_CORNER = "corners?|bend|turn|name"
_NUMBERS = r"n[or]s?|numbers?(?:\(s\))?|cover(?:s|ed)?|orders?"
_COLUMN = f"(?:{_CORNER}|{_NUMBERS}|kind|type|lines?)"
_HEADER = re.compile(rf"(?=.*(?:numb|cover|line|order))\W*{_COLUMN}(?:\W+{_COLUMN})+\W*")
_SINGLE = re.compile(rf"(?i)(?:{_COLUMN}|cost|points|notes?|{BOB.pattern})\W?")
RULE = re.compile(r"[\s|+:]*[-=_]{3}[-=_\s|+:]*")


@dataclass
class Table:
    orders: Lines = field(default_factory=list)
    """They are as they would be written, one corner to a line."""
    others: Lines = field(default_factory=list)
    """This is what stands in its other columns."""


def heads_corners(text: str) -> bool:
    """Return whether this is a line such as `Corner | Number | Line`."""
    return bool(_HEADER.fullmatch(name_key(text[:100])))


def _cells(lines: Lines) -> list[str]:
    text = "\t".join(text.strip() for _, text in lines) if lines[1:] else lines[0][1]
    if "\t" in text:
        cells = text.removesuffix("\t").split("\t")
    else:
        text = plain(text).strip()
        cells = text.strip("|").split("|") if "|" in text else re.split(" {2,}", text)
    return [plain(cell).strip(" *") for cell in cells]


def _columns(heads: list[str]) -> tuple[int, dict[str, list[int]]]:
    """Return how many columns name the corner, and those with orders, under each bob's heading."""

    def headed(pattern: str, start: int) -> list[int]:
        keys = enumerate(name_key(head[:40]).strip(".:") for head in heads)
        return [n for n, key in keys if n >= start and re.fullmatch(pattern, key)]

    keys = max(headed(_CORNER, 0), default=0) + 1
    bobs, numbers, line = (headed(each, keys) for each in (BOB.pattern, _NUMBERS, "lines?"))
    if bobs and not (numbers or line):
        return keys, {heads[n]: [n] for n in bobs}
    return keys, {"": numbers + line} if len(numbers) == 1 and not bobs else {}


def _rows(lines: Lines, start: int, step: int, width: int) -> Iterator[tuple[int, list[str]]]:
    for at in range(start + step, len(lines), step):
        cells = _cells(lines[at : at + step])
        if cells[0].lower().startswith("push"):  # It has no corner's number.
            cells = [""] * (width - len(cells)) + cells
        if len(cells) != width:
            return
        yield lines[at][0], cells


def _table(lines: Lines, start: int, track: Track) -> tuple[Table, int]:
    """Return any table that starts here, and its length. A row may have a line for each cell."""
    singles = takewhile(lambda line: _SINGLE.fullmatch(line[1].strip()), lines[start : start + 6])
    step = max(len(list(singles)), 1)
    heads = _cells(lines[start : start + step])
    heads = [""] * bool(BOB.fullmatch(heads[0])) + heads
    if len(heads) < 2 or heads_corners(lines[start][1]):
        return Table(), 0
    keys, bobs = _columns(heads)
    table, rows = Table(), []
    others = sorted({*range(keys, len(heads))}.difference(*bobs.values()))
    for number, cells in _rows(lines, start, step, len(heads)) if bobs else ():
        key = " ".join(cells[:keys]).strip(" :.")
        name = name_key(key[:200])
        short = f"the {name.lstrip('0123456789. ')}"  # A short name counts after "the".
        if not (name == "push" or corners_headed(name, track) or corners_headed(short, track)):
            break
        rows.append((number, key, cells))
        where = f"corner {key}" if key[0].isdigit() else key
        where = cells[keys - 1] if keys > 1 else where
        table.others += [(number, f"{where}, {heads[n]}: {cells[n]}") for n in others if cells[n]]
    for bob, columns in bobs.items():
        table.orders += [(lines[start][0], f"{bob}:")] * bool(bob)
        for number, key, cells in rows:
            table.orders.append((number, f"{key}: {' '.join(cells[n] for n in columns)}"))
    return table, (len(rows) + 1) * step * (len(rows) > 1)


def find_tables(lines: Lines, track: Track) -> dict[int, Table]:
    """Return each table under the number of its first line, and an empty one under its others."""
    filled = [line for line in lines if plain(line[1]).strip() and not RULE.fullmatch(line[1])]
    found: dict[int, Table] = {}
    start = 0
    while start < len(filled):
        table, size = _table(filled, start, track)
        if size:
            first, last = filled[start][0], filled[start : start + size][-1][0]
            found |= dict.fromkeys(range(first, last + 1), Table()) | {first: table}
        start += size or 1
    return found


def label_rows(parsed: Parsed, lines: Lines, track: Track, headed: bool) -> Lines:
    """In a table, a row's first figure is its corner and no number to cover."""
    rows = [(number, " ".join(re.sub("[|;,]", " ", text).split())) for number, text in lines]
    firsts = [int(m[1]) for _, text in rows if (m := re.match(r"([0-9]{1,2}) [^:=.)]", text))]
    counted = len(firsts) > 1 and firsts == list(range(1, len(firsts) + 1))
    counted &= len(firsts) >= min(len(track.corners), 7)
    kinds = [[word.kind for word in tokenize(name_key(text), track)] for _, text in rows]
    named = sum(row[:1] == ["named"] and len(row) > 1 for row in kinds)
    if counted and not headed and len(firsts) < 7 and re.search(r"(?m)^\w+ [0-9]", rows[-1][1]):
        problem = "the first figure of each line may be its corner, or a number to cover"
        parsed.refuse(problem, "Put a colon after a corner's number")
    elif not (headed or named == len(track.corners) > 2 or (counted and len(firsts) > 6)):
        return lines
    return [
        (number, re.sub(r"^([0-9]{1,2}) (?![:=])(?:- )?", r"\1: ", text)) for number, text in rows
    ]
