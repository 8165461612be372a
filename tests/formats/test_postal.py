"""A game master's file in a released format can still be carried on with. Never rewrite it."""

from pathlib import Path

from pacenote.files.records import load_record
from pacenote.games.bobsleigh.desk.adjudication import adjudicate
from pacenote.games.bobsleigh.desk.competition import missing
from pacenote.games.bobsleigh.desk.papers import read_papers
from pacenote.games.bobsleigh.desk.report import Report


def test_an_unfinished_format_1_competition_races_on_with_its_sealed_orders():
    match = load_record(Path(__file__).with_name("postal-1.json"))
    assert (missing(match), match.state.deadline) == (["Bo", "Dev"], "8 May")
    assert Report(match).corrections == [(1, 3, 1)]
    adjudicate(match, lines="4,6,4,3+4,6,6,1,2", run=3)
    totals = [bob["total_seconds"] for bob in Report(match).results()]
    assert totals == [134.68, None, 134.39, 135.54, 135.38]


def test_a_format_1_competition_keeps_its_corrected_lines_and_its_resignations():
    match = load_record(Path(__file__).with_name("postal-corrected-1.json"))
    assert match.state.lines[0][3] == (1, 2)
    totals = [bob["total_seconds"] for bob in Report(match).results()]
    assert totals == [179.27, 179.42, 179.39, 179.39, 179.21, None, 180.17, None, None]


def test_a_format_2_competition_keeps_its_papers_its_renaming_and_its_withdrawn_bob():
    match = load_record(Path(__file__).with_name("postal-papers-2.json"))
    papers = read_papers(match.papers)
    assert papers.addresses == {"ann@example.org": "Ann Price"}
    assert [query.player for query in papers.waiting] == ["Bo"]
    assert [note.text for note in papers.notes_for(2)] == ["If Bo is out, take it steady."]
    adjudicate(match, lines="3,3,2,3+3,4,2,4,5", shown=papers.issued)
    assert [bob["player"] for bob in Report(match).results()] == ["Ann Price", "Bo"]
    assert missing(match) == ["Bo"]
