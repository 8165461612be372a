from datetime import date

import pytest
from openpyxl import Workbook

from tests.games.bobsleigh.desk.desks import (
    CORNERS,
    PLAIN,
    SHORT,
    TAKES,
    faults,
    receipt,
    understood,
    workbook,
)

HEADS = ["player", "bob", "push", *CORNERS]
ANN = ["Ann", "1", "2", *TAKES]
BO = ["Bo", "2", "", *PLAIN.split()]
BOTH = {"Ann": SHORT, "Bo/2": PLAIN}


def saved(*rows, between=","):
    return "\r\n".join(between.join(row) for row in rows)


@pytest.mark.parametrize("between", [",", ";", "\t", ", ", " | "])
def test_delimiters_titles_and_empty_rows(between):
    rows = (["Run 1 orders, 2026"], [], HEADS, [""] * 11, ANN, [], BO, ["Zoë", "1"], ["2 rows"])
    assert understood(saved(*rows, between=between), "a.csv") == BOTH


@pytest.mark.parametrize(
    "heading", ["{n}", "Corner {n}", "c{n}", "corner_{n}", "{n}. {name}", "{x}"]
)
def test_corners_are_headed_by_number_or_name(heading):
    heads = [heading.format(n=n, name=c, x="abcdefghi"[n]) for n, c in enumerate(CORNERS, 1)]
    assert understood(saved([" Player", "BOB", "Push ", *heads], ANN, BO)) == BOTH


def test_columns_come_in_any_order_and_others_are_named_in_the_receipt():
    text = saved([*HEADS[::-1], "notes"], [*ANN[::-1], "late again"], BO[::-1])
    assert understood(text) == BOTH
    assert "> notes: late again" in receipt(text)


def test_cells_that_a_spreadsheet_made_numbers():
    row = ["Ann", 1.0, 2, 3, "2,5 tight", 2.0, 2.5, "5T", 34, "3.0", "tight 3"]
    assert understood(workbook([["Orders"], [], HEADS, row]), "a.xlsx") == {"Ann": SHORT}
    assert understood(saved(HEADS, map(str, row), between=";")) == {"Ann": SHORT}


@pytest.mark.parametrize(
    ("cell", "words"),
    [
        (date(2026, 5, 2), "turned into a date"),
        ("02-May", "turned into a date"),
        (46144, "turned into a date"),
        (None, "'Wall', is empty"),
        ("2-5", "two things"),
        ("2S 5T", "comes after"),
        (2.7, "names 7"),
    ],
)
def test_a_cell_that_cannot_be_read_is_refused_with_its_row(cell, words):
    *_, fault = faults(workbook([[], HEADS, [*ANN[:4], cell, *ANN[5:]]]), "a.xlsx")
    assert fault.startswith("a.xlsx, row 3 (Ann)")
    assert words in fault


@pytest.mark.parametrize(
    ("rows", "words"),
    [
        ((HEADS[:-1], ANN), "line 1: there is no column for 'Finish Bend'"),
        (([*HEADS, "Wall"], ANN), "two columns"),
        ((["player", "bob", "psuh", *CORNERS], ANN), "'psuh: 2' may change"),
        ((HEADS, [*ANN[:4], "2,5 tight", *ANN[5:]]), "line 2: '3 tight' may change"),
        ((HEADS, ANN, ["", *BO[1:]]), "line 3: "),
        ((BO, HEADS, ANN), "line 1 (Bo): "),
        ((HEADS, ["Ann", "1", "fast", *TAKES]), "not a push"),
        ((HEADS, ["Ann/2", "3", *BO[2:]]), "the bob is given as '3'"),
        ((HEADS, [*ANN[:-1], "#NAME?"]), "turned into an error"),
        ((ANN,), "line 1"),
    ],
)
def test_a_sheet_that_is_out_of_shape_is_refused(rows, words):
    assert any(words in fault for fault in faults(saved(*rows), "a.csv"))


def test_tabs_are_all_read_but_may_not_disagree():
    assert understood(workbook([["Read me"]], [HEADS, ANN], [HEADS, BO])) == BOTH
    (fault,) = faults(workbook([HEADS, ANN], [HEADS, ["Ann", 1, *BO[2:]]]))
    assert "either may be the later" in fault


def test_a_damaged_or_vast_workbook_is_refused(tmp_path):
    assert "damaged" in faults(workbook([HEADS, ANN])[:900])[0]
    book = Workbook()
    book.active["A1"] = book.active["XFD1048576"] = "x"
    book.save(tmp_path / "vast.xlsx")
    assert "far from the rest" in faults((tmp_path / "vast.xlsx").read_bytes())[0]


def test_a_push_is_never_passed_over_for_its_heading():
    assert understood(saved(["player", "bob", "push (hundredths)", *CORNERS], ANN, BO)) == BOTH
    assert "'start: 2' may change" in faults(saved(["player", "bob", "start", *CORNERS], ANN))[0]
    assert "'permanent: yes' may change" in faults(saved([*HEADS, "permanent"], [*ANN, "yes"]))[0]
    assert understood(saved([*HEADS, "permanent"], [*ANN, "no"], BO)) == BOTH


def test_a_title_that_looks_like_headings():
    assert understood(saved(["Name", "Silver Horn Cup", "Run", "1"], HEADS, ANN, BO)) == BOTH
    assert "no column" in faults(saved(HEADS[:-1], ANN, HEADS, BO))[0]
