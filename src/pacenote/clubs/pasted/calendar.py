"""A season's calendar: a row for each round, with its course and its dates."""

import re
from collections.abc import Callable, Sequence
from datetime import datetime
from typing import NamedTuple
from zoneinfo import ZoneInfo

from dateutil import parser, tz

from pacenote.clubs.pasted.cells import Cell, Reading, heading, rows_of
from pacenote.clubs.pasted.date_words import in_english, usual_day_first
from pacenote.core.errors import BadInput, at, quoted
from pacenote.core.language import tr
from pacenote.core.names import clean_name
from pacenote.kit.terms import DAY

_HEADINGS = {
    "name": ("round", "name", "rally", "event", "manche", "rallye", "nom", "épreuve"),
    "course": ("course", "track", "parcours", "circuit", "piste"),
    "opens": (
        "opens",
        "open",
        "start",
        "starts",
        "from",
        "début",
        "debut",
        "ouverture",
        "du",
        "date de début",
        "date d'ouverture",
    ),
    "closes": (
        "closes",
        "close",
        "end",
        "ends",
        "deadline",
        "due",
        "to",
        "until",
        "date",
        "fin",
        "clôture",
        "cloture",
        "échéance",
        "au",
        "date de fin",
        "date de clôture",
        "date limite",
    ),
}
_COLUMNS = {word: column for column, words in _HEADINGS.items() for word in words}
_FIGURES = re.compile(r"(?<![\d:/.-])(\d{1,2})([/.-])(\d{1,2})(?:\2\d{2,4})?(?![\d:]|[/.-]\d)")
_MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\.?"
_DATE = re.compile(
    rf"\d{{4}}[/.-]\d\d?[/.-]\d|\d[/.-]\d\d?[/.-]\d\d|\d/\d|\d(?:st|nd|rd|th)?[ -]{_MONTH}(?!\w)"
    rf"|\b{_MONTH} \d\d?(?!\d)",
    re.IGNORECASE,
)
_YEAR = re.compile(r"\d{4}|\d[/.-]\d\d?[/.-]\d")
_HOUR = re.compile(r"\d\d?(?::\d\d(?::\d\d)?|(?::\d\d)? ?[ap]m)", re.IGNORECASE)
_DAYS = re.compile(r"(\d\d?(?:er)?) ?[-–—] ?(\d\d? [^\W\d].*)")
_FROM_TO = re.compile(r"(.+?) (?:to|au) (.+)", re.IGNORECASE)
_MONTH_AND_YEAR = re.compile(rf" {_MONTH}(?: \d{{4}})?", re.IGNORECASE)


class Dated(NamedTuple):
    name: str
    course: str
    """Either of these may be empty."""
    opens: float | None
    closes: float


def read_moment(
    text: str, zone: str, after: float, closing: bool, day_first: bool | None = None
) -> float:
    """Return a date and time in a zone as seconds since 1970.

    With no time of day a round opens at 00:00 and closes at 23:59, and with no year the day is the
    next such one `after` a moment.
    """
    local = datetime.fromtimestamp(after, ZoneInfo(zone))
    if figures := _FIGURES.search(text):
        first, second = int(figures[1]), int(figures[3])
        if day_first is None and first != second and max(first, second) <= 12:
            problem = tr("{text} could have the day first or the month", text=quoted(text))
            raise BadInput(problem, tr("Write such as 3 May 2027, or 2027-05-03"))
    spelled = re.sub(r"( \d\d?)\.(\d\d)$", r"\1:\2", in_english(text[:80]))
    dayfirst = bool(figures and day_first is not False)
    try:
        # Whatever differs between the two readings was left out.
        one, other = (
            parser.parse(spelled, default=unsaid, dayfirst=dayfirst, tzinfos=_only_offsets)
            for unsaid in (datetime(2000, 1, 1, 0), datetime(2004, 3, 2, 1))
        )
        if (one.month, one.day) != (other.month, other.day):
            raise ValueError(text)
        if one.hour != other.hour:
            one = one.replace(hour=23, minute=59) if closing else one
        if one.year != other.year:
            one = one.replace(year=local.year + ((one.month, one.day) < (local.month, local.day)))
        if not 2000 <= one.year <= 2200:
            raise ValueError(text)
    except (ValueError, OverflowError, ArithmeticError):
        cure = tr("Write such as 3 May 2027 20:00, or 2027-05-03")
        raise BadInput(tr("{text} is not a date", text=quoted(text)), cure) from None
    return in_zone(one, zone, text)


def _only_offsets(name: str | None, offset: int | None) -> int | None:
    """A name such as CST stands for several zones."""
    if name and offset is None:
        raise ValueError(name)
    return offset


def in_zone(moment: datetime, zone: str, text: str) -> float:
    if moment.tzinfo is None:
        moment = moment.replace(tzinfo=ZoneInfo(zone))
        if not tz.datetime_exists(moment) or tz.datetime_ambiguous(moment):
            raise BadInput(
                tr("the clocks change at {text}", text=quoted(text)), tr("Choose another hour")
            )
    return moment.timestamp()


def read_calendar(
    text: str, zone: str, now: float, find_course: Callable[[str], object]
) -> Reading[Dated]:
    """`find_course` raises `BadInput` for a name that is no course's."""
    reading: Reading[Dated] = Reading()
    rows = list(rows_of(text, _split))
    day_first, columns, width, after = _day_first(rows), {}, 0, now
    headed = next((row[0].row for row in rows if len(_columns(row)) > 1), 0)
    for row in rows:
        if row[0].row < headed:
            reading.pass_over(row)
            continue
        if not any(_is_date(cell.text) for cell in row):
            if found := _columns(row):
                columns, width = found, len(row)
            elif (columns or reading.rows) and len(row) > 1:
                cure = tr("Give the day that it closes, such as 3 May 2027")
                reading.faults.append(BadInput(tr("this round has no date"), cure, row[-1].place))
            else:
                reading.pass_over(row)
            continue
        try:
            cells = _labelled(_joined(row, width), columns, find_course)
            opens, closes = _dates(cells, zone, max(after, now), day_first)
            if closes <= max(opens or 0, now):
                problem = tr("it closes before it opens") if closes > now else tr("that has passed")
                raise BadInput(problem, tr("Give a later date"), cells["closes"].place)
            after = opens or closes
            reading.rows.append(Dated(*_words(cells, find_course), opens, closes))
        except BadInput as fault:
            reading.faults.append(fault)
    return reading


def _dates(
    cells: dict[str, Cell], zone: str, after: float, day_first: bool | None
) -> tuple[float | None, float]:
    """An opening with no year is the one that is nearest to its close."""

    def moment(cell: Cell, after: float, closing: bool) -> float:
        with at(cell.place):
            return read_moment(cell.text, zone, after, closing, day_first)

    first, last = cells.get("opens"), cells["closes"]
    if both := _DAYS.fullmatch(last.text) or _FROM_TO.fullmatch(last.text):
        month = None if _is_date(both[1]) else _MONTH_AND_YEAR.search(in_english(both[2]))
        first = last._replace(text=both[1] + (month[0] if month else ""))
        last = last._replace(text=both[2])
    if first and _YEAR.search(first.text):
        return (opens := moment(first, after, False)), moment(last, opens, True)
    closes = moment(last, after, True)
    return moment(first, closes - 300 * DAY, False) if first else None, closes


def _joined(row: Sequence[Cell], width: int) -> list[Cell]:
    """Give a date back the year or the hour that a comma, or a column of its own, took from it."""
    cells: list[Cell] = []
    for cell in row:
        date = cells[-1].text if cells and _is_date(cells[-1].text) else ""
        year = re.fullmatch(r"2\d{3}( .*\d.*)?", cell.text) and not _YEAR.search(date)
        if date and (year or _HOUR.fullmatch(in_english(cell.text))):
            cells[-1] = cells[-1]._replace(text=f"{date} {cell.text}")
        else:
            cells.append(cell._replace(column=len(cells)) if len(row) > width > 0 else cell)
    return cells


def _columns(row: Sequence[Cell]) -> dict[int, str]:
    return {cell.column: _COLUMNS[heading(cell)] for cell in row if heading(cell) in _COLUMNS}


def _words(cells: dict[str, Cell], find_course: Callable[[str], object]) -> tuple[str, str]:
    name = course = ""
    if (cell := cells.get("name")) and not cell.text.isdecimal():
        with at(cell.place):
            name = clean_name(cell.text)
    if cell := cells.get("course"):
        with at(cell.place):
            find_course(course := cell.text)
    return name, course


def _labelled(
    row: Sequence[Cell], columns: dict[int, str], find_course: Callable[[str], object]
) -> dict[str, Cell]:
    """Without headings, dates and courses are known by what they say."""
    if "closes" in columns.values():
        cells = {columns[cell.column]: cell for cell in row if cell.text and cell.column in columns}
        if "closes" not in cells:
            raise BadInput(
                tr("this round has no close"),
                tr("Give it a date"),
                tr("row {number}", number=row[0].row),
            )
        return cells
    dates = [cell for cell in row if _is_date(cell.text)]
    words = [cell for cell in row if cell not in dates and re.search(r"[^\W\d]", cell.text)]
    if extra := dates[2:] or words[2:]:
        cure = tr("Head the columns Round, Course, Opens and Closes")
        raise BadInput(
            tr("it is not clear what {text} is", text=quoted(extra[0].text)), cure, extra[0].place
        )
    cells = dict(zip(("closes", "opens"), reversed(dates), strict=False))
    known = [cell for cell in words if _is_course(cell.text, find_course)]
    if course := known[-1:] or words[1:]:
        cells["course"] = course[0]
    return cells | dict(zip(["name"], (cell for cell in words if cell not in course), strict=False))


def _is_course(text: str, find_course: Callable[[str], object]) -> bool:
    try:
        find_course(text)
    except BadInput:
        return False
    return True


def _is_date(text: str) -> bool:
    if not _DATE.search(text := in_english(text)):
        return False
    words = re.findall(r"[^\W\d]{4,}", text)
    names = parser.parserinfo()
    return all(names.month(word) or names.weekday(word) is not None for word in words)


def _day_first(rows: Sequence[Sequence[Cell]]) -> bool | None:
    """One date that can be read only one way settles the others, or else the language may."""
    pairs = [found for row in rows for cell in row if (found := _FIGURES.search(cell.text))]
    day_first = any(int(found[1]) > 12 for found in pairs)
    month_first = any(int(found[3]) > 12 for found in pairs)
    if not (day_first or month_first):
        return usual_day_first()
    return day_first if day_first != month_first else None


def _split(line: str) -> list[str]:
    """Typed columns are parted by a dash, a colon or several spaces."""
    return re.split(r"\s{2,}|\s[-–—]\s|:\s|\sto\s", line.strip())
