"""The shared pages in another language, and all that must stay English beneath them."""

import sqlite3
from contextlib import closing

import pytest
from fastapi.testclient import TestClient

from pacenote.core.errors import BadInput
from pacenote.core.language import speaking
from pacenote.files.courses import parse_course
from pacenote.files.records import parse_record
from pacenote.hosting import announcements as told
from pacenote.kit.terms import DAY, HOUR, Terms
from pacenote.web.app import create_app
from pacenote.web.rate_limits import Limits
from tests.distance import bearer
from tests.hosting.test_plans import solo
from tests.hosts import NO_HAZARDS, course_text, settle
from tests.languages import french, plain_words, pseudo, pseudo_for_french

FRENCH = {"accept-language": "fr-FR"}
NAMES = ["Ann", "Tom and Jerry"]


@pytest.fixture
def client(office, monkeypatch):
    with pseudo_for_french(monkeypatch):
        app = create_app(office.host, limits=Limits(tables_a_minute=2))
        yield TestClient(app, base_url="http://127.0.0.1:8000", headers=FRENCH)


def test_a_table_played_in_french_leaves_no_french_in_the_database_or_the_record(client, office):
    def post(path, **sent):
        assert client.post(f"{here}/{path}", **sent).is_success, path

    def version():
        return client.get(f"/api{here}").json()["version"]

    form = {"pace": "correspondence", "driver-1": "person", "driver-2": "club", "source": "file"}
    road = {"file": ("lane.toml", course_text("{ straight = 30, damage = [0, 0] }"))}
    table_id = client.post("/games/rallyman/tables", data=form, files=road).url.path.split("/")[2]
    here = f"/tables/{table_id}"
    post("say", json={"text": "Ready?"})
    post("claim", data={"name": "Ann", "entropy": "x"})
    terms = {"clock": "on", "turn-length": "1", "at": "20:00", "zone": "Europe/Paris"}
    post("terms", data=terms | {"holiday": "3", "grace": "0,5", "reminder": "2"})
    post("holiday", data={"seat": 0, "days": 2})
    for control in "resume", "pause", "resume":
        post(control)
    post("reissue", data={"whose": "0"})
    settle(office.host, table_id)
    office.wait(72)
    settle(office.host, table_id)
    post("stand-in", data={"seat": 0, "bot": "novice"})
    post("close")
    post("rematch")
    assert version() > 2

    read = client.get(f"{here}/page/chat").json()
    said = " ".join(f"{each['speaker']} {each['text']}" for each in read)
    assert plain_words(said, ["Ann", "Paris"]) == ["Ready"]
    shared = client.get(f"{here}/page/bulletin").json()["messages"]
    assert [each["number"] for each in shared] == [each["number"] for each in read]
    assert "Ann missed the deadline, so a cautious bot finishes the turn." in str(shared)

    with closing(sqlite3.connect(office.database)) as connection:
        stored = "\n".join(connection.iterdump())
    assert "Ann takes seat 1." in stored
    for kept in stored, client.get(f"{here}/record").text:
        assert kept.replace("’", "").isascii()
        assert "\\u0" not in kept


def test_why_a_plan_stopped_is_stored_in_english_and_read_in_french(client, office):
    seats = solo(office, **NO_HAZARDS)
    with french():
        assert "gear" in office.plan(seats, 0, "1", "2", "5").stopped
    frame = client.get(f"/tables/{seats.id}/page/frame", headers=bearer(seats.seats[0])).json()
    why = frame["actions"].partition("</strong>")[2].partition("</p>")[0]
    assert why.strip()
    assert plain_words(why) == []


@pytest.mark.parametrize("message", told.WITH_FIELDS)
@pytest.mark.parametrize(
    ("names", "time", "terms"),
    [
        (NAMES[1:], DAY, Terms(1)),
        (NAMES, DAY + 2 * HOUR, Terms(48, "20:00", "America/New_York", 12, 0.5, 14)),
        (NAMES * 6, 90 * 60, Terms(24, "08:30", "Etc/GMT+5", holiday_days=1)),
    ],
)
def test_a_stored_announcement_reads_as_if_it_had_been_made_in_french(message, names, time, terms):
    fields = {"name": NAMES[1], "seat": 2, "bot": "best", "names": names, "time": time}
    fields |= {"terms": terms, "absence": "a cautious bot finishes the turn"}
    with speaking(pseudo()):
        stored = told.announcement(message, **fields)
        read = told.reworded(stored, NAMES)
        assert read == told._worded(message, fields)
    assert stored.replace("’", "").isascii()
    assert plain_words(read, [*NAMES, "New York", "UTC"]) == []


def test_a_games_own_announcement_keeps_its_number():
    with french():
        read = told.reworded("The game master takes a copy of the private file before run 2.", [])
    assert read.endswith("descente 2.")


def test_a_line_that_is_no_known_announcement_is_shown_as_it_is():
    with french():
        for line in "Tea is served.", "The clock is set: by the sun.", "Lap 3 of 4.":
            assert told.reworded(line, NAMES) == line


@pytest.mark.parametrize(
    ("path", "form"),
    [
        ("/games/rallyman/tables", {}),
        ("/games/rallyman/tables", {"driver-1": "person", "name-1": "x" * 99}),
        ("/games/rallyman/tables", {"driver-1": "person", "more-bots": "?"}),
        ("/games/rallyman/tables", {"driver-1": "person", "source": "file"}),
        ("/games/rallyman/tables", {"driver-1": "person", "pace": "correspondence", "clock": "1"}),
        ("/records", {}),
        ("/tables/none/pause", {}),
        ("/nowhere", {}),
    ],
)
def test_refusals_are_in_the_visitors_language(client, path, form):
    answer = client.post(path, data=form, headers={"accept": "application/json"})
    assert answer.is_client_error
    assert plain_words(answer.json()["error"].replace("xx", ""), ["Rallyman"]) == []


@pytest.mark.parametrize("data", [b"", b"\0", b"{}", b'{"format": 9}', b"a = [", b"format = 1"])
@pytest.mark.parametrize("parse", [parse_course, parse_record])
def test_a_file_that_cannot_be_read_is_refused_in_the_visitors_language(parse, data):
    with speaking(pseudo()):
        with pytest.raises(BadInput) as refused:
            parse(data)
        assert plain_words(str(refused.value), ["format", "game"]) == []


def test_a_change_of_language_escapes_no_limit(client):
    answers = [
        client.post("/games/grandprix/tables", data={"driver-1": "person", "driver-2": "person"},
                    headers={"accept-language": code, "accept": "application/json"})
        for code in ("en", "en", "fr")
    ]  # fmt: skip
    assert answers[2].status_code == 429
    assert plain_words(answers[2].json()["error"]) == []


def test_a_page_that_is_only_in_english_has_no_switch(client):
    assert 'id="language"' not in client.get("/games/rallyman/print/course").text
    # A worker draws a kit, and knows only the language of the route that asked.
    kit = client.post("/games/bobsleigh/print", data={"course": "larch-hollow"})
    assert kit.is_success
    assert 'id="language"' not in kit.text
    assert 'id="language"' in client.get("/games/rallyman/setup").text


@pytest.mark.parametrize("accept", ["application/json", "text/html"])
@pytest.mark.parametrize(
    ("method", "path", "form"),
    [
        ("POST", "/games/cirque/console", {"list": "Ann\nBo, enormous teapot"}),
        ("GET", "/games/cirque/console/none/projector", None),
        ("GET", "/games/bobsleigh/desk/none", None),
        ("GET", "/games/rallyman/print/course/none", None),
    ],
)
def test_a_page_that_is_only_in_english_refuses_in_english(client, method, path, form, accept):
    french, english = (
        client.request(method, path, data=form, headers={"accept": accept, "accept-language": code})
        for code in ("fr", "en")
    )
    assert french.is_client_error
    assert french.text == english.text
