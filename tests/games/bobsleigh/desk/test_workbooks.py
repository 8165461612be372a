"""A small workbook that stands for a huge one is refused before it is built."""

import io
from email.message import EmailMessage
from zipfile import ZIP_DEFLATED, ZipFile

import pytest

from pacenote.games.bobsleigh.desk import workbooks
from tests.games.bobsleigh.desk.desks import (
    CORNERS,
    PLAIN,
    SHORT,
    TAKES,
    competition,
    faults,
    read,
    understood,
    workbook,
)

HEADS = ["player", "bob", "push", *CORNERS]
ANN = ["Ann", "1", "2", *TAKES]
LONG = "x" * 32_000
RELATIONS = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"


def packed(*tabs, strings=(), claimed=0, shown=None, targets=None, prologue=""):
    """Each tab is the XML of its rows. `shown` and `targets` say which part each tab names."""
    numbers = range(len(tabs))
    sheets = "".join(
        f'<sheet name="Tab {n}" sheetId="{n + 1}" r:id="rId{relation}"/>'
        for n, relation in enumerate(shown or numbers)
    )
    relations = "".join(
        f'<Relationship Id="rId{n}" Type="{RELATIONS}/worksheet" Target="{target}"/>'
        for n, target in enumerate(targets or (f"worksheets/sheet{n}.xml" for n in numbers))
    )
    items = "".join(f"<si><t>{text}</t></si>" for text in strings)
    office = f'<Relationship Id="r" Type="{RELATIONS}/officeDocument" Target="xl/workbook.xml"/>'
    parts = {
        "_rels/.rels": f"<Relationships>{office}</Relationships>",
        "xl/workbook.xml": f'<workbook xmlns:r="{RELATIONS}"><sheets>{sheets}</sheets></workbook>',
        "xl/_rels/workbook.xml.rels": f"<Relationships>{relations}</Relationships>",
    }
    for n, rows in enumerate(tabs):
        parts[f"xl/worksheets/sheet{n}.xml"] = (
            f"{prologue}<worksheet><sheetData>{rows}</sheetData></worksheet>"
        )
    parts["xl/sharedStrings.xml"] = f'<sst uniqueCount="{claimed or len(strings)}">{items}</sst>'
    with ZipFile(file := io.BytesIO(), "w", ZIP_DEFLATED) as archive:
        for name, xml in parts.items():
            archive.writestr(name, xml)
    return file.getvalue()


def row(*indexes):
    return "<row>" + "".join(f'<c t="s"><v>{index}</v></c>' for index in indexes) + "</row>"


def lone(place):
    return f'<row><c r="{place}"><v>1</v></c></row>'


VAST = {
    "one string in many cells": (lambda: packed(row(*[0] * 100) * 100, strings=[LONG]), "charac"),
    "one string in many tabs": (lambda: packed(*[row(0) * 9] * 9, strings=[LONG]), "characters"),
    "an unclear string": (lambda: packed(row("&#49;") * 99, strings=[LONG, ""]), "characters"),
    "cells' own text": (
        lambda: packed(f'<row><c t="inlineStr"><is><t>{LONG}</t></is></c></row>' * 99),
        "characters",
    ),
    "cells in many tabs": (lambda: packed(*[lone("Z9000")] * 2), "250,000 cells"),
    "cells placed by their row": (
        lambda: packed(
            f'<row>{"<c/>" * 99}<c><v>1</v></c></row><row r="9999"><c><v>1</v></c></row>'
        ),
        "250,000 cells",
    ),
    "tabs": (lambda: packed(*[""] * 1001), "1,000 tabs"),
    "tags": (lambda: packed("<a/>" * 1_000_000), "XML tags"),
    "bytes": (lambda: packed(" " * 21 * 2**20), "once unpacked"),
    "one relation twice": (lambda: packed(lone("A1"), shown=[0, 0]), "damaged"),
    "one part twice": (
        lambda: packed("", "", targets=["worksheets/sheet0.xml", "/xl/worksheets/Sheet0.xml"]),
        "damaged",
    ),
    "a false count of strings": (lambda: packed("", claimed=10**12), "damaged"),
    "entities": (lambda: packed("", prologue='<!DOCTYPE a [<!ENTITY b "c">]>'), "damaged"),
}


@pytest.mark.parametrize("case", VAST)
def test_it_is_refused_unbuilt(case, monkeypatch):
    make, words = VAST[case]
    built = []

    class Calamine:
        from_filelike = built.append

    monkeypatch.setattr(workbooks, "CalamineWorkbook", Calamine)
    (fault,) = faults(make(), "a.xlsx")
    assert words in fault
    assert "Save the orders alone" in fault
    assert built == []


def test_a_long_note_and_formatting_far_below_cost_only_what_they_are():
    strings = [LONG, *HEADS, *ANN]
    orders = row(0) + row(*range(1, 12)) + row(*range(12, 23))
    formatted = '<row r="1048576"><c r="XFD1048576" s="0"/></row>'
    assert understood(packed(orders + formatted, strings=strings), "a.xlsx") == {"Ann": SHORT}


def test_the_workbooks_of_one_email_share_the_limits():
    book = packed('<row><c r="Z6000" t="s"><v>0</v></c></row>', strings=["Good luck"])
    assert [letter.faults for letter in read(competition(), book, "a.xlsx")] == [[]]
    message = EmailMessage()
    message["From"] = "ann@example.org"
    for name in ("a.xlsx", "b.xlsx"):
        message.add_attachment(book, "application", "octet-stream", filename=name)
    (fault,) = faults(message.as_bytes(), "mail.eml")
    assert "'b.xlsx'" in fault
    assert "250,000 cells" in fault


def test_the_largest_field_fits():
    rows = [[f"Player {n}", str(bob), "", *PLAIN.split()] for n in range(500) for bob in (1, 2, 3)]
    assert len(understood(workbook([HEADS, *rows]), "a.xlsx", competition(players=()))) == 1500
