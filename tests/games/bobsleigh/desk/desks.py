"""Competitions, orders and files for the desk's tests."""

import io
from pathlib import Path

import pytest
from openpyxl import Workbook

from pacenote.files.courses import load_course
from pacenote.games.bobsleigh.desk.adjudication import take_orders
from pacenote.games.bobsleigh.desk.competition import open_competition
from pacenote.games.bobsleigh.desk.letters import Refused
from pacenote.games.bobsleigh.desk.mail import open_post
from pacenote.games.bobsleigh.notation import write_orders
from pacenote.games.bobsleigh.options import Options
from pacenote.games.bobsleigh.orders import bob_label

CASES = Path(__file__).parents[3] / "cases"
EISKANAL = CASES / "eiskanal.toml"
CORNERS = ("Gate", "Wall", "Dip", "Labyrinth", "Horseshoe", "Whip", "Bridge", "Finish Bend")
SHORT = "P2 3S 25T 2S 25S 5T 34S 3S 3T"
TAKES = ("3 safe", "2 5 tight", "2 safe", "2 5 safe", "5 tight", "3 4 safe", "3 safe", "3 tight")
LONG = " | ".join(["push 2", *TAKES])
PLAIN = "3S 3S 3S 3S 3S 3S 3S 3S"
LINES = "3,3,2,3+3,4,2,4,5"
_COURSE = load_course(EISKANAL)


def competition(players=("Ann", "Bo", "Zoë"), course=_COURSE, **settings):
    return open_competition(course, Options(**settings), players, seed=1)


def read(match, data, name="mail.txt"):
    data = data.encode() if isinstance(data, str) else data
    return open_post(name, data)


def stored(match):
    return {
        bob_label(name, number): write_orders(orders)
        for name, sheet in zip(match.names, match.state.sealed, strict=True)
        for number, orders in (sheet.bobs if sheet else ())
    }


def understood(data, name="mail.txt", match=None):
    match = match or competition()
    take_orders(match, [read(match, data, name)])
    return stored(match)


def receipt(data, name="mail.txt"):
    match = competition()
    return "\n".join(each.text for each in take_orders(match, [read(match, data, name)]).receipts)


def faults(data, name="mail.txt", match=None):
    match = match or competition()
    steps = len(match.steps)
    with pytest.raises(Refused) as refused:
        take_orders(match, [read(match, data, name)])
    assert len(match.steps) == steps
    return [str(fault) for fault in refused.value.faults]


def workbook(*tabs):
    book = Workbook()
    book.remove(book.active)
    for rows in tabs:
        tab = book.create_sheet()
        for row in rows:
            tab.append(row)
    book.save(file := io.BytesIO())
    return file.getvalue()
