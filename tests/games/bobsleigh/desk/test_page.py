import json

import pytest
from fastapi.testclient import TestClient

from pacenote.core.record import write_record
from pacenote.files.records import parse_record
from pacenote.games.bobsleigh.desk.formats import FORMATS
from pacenote.web.app import create_app
from tests.games.bobsleigh.desk.desks import LINES, PLAIN, SHORT, competition, stored
from tests.hosts import HOSTILE, as_operator, new_match

DESK = "/games/bobsleigh/desk"


@pytest.fixture
def browser(host):
    with TestClient(create_app(host), base_url="http://localhost") as client:
        as_operator(client)
        yield client


@pytest.fixture
def desk(host):
    return f"{DESK}/{host.create(competition(['Ann', HOSTILE]))}"


def test_a_doubtful_letter_waits_as_text_while_the_rest_are_stored(browser, desk):
    text = f"Ann: {SHORT}\nAnne: {PLAIN}\n</div> 3S 3S"
    answer = browser.post(f"{desk}/orders", data={"run": 1, "text": text})
    assert "<mark>&lt;/div&gt; 3S 3S</mark>" in answer.text
    assert stored(parse_record(browser.get(f"{desk}/file").content)) == {"Ann": SHORT}


def test_a_refusal_keeps_the_text_without_any_script(browser, desk):
    answer = browser.post(f"{desk}/orders", data={"run": 2, "text": "Ann: </textarea>"})
    assert answer.status_code == 400
    assert "Ann: &lt;/textarea&gt;</textarea>" in answer.text


def test_only_the_private_file_holds_sealed_orders(browser, desk):
    browser.post(f"{desk}/orders", data={"run": 1}, files={"file": ("../a", f"Ann: {SHORT}")})
    assert stored(parse_record(browser.get(f"{desk}/file").content)) == {"Ann": SHORT}
    table = desk.replace(DESK, "/tables")
    public = [f"{table}/{page}" for page in ("record", "results", "replay", "sheet")]
    for path in (*public, *(f"{desk}/report/{form}" for form in FORMATS)):
        answer = browser.get(path)
        assert answer.status_code == 200
        assert "25T" not in answer.text


def test_a_run_sent_twice_is_raced_once_and_late_orders_are_not_the_next_runs(browser, desk):
    form = {"run": 1, "force": "on", "dice": "typed", "lines": LINES}
    assert browser.post(f"{desk}/run", data=form | {"lines": ""}).status_code == 400
    assert [browser.post(f"{desk}/run", data=form).status_code for _ in range(2)] == [200, 400]
    late = browser.post(f"{desk}/orders", data={"run": 1, "text": f"Ann: {PLAIN}"})
    assert "next run is run 2" in late.text
    assert "<img src=x" not in late.text


def test_the_deadline_is_set_and_a_new_player_entered(browser, desk):
    browser.post(f"{desk}/deadline", data={"deadline": "8 May"})
    browser.post(f"{desk}/orders", data={"run": 1, "enter": "Anne"})
    report = browser.get(f"{desk}/report/text").text
    assert "Orders for run 1: 8 May." in report
    assert "Anne." in report


def test_a_typed_roll_is_corrected_and_a_player_resigns(browser, desk):
    browser.post(f"{desk}/run", data={"run": 1, "force": "on", "dice": "typed", "lines": LINES})
    amended = browser.post(f"{desk}/amend", data={"run": 1, "lines": f"4{LINES[1:]}"})
    assert "The best lines of run 1 were corrected." in amended.text
    assert "resigned after run 1" in browser.post(f"{desk}/resign", data={"player": "Ann"}).text


def test_a_paste_has_the_limit_of_a_file(browser, desk):
    answer = browser.post(f"{desk}/orders", data={"run": 1, "text": "x" * (2**20 + 1)})
    assert "over the limit of 1 MB" in answer.text


def test_only_a_game_masters_own_file_is_imported(browser, host):
    for match, problem in ((competition(), "public copy"), (new_match(), "not a postal")):
        answer = browser.post(f"{DESK}/import", files={"file": ("a.json", write_record(match))})
        assert (answer.status_code, problem in answer.text) == (400, True)
    assert browser.get(f"{DESK}/{host.create(new_match())}").status_code == 404


def test_a_competition_opens_with_its_options_and_no_players(browser):
    opened = browser.post(DESK, data={"option-runs": "2"})
    assert "Nobody has entered yet." in opened.text
    assert json.loads(browser.get(f"{opened.url}/file").content)["options"]["runs"] == 2
    for page in ("results", "replay", "sheet"):
        assert browser.get(f"{opened.url}/{page}".replace(DESK, "/tables")).status_code == 200
