"""Times and calendars, as people type and paste them."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pacenote.clubs.pasted.calendar import read_calendar
from pacenote.clubs.pasted.times import read_sheet, read_time
from pacenote.core.errors import BadInput
from pacenote.store.clubs.rows import Member
from tests.by_post import instant, local
from tests.languages import french

NAMES = "Ann", "Bo Lee", "Zoë", "Car 54"
MEMBERS = [Member(name, "c", name, name, 0, "", 0) for name in NAMES]
NOW, PARIS = instant("2027-01-10 12:00"), "Europe/Paris"


@pytest.mark.parametrize(
    "text",
    ["5:32", "5'32", "5’32", "5'32\"", "5'32''", "332", "332 s", "332.0", "5m32s", "5 min 32",
     "5mn32", "05:32", "00:05:32", "0:05:32", " 5 : 32 "],
)  # fmt: skip
def test_a_time(text):
    assert read_time(text, hundredths=False) == 332


@pytest.mark.parametrize("text", ["44.52", "44,52", '44"52', "0:44.52", "44.52s", "44s52"])
def test_a_time_with_hundredths(text):
    assert read_time(text, hundredths=True) == 44.52


@pytest.mark.parametrize(
    ("text", "why"),
    [
        ("5.32", "could be minutes and seconds"),
        ("5,32", "could be minutes and seconds"),
        ("05:32:00", "a spreadsheet's way of showing 5:32"),
        ("5:3", "5:03 or 5:30"),
        ("5:75", "not minutes and seconds"),
        ("5:32.5", "whole seconds"),
        ("0", "not possible"),
        ("-5", "not a time"),
        ("1e9", "not a time"),
    ],
)
def test_a_doubtful_time_is_refused(text, why):
    with pytest.raises(BadInput, match=why):
        read_time(text, hundredths=False)


def times(text, hundredths=False):
    reading = read_sheet(text, MEMBERS, 2, hundredths)
    return {row.member.name: row.seconds for row in reading.rows}, list(map(str, reading.faults))


@pytest.mark.parametrize(
    "text",
    [
        "Ann\t5:32\t4:10\nBo Lee\t6:00\tret",
        "Ann,5:32,4:10\r\nBo Lee,6:00,DNF\r\n",
        "\ufeffAnn;5'32;250\nbo lee;360;ab.;;",
        '"Ann","5:32","4:10"\n"Bo Lee","6:00","ret"',
        "Ann 5:32 4:10\nBo  Lee 6:00 retired",
        "1. Ann: 5:32 - 4:10\n2. Bo Lee: 6:00 - ret",
        "Winter Cup 2027\n\nDriver\tSS1\tSS2\tTotal\nAnn\t5:32\t4:10\t9:42\nBo Lee\t6:00\tret\t",
        "Round 3,,\nDriver,1,2\nAnn,332,250\nBo Lee,360,ret\nZoë,,",
        "Pos\tName\tTeam\tSS1\tSS2\tGap\n1\tAnn\tRed\t5:32\t4:10\n\tBo Lee\tBlue\t6:00\tret\t1:00",
        "| Driver | SS1 | SS2 |\n|---|---|---|\n| Ann | 5:32 | 4:10 |\n| Bo Lee | 6:00 | ret |",
        "Exported,2027-01-03\nSS1,SS2,Driver\n332,250,Ann\n360,ret,Bo Lee\n692,250,Total",
        " Ann , 332 , 250 , checked\nBo Lee ,360,ret",
        "Driver SS1 SS2\nAnn 5:32 4:10 9:42\nBo\u00a0Lee 6:00 ret",
        "Clt;Pilote;Écurie;ES1;ES2;Cumul\n1;Ann;Rouge;5'32;4'10;9'42\n;Bo Lee;Bleu;6'00;Abandon;",
        "Pilote;ES2;ES1\nAnn;4:10;5:32\nBo Lee;ab;6:00",
        "Ann : 5 min 32 s 4 mn 10\nBo Lee\u00a0: 360 s ab",
    ],
)
def test_a_sheet_of_times(text):
    assert times(text) == ({"Ann": (332, 250), "Bo Lee": (360,)}, [])


def test_a_name_may_end_in_a_number_or_be_spelled_in_parts():
    assert times("Car 54 332 250\nZoe\u0308 100 200")[0] == {
        "Car 54": (332, 250),
        "Zoë": (100, 200),
    }


@pytest.mark.parametrize(
    "text",
    [
        "Ann 44,52 45,1",
        "Ann, 44,52, 45,1",
        "Ann 44,52 s 45,1 s",
        "Ann;44,52;45,10",
        'Ann,"44,52","45,1"',
    ],
)
def test_decimal_commas(text):
    assert times(text, hundredths=True) == ({"Ann": (44.52, 45.1)}, [])


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        ("Driver\tSS1\tSS2\nAnn\t5:32\t4.10", "cell C2: '4.10' could be minutes"),
        ("Anne\t5:32\t4:10", "cell A1: 'Anne' is not a member of this club. Write 'Ann'"),
        ("Ann\t5:32", "cell C1: this time is missing"),
        ("Ann\t\t4:10", "cell B1: this time is missing"),
        ("Ann\tret\t4:10", "cell C1: this time follows a retirement"),
        ("Ann\t5:32\t4:10\t9:40", "cell D1: the total is 9:40, but the stages make 9:42"),
        ("Ann\t1\t2\t3\t4", "cell E1: there are more times than the round's 2 stages"),
        ("Ann\t60\t70\nann\t60\t71", "cell A2: Ann is also in cell A1"),
        ("Ann\t#VALUE!\t#VALUE!", "cell B1: '#VALUE!' is not a time"),
    ],
)
def test_a_fault_names_its_cell(text, fault):
    (found,) = times(text)[1]
    assert found.startswith(fault)


def known(name):
    if name.casefold() not in ("first gear", "random"):
        raise BadInput(f"there is no course {name!r}", "Choose another")


def calendar(text):
    reading = read_calendar(text, PARIS, NOW, known)
    rows = [
        (row.name, row.course, row.opens and local(row.opens, PARIS), local(row.closes, PARIS))
        for row in reading.rows
    ]
    return rows, list(map(str, reading.faults))


@pytest.mark.parametrize(
    "text",
    [
        "Monte\tFirst Gear\t2027-03-01\t2027-03-28 20:00",
        "Monte,First Gear,1 March 2027,28 March 2027 8pm",
        "Winter Cup 2027\nRound;Course;Opens;Closes\nMonte;First Gear;01/03/2027;28/03/2027 20h00",
        "Closes\tName\tOpens\tCourse\n3/28/2027 8:00 PM\tMonte\t3/1/2027\tFirst Gear",
        "1\tMonte\tFirst Gear\tMon 1 Mar\tSun 28 Mar 20:00",
        "Monte, First Gear, March 1, 2027, March 28, 2027, 20:00",
        "Round,Course,Opens,Closes\nMonte, First Gear, March 1, 2027, March 28, 2027 20:00",
        "Opens;Closes;Time;Round;Course\n1 March;28 March;20:00;Monte;First Gear",
        "Monte\tFirst Gear\t1 March\t28 March 20.00",
        "Monte - First Gear - 1st March to 28th March 20:00",
        '"Monte","First Gear","March 1, 2027","March 28, 2027 20:00"',
        "Exported;2020-01-01\nName;Course;From;To\nMonte;First Gear;1.3.2027;28.3.2027 20:00",
        "Manche;Parcours;Ouverture;Clôture\nMonte;First Gear;1er mars;28 mars 20h",
        "Monte ; First Gear ; lundi 1er mars 2027 ; Dimanche 28 mars 2027 à 20 h 00",
        "Monte\tFirst Gear\tlun. 01/03/27\tdim. 28/03/27 20h00",
        "Monte : First Gear : du 1er au 28 mars à 20h",
        "Monte, First Gear, du lundi 1er mars au dimanche 28 mars, 20h",
        "Nom;Circuit;Date limite\nMonte;First Gear;1er–28 MARS 20 heures",
    ],
)
def test_a_calendar(text):
    assert calendar(text) == ([("Monte", "First Gear", "Mon 01 Mar 00:00", "Sun 28 Mar 20:00")], [])


@pytest.mark.parametrize(
    ("text", "closes"),
    [
        ("3 févr.", "2027-02-03 23:59"),
        ("3 fevrier 2028", "2028-02-03 23:59"),
        ("03-août", "2027-08-03 23:59"),
        ("mar. 2 mars", "2027-03-02 23:59"),
        ("mar. 15/06", "2027-06-15 23:59"),
        ("Mar 2 at 8pm", "2027-03-02 20:00"),
        ("le 14 juillet à midi", "2027-07-14 12:00"),
        ("jusqu’au 5 déc. 9h30", "2027-12-05 09:30"),
        ("Sept. 4", "2027-09-04 23:59"),
    ],
)
def test_a_date_in_words(text, closes):
    (row,) = read_calendar(f"Rallye du 8 mai\t{text}", PARIS, NOW, known).checked()
    assert (row.name, row.opens, row.closes) == ("Rallye du 8 mai", None, instant(closes, PARIS))


def test_in_french_the_day_comes_first_unless_another_date_says_otherwise():
    with french():
        assert calendar("03/05/2027")[0][0][3] == "Mon 03 May 23:59"
        assert calendar("03/05/2027\n03/28/2027")[0][0][3] == "Fri 05 Mar 23:59"


@pytest.mark.parametrize("dates", ["1 March\t14 March 2029", "1–14 March 2029"])
def test_an_opening_takes_its_year_from_the_close(dates):
    (row,) = read_calendar(f"Monte\t{dates}", PARIS, NOW, known).checked()
    assert row[2:] == (instant("2029-03-01 00:00", PARIS), instant("2029-03-14 23:59", PARIS))


def test_a_close_is_enough_and_the_year_turns():
    reading = read_calendar("Advent Rally\t20 Dec\nrandom\t9 Jan", PARIS, NOW, known)
    assert [row.closes for row in reading.rows] == [
        instant("2027-12-20 23:59", PARIS),
        instant("2028-01-09 23:59", PARIS),
    ]
    assert [row[:2] for row in reading.rows] == [("Advent Rally", ""), ("", "random")]


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        ("Monte\t03/05/2027", "cell B1: '03/05/2027' could have the day first or the month"),
        ("Monte\t2027-03-28 02:30", "cell B1: the clocks change"),
        ("Monte\t2027-10-31 02:30", "cell B1: the clocks change"),
        ("Monte\t2027-02-30", "cell B1: '2027-02-30' is not a date"),
        ("Monte\t2027-05-03 20:00 CST", "cell B1: '2027-05-03 20:00 CST' is not a date"),
        ("Monte\t2026-05-03", "cell B1: that has passed"),
        ("Monte\t2027-05-03\t2027-05-01", "cell C1: it closes before it opens"),
        ("Monte\tFirts Gear\t2027-05-03", "cell B1: there is no course"),
        ("Round\tCloses\nMonte\t46510", "cell B2: this round has no date"),
    ],
)
def test_a_calendars_fault_names_its_cell(text, fault):
    (found,) = calendar(text)[1]
    assert found.startswith(fault)


def test_too_much_is_refused():
    with pytest.raises(BadInput, match="1,200 rows"):
        times("Ann 1 2\n" * 1201)
    with pytest.raises(BadInput, match="row 1: it has over 2,000"):
        times("Ann," + "x" * 140_000)


PIECES = [
    "Ann",
    "ret",
    "5:32",
    "3 May",
    "2027",
    "1/2",
    "31",
    "\t",
    ",",
    ";",
    "|",
    "\n",
    " ",
    '"',
    "-",
]


@settings(max_examples=300, derandomize=True, deadline=None)
@given(st.lists(st.sampled_from(PIECES) | st.text(max_size=3), max_size=14).map("".join))
def test_any_text_is_read_or_has_faults_with_a_place_and_a_cure(text):
    for reading in read_sheet(text, MEMBERS, 2, False), read_calendar(text, PARIS, NOW, known):
        assert all(fault.place and fault.cure for fault in reading.faults)
