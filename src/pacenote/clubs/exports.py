"""Classifications and standings as CSV, Markdown and BBCode."""

import csv
import io
import re
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from pacenote.clubs.classification import on_stage, without_luck
from pacenote.clubs.results import RoundSheet, SeasonSheet
from pacenote.clubs.wording import correction_words, mark, outcome, remarks, stage_names
from pacenote.core.language import ENGLISH, speaking, tr, tr_as
from pacenote.core.names import spreadsheet_cell
from pacenote.kit.times import clock

Value = str | int | float | None
"""A float is a time in seconds."""


class Tabulation(NamedTuple):
    title: str
    headings: Sequence[str]
    rows: Sequence[Sequence[Value]]


def round_tabulations(sheet: RoundSheet) -> Iterator[Tabulation]:
    lines, stages = sheet.lines, stage_names(sheet.round)
    best = next((line.seconds for line in lines if line.place), None)
    rows = []
    for line in lines:
        times = [time.seconds for time in line.times[: len(stages)] if line.status != "claimed"]
        gap = None if line.seconds is None or best is None else round(line.seconds - best, 2)
        notes = ", ".join([outcome(line)] * (not line.place) + remarks(line))
        who = line.place, line.member.label, line.drive.team
        padded = *map(float, times), *[None] * (len(stages) - len(times))
        totals = _time(line.seconds), _time(gap or None)
        rows.append((*who, *padded, *totals, line.points if line.place else None, notes))
    headings = (
        tr_as("classification", "Place"),
        tr("Driver"),
        tr("Team"),
        *stages,
        tr("Time"),
        tr("Gap"),
        tr("Points"),
        tr_as("classification", "Notes"),
    )
    name = sheet.round.name
    yield Tabulation(
        name if sheet.closed else tr("{round} (provisional)", round=name), headings, rows
    )
    winners = [
        (name, line.member.label, float(line.times[number].seconds))
        for number, name in enumerate(stages)
        for place, line in on_stage(lines, number)
        if place == 1
    ]
    yield Tabulation(tr("Stage wins"), (tr("Stage"), tr("Driver"), tr("Time")), winners)
    reviewed = [
        (place, line.member.label, float(time), _time(line.drive.lost), _time(line.drive.luck))
        for place, time, line in without_luck(lines)
    ]
    yield Tabulation(
        tr("With luck removed"),
        (tr_as("classification", "Place"), tr("Driver"), tr("Time"), tr("Decisions"), tr("Dice")),
        reviewed,
    )
    changes = [
        (sheet.members[each.member_id].label, correction_words(each), each.reason)
        for each in sheet.corrections
    ]
    yield Tabulation(
        tr("Organisers' decisions"), (tr("Driver"), tr("Decision"), tr("Reason")), changes
    )


def _time(seconds: float | None) -> float | None:
    return None if seconds is None else float(round(seconds, 2))


def season_tabulations(sheet: SeasonSheet) -> Iterator[Tabulation]:
    names = [each.name for each in sheet.counted]
    rows = []
    for tally in sheet.drivers:
        cells = [
            f"({mark(tally, each)})" if each.id in tally.dropped else mark(tally, each)
            for each in sheet.counted
        ]
        rows.append((tally.place, tally.who.label, *cells, -tally.points_off or None, tally.points))
    yield Tabulation(
        sheet.season.name,
        (tr_as("classification", "Place"), tr("Driver"), *names, tr("Penalty"), tr("Points")),
        rows,
    )
    teams = [
        (tally.place, tally.who, *(tally.by_round.get(r.id) for r in sheet.counted), tally.points)
        for tally in sheet.teams
    ]
    yield Tabulation(
        tr("Teams"), (tr_as("classification", "Place"), tr("Team"), *names, tr("Points")), teams
    )


def as_csv(tabulations: Iterator[Tabulation]) -> str:
    """It holds the first tabulation alone, with times in seconds, and the mark that Excel needs."""
    with speaking(ENGLISH):  # A sheet's formulas must work whoever downloads it.
        first, text = next(tabulations), io.StringIO()
    for row in first.headings, *first.rows:
        csv.writer(text).writerow(map(_in_a_sheet, row))
    return f"\ufeff{text.getvalue()}"


def _in_a_sheet(value: Value) -> Value:
    if isinstance(value, float) and value.is_integer():
        return int(value)
    return spreadsheet_cell(value) if isinstance(value, str) else value


def _texts(tabulation: Tabulation, escape: Callable[[str], str]) -> list[list[str]]:
    """Return the headings and the rows, less any column that is empty."""
    columns = list(zip(*tabulation.rows, strict=True))
    kept = [n for n, column in enumerate(columns) if set(column) - {None, ""}]
    fine = [any(isinstance(each, float) and each % 1 for each in column) for column in columns]
    rows = tabulation.headings, *tabulation.rows
    return [[escape(_text(row[n], fine[n])) for n in kept] for row in rows]


def _text(value: Value, hundredths: bool) -> str:
    if value is None:
        return ""
    return clock(value, hundredths) if isinstance(value, float) else str(value)


def _markdown(text: str) -> str:
    return re.sub(r"[\\`*_\[\]<>|~&!#@]", r"\\\g<0>", text)


def as_markdown(tabulations: Iterator[Tabulation]) -> str:
    parts = []
    for tabulation in (each for each in tabulations if each.rows):
        headings, *rows = _texts(tabulation, _markdown)
        lines = (f"| {' | '.join(row)} |\n" for row in (headings, ["---"] * len(headings), *rows))
        parts.append(f"## {_markdown(tabulation.title)}\n\n{''.join(lines)}")
    return "\n".join(parts)


def _bbcode(text: str) -> str:
    """BBCode has no escape, so a bracket becomes its wide look-alike."""
    return text.translate({ord(mark): ord(mark) + 0xFEE0 for mark in "[]<>"})


def as_bbcode(tabulations: Iterator[Tabulation]) -> str:
    """Its tables are fixed-width text, since many forums have no tag for a table."""
    parts = []
    for tabulation in (each for each in tabulations if each.rows):
        rows = _texts(tabulation, _bbcode)
        widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
        lines = "".join("  ".join(map(str.ljust, row, widths)).rstrip() + "\n" for row in rows)
        parts.append(f"[b]{_bbcode(tabulation.title)}[/b]\n[code]\n{lines}[/code]\n")
    return "\n".join(parts)


FORMATS = {
    "csv": (as_csv, "text/csv"),
    "md": (as_markdown, "text/plain"),
    "bbcode": (as_bbcode, "text/plain"),
}
