"""Stage times from real boards: one driver's, or a whole field's."""

import re
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from pacenote.clubs.pasted.cells import Cell, Reading, heading, rows_of
from pacenote.core.errors import BadInput, at, nearest, quoted
from pacenote.core.language import figure, tr, tr_n
from pacenote.core.names import look_alike_keys
from pacenote.kit.times import clock
from pacenote.store.clubs.rows import Member

MOST_SECONDS = 24 * 60 * 60

_OUT = ("ret", "retired", "dnf", "out", "crash", "crashed", "ab", "abd", "abandon", "sortie")
_BLANK = ("", "-", "–", "—", ":")
_NAME_HEADINGS = ("driver", "name", "player", "member", "pilote", "nom", "joueur", "pseudo")
_OTHER_HEADINGS = re.compile(
    r"pos\w*|place|rank|#|no|team|gap|points|pts|notes?"
    r"|n[°º]|rang|clt|classement|[ée]quipe|[ée]curie|[ée]cart|remarques?"
)
_TOTAL_HEADINGS = ("total", "overall", "général", "general", "cumul", "temps total")
_MARKS = str.maketrans("’\u2018\u2032\u00b4”“″", "''''\"\"\"")
_SECONDS = re.compile(r"(\d{1,5})(?:([.,\"]|s|'')(\d{1,3}))?(?:s|secs?|\"|'')?")
_MINUTES = re.compile(
    r"(?:(\d{1,2})[:h])?(\d{1,3})(?::|'|m|mn|min)(\d{1,2})?"
    r"(?:(?:[.,\"s]|'')(\d{1,3}))?(?:s|secs?|\"|'')?"
)
_UNITS = re.compile(r"\d\s(?:(?:min|mn)\s\d\d(?:\ss)?|s)(?!\w)")


class Timed(NamedTuple):
    member: Member
    seconds: tuple[float, ...]
    """There are fewer than the round's stages if the driver retired."""


def read_time(text: str, hundredths: bool) -> float | None:
    """Return a time's seconds, or None for a retirement."""
    typed = "".join(text.translate(_MARKS).casefold().split())
    if typed.rstrip(".") in _OUT:
        return None
    if found := _SECONDS.fullmatch(typed):
        whole, fraction = int(found[1]), found[3] or "0"
        if found[2] in (".", ",") and not hundredths and (int(fraction) or whole < 60):
            problem = tr("{text} could be minutes and seconds, or seconds", text=quoted(text))
            raise BadInput(problem, tr("Write such as 5:32, or whole seconds"))
    elif found := _MINUTES.fullmatch(typed):
        whole, fraction = _whole_seconds(text, found, hundredths), found[4] or "0"
    else:
        example = examples(hundredths)
        raise BadInput(
            tr("{text} is not a time", text=quoted(text)),
            tr("Write such as {example}, or ret", example=example),
        )
    return checked_seconds(whole + float(f"0.{fraction}"), hundredths)


def examples(hundredths: bool) -> str:
    return figure(44.52) if hundredths else tr("5:32, 5'32 or 332")


def _whole_seconds(text: str, found: re.Match[str], hundredths: bool) -> int:
    hours, minutes, seconds = (int(part or 0) for part in found.group(1, 2, 3))
    if hours and not seconds:
        problem = tr(
            "{text} may be a spreadsheet's way of showing {time}",
            text=quoted(text),
            time=f"{hours}:{minutes:02}",
        )
        raise BadInput(problem, tr("Format the column as text, or write the seconds"))
    if seconds >= 60 or len(found[3] or "00") < 2 or (hours and minutes >= 60):
        raise BadInput(
            tr("{text} is not minutes and seconds", text=quoted(text)),
            tr("Write such as 5:03 or 5:30"),
        )
    if hundredths and minutes >= 10 and not found[4]:
        problem = tr(
            "{text} could be minutes and seconds, or seconds and hundredths", text=quoted(text)
        )
        raise BadInput(problem, tr("Write such as 44.52"))
    return (hours * 60 + minutes) * 60 + seconds


def checked_seconds(seconds: float, hundredths: bool) -> float:
    if not 0 < seconds <= MOST_SECONDS:
        raise BadInput(
            tr("{seconds} seconds is not possible", seconds=seconds),
            tr("Give a time of under a day"),
        )
    if abs(round(seconds, 2 * hundredths) - seconds) > 1e-6:
        cure = tr("Give hundredths") if hundredths else tr("Give whole seconds")
        raise BadInput(tr("{seconds} is finer than this game's clock", seconds=seconds), cure)
    return round(seconds, 2)


def read_stages(cells: Sequence[tuple[str, str]], hundredths: bool) -> tuple[float, ...]:
    """Read a place and a text for each stage. After a retirement the rest must be empty."""
    times: list[float] = []
    retired = False
    for place, text in cells:
        with at(place):
            blank = text.strip() in _BLANK
            if blank and not retired:
                raise BadInput(
                    tr("this time is missing"), tr("Give it, or write ret for a retirement")
                )
            if blank or (seconds := read_time(text, hundredths)) is None:
                retired = True
            elif retired:
                cure = tr("Give the stage that they went out on a time, with its penalty")
                raise BadInput(tr("this time follows a retirement"), cure)
            else:
                times.append(seconds)
    return tuple(times)


def read_sheet(
    text: str, members: Sequence[Member], stages: int, hundredths: bool
) -> Reading[Timed]:
    """Read a row for each driver: a name, a time for each stage, and perhaps their total."""
    reading: Reading[Timed] = Reading()
    known = {key: member for member in members for key in look_alike_keys(member.name)}
    rows = list(rows_of(text, lambda line: _split(line, known)))
    headed = [row[0].row for row in rows if _heads(row, known)]
    headings: dict[int, str] = {}
    seen: dict[str, Cell] = {}
    for row in rows:
        if _heads(row, known):
            headings = {cell.column: heading(cell) for cell in row}
            if not any(_member(cell.text, known) for cell in row):
                continue
        name, rest = _parts(row, headings, known, stages)
        member = _member(name.text, known)
        timed = any(_like_a_time(cell.text) for cell in rest) and not _title(rest)
        aside = (headed and row[0].row <= headed[0]) or _heads(row, known)
        if member:
            timed = any(cell.text not in _BLANK for cell in rest)
        if not timed or (not member and (aside or heading(name) in _TOTAL_HEADINGS)):
            reading.pass_over(row)
            continue
        try:
            if member is None:
                problem = tr("{text} is not a member of this club", text=quoted(name.text))
                raise BadInput(problem, nearest(name.text, (m.name for m in members)), name.place)
            if (earlier := seen.setdefault(member.id, name)) != name:
                problem = tr("{name} is also in {cell}", name=member.name, cell=earlier.place)
                raise BadInput(problem, tr("Keep one of the two rows"), name.place)
            reading.rows.append(Timed(member, _times(rest, headings, stages, hundredths)))
        except BadInput as fault:
            reading.faults.append(fault)
    return reading


def _heads(row: Sequence[Cell], known: Mapping[str, Member]) -> bool:
    return any(heading(cell) in _NAME_HEADINGS and not _member(cell.text, known) for cell in row)


def _parts(
    row: Sequence[Cell], headings: Mapping[int, str], known: Mapping[str, Member], stages: int
) -> tuple[Cell, list[Cell]]:
    """Return a row's name and its times. With no headings, what is before the name is a place."""
    cells = [c for c in row if not _OTHER_HEADINGS.fullmatch(headings.get(c.column, "?"))] or row
    names = [cell for cell in cells if headings.get(cell.column) in _NAME_HEADINGS]
    names += (cell for cell in cells if _member(cell.text, known))
    names += (cell for cell in cells if re.search(r"[^\W\d]", cell.text))
    name = (names or cells)[0]
    rest = [cell for cell in cells if cell.column > name.column or headings.get(cell.column)]
    rest = [cell for cell in rest if cell != name]
    # A remark may follow the times.
    return name, rest[:stages] + [cell for cell in rest[stages:] if _like_a_time(cell.text)]


def _times(
    cells: Sequence[Cell], headings: Mapping[int, str], stages: int, hundredths: bool
) -> tuple[float, ...]:
    totals = [cell for cell in cells if headings.get(cell.column) in _TOTAL_HEADINGS]
    given = [cell for cell in cells if cell not in totals]
    if len(given) > stages + (not totals):
        problem = tr_n(
            "there are more times than the round's {n} stage",
            "there are more times than the round's {n} stages",
            stages,
        )
        raise BadInput(problem, tr("Head the other columns, or leave them out"), given[-1].place)
    if columns := _stage_columns(headings, stages):
        found = {cell.column: cell for cell in given}
        ordered = [found.pop(column, Cell(cells[0].row, column, "")) for column in columns]
        given = [*ordered, *found.values()]
    given += (Cell(cells[-1].row, cells[-1].column + n, "") for n in range(1, stages + 1))
    times = read_stages([(cell.place, cell.text) for cell in given[:stages]], hundredths)
    total = (totals or given[stages:])[0]
    if len(times) == stages and total.text not in _BLANK:
        with at(total.place):
            if read_time(total.text, hundredths) != round(sum(times), 2):
                problem = tr(
                    "the total is {total}, but the stages make {sum}",
                    total=total.text,
                    sum=clock(sum(times)),
                )
                raise BadInput(problem, tr("Correct one of them, and add any penalty afterwards"))
    return times


def _stage_columns(headings: Mapping[int, str], stages: int) -> list[int]:
    """Return the stages' columns in order, if headings such as SS1 and SS2 number them all."""
    numbers = ((re.fullmatch(r"\D*(\d\d?)", text), column) for column, text in headings.items())
    numbered = sorted((int(found[1]), column) for found, column in numbers if found)
    whole = [number for number, _ in numbered] == list(range(1, stages + 1))
    columns = [column for _, column in numbered]
    return columns if whole and columns != sorted(columns) else []


def _member(name: str, known: Mapping[str, Member]) -> Member | None:
    keys = look_alike_keys(name.removeprefix("'").strip("*:")) if len(name) < 200 else ()
    return next((known[key] for key in keys if key in known), None)


def _like_a_time(text: str) -> bool:
    return text[:1].isdigit() or text.casefold().rstrip(".") in _OUT


def _title(cells: Sequence[Cell]) -> bool:
    """Return whether what follows some words is only a year or a round's number."""
    return len(cells) == 1 and bool(re.fullmatch(r"\d{1,2}|20\d\d", cells[0].text))


def _split(line: str, known: Mapping[str, Member]) -> list[str]:
    """A name may end in a number, so the longest known one is taken before any time."""
    line = _UNITS.sub(lambda time: "".join(time[0].split()), line)
    words = re.sub(r"^\s*\d+[.)]\s+", "", line).split()[:100]
    if words and words[0].casefold() in _NAME_HEADINGS and not any(map(_like_a_time, words)):
        return [" ".join(words)]
    ends = range(min(len(words), 8), 0, -1)
    end = next((end for end in ends if _member(" ".join(words[:end]), known)), None)
    if end is None:
        end = len(words)
        while end > 1 and _like_a_time(words[end - 1]):
            end -= 1
    return [" ".join(words[:end]), *(word for word in words[end:] if word not in _BLANK)]
