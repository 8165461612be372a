"""Each member reads a club in their own language, and what is stored is in none."""

import re

import pytest
from icalendar import Calendar

from pacenote.hosting.announcements import reworded
from tests.languages import french
from tests.league import a_stage_done, ok, refusal

FRENCH = {"accept-language": "fr"}


def read(person, path, **settings):
    return ok(person.get(path, **settings)).text.replace("\u00a0", " ")


def test_what_a_french_organiser_does_is_read_in_each_members_language(league):
    ann, bo, cy, _ = league.people
    ann.headers.update(FRENCH)
    round_id = league.round("larch-hollow", options={"runs": 2})
    path = f"/rounds/{round_id}"
    ok(ann.form(f"{path}/organise/times", times="Bo;44,52;45,1\nCy;44,9;ab"))
    ok(league.put(round_id, bo, 44.5, 45.1))
    ok(league.correct(round_id, bo, "seconds", "1,5"))
    league.close(round_id)
    ok(cy.post("/driver/delete"))
    for person, wanted in {
        bo: ("it was 0:44.52, 0:45.10", "Retired on Run 2", "Former driver", "1:31.10"),
        ann: ("auparavant : 0:44,52 ; 0:45,10", "Abandon dans Descente 2", "Ex-pilote", "1:31,10"),
    }.items():
        for shown in path, f"{path}/results.md", f"{path}/results.bbcode":
            text = read(person, shown)
            assert [each for each in wanted if each not in text] == [], shown
    assert "2 mars 2026" in read(ann, path)
    assert "Ann closed Larch Hollow early." in read(bo, f"/clubs/{league.club}")
    assert "Ann a clôturé la manche Larch Hollow" in read(ann, f"/clubs/{league.club}")
    season = f"/seasons/{league.season}"
    for same in f"{path}/results.csv", f"{season}/results.csv", f"/api{path}", f"/api{season}":
        assert read(ann, same) == read(bo, same)


def test_a_rounds_table_speaks_each_viewers_language(league):
    ann, bo, *_ = league.people
    round_id = league.round()
    frame = f"/tables/{league.drive(bo, round_id, until=a_stage_done)}/page/frame"
    assert "<strong>1st</strong> of 1" in read(bo, frame)
    assert "<strong>1er</strong> sur 1" in read(bo, frame, headers=FRENCH)
    ok(ann.post(f"/clubs/{league.club}/members/{league.member(bo)}/remove", headers=FRENCH))
    (told,) = league.table(frame.split("/")[2]).remarks
    with french():
        assert (told.text, reworded(told.text, ["Bo"])) == (
            "Bo has withdrawn.",
            "Bo a déclaré forfait.",
        )


def test_the_calendar_feed_keeps_the_language_of_the_page_that_gave_it(league):
    """A calendar's program sends no language of its own."""
    league.round(name="Monte")
    page = read(league.ann, f"/clubs/{league.club}", headers=FRENCH)
    feed = read(league.browser(), re.search(r"/clubs/\w+/calendar/[^\"]+", page)[0])
    (alarm,) = Calendar.from_ical(feed).walk("VALARM")
    assert alarm["description"] == "Monte : clôture dans un jour"


@pytest.mark.parametrize(
    ("fields", "place"),
    [
        ({"points": "25 ; 12,5"}, "Points, à partir de la première place"),
        ({"points": "3 2 1", "best_of": "cinq"}, "Meilleurs résultats retenus"),
    ],
)
def test_a_fault_in_a_form_is_named_by_its_label(league, fields, place):
    league.ann.headers.update(FRENCH)
    answer = league.ann.form(f"/clubs/{league.club}/seasons", season="Hiver", **fields)
    assert refusal(answer).startswith(place)
