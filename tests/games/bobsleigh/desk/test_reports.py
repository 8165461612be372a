import csv
import io
import re
from html import escape

import pytest
from markdown_it import MarkdownIt
from rich.cells import cell_len

from pacenote.games.bobsleigh.desk.adjudication import adjudicate, take_orders
from pacenote.games.bobsleigh.desk.formats import FORMATS
from pacenote.games.bobsleigh.desk.report import Report
from tests.games.bobsleigh.desk.desks import CASES, LINES, PLAIN, competition, read

NAMES = ["李雷" * 30, "W" * 60, "=1+1", "<b>x</b> & *y* | [z](u) `q` \\", "Zoë"]


def written(match, form):
    return FORMATS[form].write(Report(match))


def raced(names=NAMES, **settings):
    match = competition(names, **settings)
    orders = f"{names[0]}: 3S 3S 6T 1T 3S 3S 3S 3S\n{names[-1]}: P1! {PLAIN}"
    adjudicate(match, [read(match, orders)], lines=LINES, deadline="8 May")
    return match


def test_the_text_has_all_that_a_zine_prints():
    match = competition(())
    orders = (CASES / "postal" / "run1.txt").read_bytes()
    adjudicate(match, [read(match, orders)], lines="3,3,2,3+3,4,2,6,5", deadline="8 May")
    lines = [" ".join(line.split()) for line in written(match, "text").splitlines()]
    for line in (
        "4 Labyrinth combination 3+3",
        "2 Bo 44.94 44.94 +0.06",
        "Orders for run 2: 8 May.",
        "Bo 4.98 15 Labyrinth 3, Whip 2",
        "Orders: P2! 6T 6S 5S 3T 2S 2T 3S 4T",
        "Gate 6 tight 3 3 +3 5.01 carry 1",
        "Wall 6 safe 3 3+1 +3 5.01 carry 1",
    ):
        assert line in lines


@pytest.mark.parametrize("crash", ["out", "penalty"])
@pytest.mark.parametrize("pace", ["push", "momentum", "flat"])
def test_each_bobs_arithmetic_adds_up(pace, crash):
    tables = [s.rows for s in Report(raced(pace=pace, crash=crash)).sections() if s.minor]
    timed = [rows for rows in tables if rows[-1][0] == "Run"]
    assert len(timed) == len(NAMES) - (crash == "out")
    for rows in timed:
        *parts, total = (int(row[6].replace(".", "")) for row in rows)
        assert sum(parts) == total


def test_text_keeps_to_72_columns_and_wide_characters_line_up():
    assert max(map(cell_len, written(raced(), "text").splitlines())) <= 72
    text = written(raced(["Ann", "李雷", "Zoë"], crash="penalty"), "text")
    rows = re.findall(r"^ +\d  .*? \d\d\.\d\d", text.partition("Standings")[2], re.MULTILINE)
    assert len(rows) == 3
    assert len(set(map(cell_len, rows))) == 1


def test_names_stay_text():
    match = raced()
    rendered = MarkdownIt("commonmark").enable("table").render(written(match, "md"))
    for html in (rendered, written(match, "html")):
        assert "<b>" not in html
        assert all(f"<td>{escape(name)}</td>" in html for name in NAMES)
    rows = {row["player"]: row for row in csv.DictReader(io.StringIO(written(match, "csv")))}
    assert rows["'=1+1"]["nmr"] == "yes"
    assert (rows["Zoë"]["next_push"], rows["Zoë"]["1 Gate fixed"]) == ("4.99", "3")
    assert (rows[NAMES[0]]["seconds"], rows[NAMES[0]]["note"]) == ("", "crashed at Labyrinth")


@pytest.mark.parametrize("form", FORMATS)
def test_no_report_shows_the_sealed_orders(form):
    for match in (competition(["Zoë"]), raced()):
        before = written(match, form)
        take_orders(match, [read(match, f"Zoë: E7 {PLAIN}")])
        assert written(match, form) == before
