"""Orders in rows, under the headings `player`, `bob`, `push` and one for each corner."""

import csv
import io
import re
from collections.abc import Container, Sequence
from dataclasses import dataclass
from difflib import get_close_matches

from pacenote.core.errors import BadInput, quoted
from pacenote.games.bobsleigh.course import Track
from pacenote.games.bobsleigh.desk.corners import Written, one_corner
from pacenote.games.bobsleigh.desk.letters import is_quoted, split_name
from pacenote.games.bobsleigh.desk.phrases import corner_title, read_push, refuse_word, set_orders
from pacenote.games.bobsleigh.desk.reading import Posted, Reading, Source
from pacenote.games.bobsleigh.desk.remarks import alters_orders
from pacenote.games.bobsleigh.desk.words import looks_like_orders, name_key, tells_of_orders, words
from pacenote.games.bobsleigh.orders import Push

Rows = Sequence[tuple[int, Sequence[str]]]

_HEADINGS = {
    **dict.fromkeys(("player", "players", "name", "player name"), "player"),
    **dict.fromkeys(("bob", "bob no", "bob number"), "bob"),
    **dict.fromkeys(("push", "push start", "push-start", "push hundredths"), "push"),
}
_OF_ORDERS = re.compile(r"\b(?:push|eased?|cut|perm|permanent(?:ly)?|hundredths|tight|safe)\b")
_START = re.compile(r"start(?: ?\(.*)?")
_NOTHING = ("-", "0", "n", "no", "none", "false")
_MONTH = "(?:jan|feb|mar|apr|may|jun)[a-z]*"
_DATE = re.compile(
    rf"[0-9]{{4}}-[0-9]{{2}}-.*|[0-9]+[./-][0-9]+[./-][0-9]{{2,4}}|[0-9]+:[0-9]{{2}}.*"
    rf"|[0-9]+[ .-]+{_MONTH}.*|{_MONTH}[ -][0-9].*|4[3-6][0-9]{{3}}"
)
_AS_TEXT = "Format the column as text, and type it again as in '2 5 safe' or 'tight'"
_CELL = 200


def _heading(cell: str) -> str:
    key = name_key(cell[:_CELL].replace("_", " ")).strip(" :.#*")
    return re.sub(r"(?<=push) ?\((?:in )?(?:hundredths|1/100 ?s?|optional)\)$", "", key)


def _corners_headed(cell: str, track: Track) -> list[int]:
    key = name_key(cell[:_CELL])
    if named := [i for i, corner in enumerate(track.corners) if name_key(corner.name) == key]:
        return named
    meant = list(range(len(track.corners))) if _heading(cell) else []
    for word in words(_heading(cell), track):
        if word.kind == "named":
            meant = [i for i in meant if name_key(track.corners[i].name) == word.text]
        elif word.kind in ("label", "numbers"):
            meant = [i for i in meant if i + 1 == int(re.findall("[0-9]+", word.text)[0])]
        elif word.kind != "dash":
            return []
    return meant


def _is_heading_row(cells: Sequence[str], track: Track) -> bool:
    heads = {_HEADINGS.get(_heading(cell)) for cell in cells}
    return "player" in heads and (
        bool(heads & {"bob", "push"}) or any(_corners_headed(cell, track) for cell in cells)
    )


def has_headings(rows: Rows, track: Track) -> bool:
    return any(_is_heading_row(cells, track) for _, cells in rows)


def delimited_rows(text: str, track: Track) -> Rows | None:
    """The rows of a sheet saved or pasted as text, or None if it is not one."""
    if not re.search("player|name", text, re.IGNORECASE):
        return None
    for delimiter in "\t;,|":
        reader = csv.reader(
            io.StringIO(text), delimiter=delimiter, skipinitialspace=delimiter != "\t"
        )
        rows, line = [], 1
        try:
            for cells in reader:
                rows.append((line, cells))
                line = reader.line_num + 1
        except csv.Error:
            continue
        if has_headings([row for row in rows if len(row[1]) > 1], track):
            return rows
    return None


@dataclass
class _Columns:
    named: dict[str, int]
    corners: list[int]
    others: dict[int, str]


def _columns(cells: Sequence[str], track: Track) -> _Columns:
    named: dict[str, int] = {}
    corners: dict[int, int] = {}
    others: dict[int, str] = {}
    for column, cell in enumerate(cells):
        head, meant = _HEADINGS.get(_heading(cell)), _corners_headed(cell, track)
        if head and head not in named:
            named[head] = column
        elif free := [index for index in meant if index not in corners]:
            corners[free[0]] = column
        elif head or meant:
            raise BadInput(f"two columns are headed {quoted(cell)}", "Keep one of them")
        elif cell.strip():
            others[column] = cell.strip()
    for cell in others.values():
        lacking = [head for head in ("bob", "push") if head not in named]
        if near := get_close_matches(_heading(cell), lacking, 1):
            cure = f"Head it {quoted(near[0])}, if that is what it holds, or remove it"
            raise BadInput(f"the column {quoted(cell)} is not understood", cure)
    if not corners and len(others) == len(track.corners):
        return _Columns(named, list(others), {})
    if missing := [c.name for index, c in enumerate(track.corners) if index not in corners]:
        problem = f"there is no column for {', '.join(map(quoted, missing))}"
        raise BadInput(problem, "Head one with each corner's name or number")
    return _Columns(named, [corners[index] for index in sorted(corners)], others)


def _typed(cell: str) -> str:
    """What was typed, where a spreadsheet has dressed it as a number or kept it from a formula."""
    return re.sub(r"^([0-9]+)[.,]0+$", r"\1", name_key(cell[:_CELL]).lstrip("'=").strip('"'))


def _push(cell: str, posted: Posted) -> Push:
    text = _typed(cell)
    if text in ("", "-", "none", "no", "standard", "normal"):
        return Push()
    found = list(words(f"push {text}" if text[0].isdigit() else text))
    if [word.kind for word in found] in (["push"], ["steady"]):
        return read_push(found[0], posted, posted.line)
    cure = "Write it as 'P2', 'P1!' or 'E2', or leave it empty"
    posted.refuse(f"{quoted(cell)} is not a push", cure)
    return Push()


def _corner(cell: str, index: int, track: Track, posted: Posted) -> Written | None:
    text, title = _typed(cell), corner_title(track, index)
    if _DATE.fullmatch(text) or text.startswith("#"):
        made = "an error" if text.startswith("#") else "a date or a time"
        posted.refuse(f"{title} has been turned into {made}, {quoted(cell)}", _AS_TEXT)
        return None
    # Typed where the comma is the decimal mark, `2,5` is saved as the number 2.5.
    found = list(words(re.sub(r"^([1-9]+)[.,]([1-9]+)0*$", r"\1 \2", text)))
    if odd := [w for w in found if w.kind in ("strange", "span", "push", "steady", "label")]:
        refuse_word(odd[0], track, posted, posted.line)
    elif len(corners := one_corner(found)) == 1 and len(cell) <= _CELL:
        return corners[0]
    elif corners:
        posted.refuse(f"{title} has {quoted(cell)}", "Give it one set of numbers and one line")
    else:
        posted.refuse(f"{title} is empty", "Give its numbers and line, or the line alone")
    return None


def _bears_on_orders(head: str, cell: str, columns: _Columns, track: Track) -> bool:
    """Of a cell in a column that is not read."""
    key = _heading(head)
    if _OF_ORDERS.search(key) or (_START.fullmatch(key) and "push" not in columns.named):
        return _typed(cell) not in _NOTHING
    return alters_orders(cell, track)


def _row(cells: dict[int, str], columns: _Columns, track: Track, posted: Posted) -> None:
    def under(head: str) -> str:
        return cells.get(columns.named.get(head, -1), "")

    if bob := _typed(under("bob")):
        number = re.fullmatch(r"(?:bob ?|/|#)?([0-9]{1,3})", bob)
        if number and posted.bob in (1, int(number[1])):
            posted.bob = int(number[1])
        else:
            posted.refuse(f"the bob is given as {quoted(under('bob'))}", "Write 1, 2 or 3, once")
    read = {*columns.named.values(), *columns.corners}
    for column, cell in cells.items():
        if column not in read and (
            tells_of_orders(cell) if column in columns.others else looks_like_orders(cell, track)
        ):
            cure = "Keep to the columns, and put quotes round a cell with a comma in it"
            posted.refuse(f"{quoted(cell)} is under no corner's heading", cure)
            return
    for column, head in columns.others.items():
        if column in cells and _bears_on_orders(head, cells[column], columns, track):
            problem = f"{quoted(cells[column])}, under {quoted(head)}, may change these orders"
            cure = "Write it under 'push', as in 'P2' or 'P1!', or under its corner, or remove it"
            posted.refuse(problem, cure)
    push = _push(under("push"), posted)
    corners = [_corner(cells.get(at, ""), i, track, posted) for i, at in enumerate(columns.corners)]
    if all(corners):
        set_orders(posted, track, push, list(filter(None, corners)), [posted.line] * len(corners))


def read_rows(
    rows: Rows, source: Source, track: Track, players: Container[str], reading: Reading
) -> None:
    """Add what a sheet holds to `reading`. Titles, remarks and empty rows are passed over."""
    columns, quoted_rows = None, 0
    # Faulty headings were only a title, if good ones come before any orders.
    unread: BadInput | None = None
    for line, row in rows:
        cells = {column: cell.strip() for column, cell in enumerate(row) if cell.strip()}
        text = " ".join(cells.values())
        if is_quoted(text):
            quoted_rows += 1
        elif _is_heading_row(row, track):
            try:
                columns = _columns(row, track)
            except BadInput as fault:
                unread = fault.inside(source.at(line))
                if tells_of_orders(text):
                    break
                continue
            unread = None
            reading.notes += [
                f"The column {quoted(head)} was passed over." for head in columns.others.values()
            ]
        elif unread:
            if looks_like_orders(text, track, 4) or any(
                name_key(cell) in players for cell in cells.values()
            ):
                break
        elif columns and _holds_orders(cells, columns, track, players):
            name, bob = split_name(cells[columns.named["player"]].removesuffix(":"))
            reading.found.append(posted := Posted(name, bob, source, line))
            _row(cells, columns, track, posted)
        elif tells_of_orders(text) or (
            looks_like_orders(text, track, 4) and not _numbers_the_corners(text, track)
        ):
            cure = "Put it under the headings, with the name in the column 'player'"
            problem = f"{quoted(text)} looks like orders, but is no player's row"
            reading.found.append(BadInput(problem, cure, source.at(line)))
    if unread:
        reading.found.append(unread)
    reading.passed_over(quoted_rows)


def _numbers_the_corners(text: str, track: Track) -> bool:
    """Unless the course is so short that these could be orders."""
    return text.split() == [str(n) for n in range(1, max(len(track.corners), 7) + 1)]


def _holds_orders(
    cells: dict[int, str], columns: _Columns, track: Track, players: Container[str]
) -> bool:
    name = cells.get(columns.named["player"], "")
    given = [cells[at] for at in (columns.named.get("push", -1), *columns.corners) if at in cells]
    if name_key(split_name(name)[0]) in players:
        return bool(given)
    return bool(name) and any(looks_like_orders(_typed(cell), track) for cell in given)
