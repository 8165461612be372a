"""The inbox, through the desk's requests."""

import json

import pytest
from fastapi.testclient import TestClient

from pacenote.files.records import parse_record
from pacenote.games.bobsleigh.desk.papers import read_papers
from pacenote.games.bobsleigh.ui.web.order_form import OrderForm
from pacenote.games.bobsleigh.ui.web.order_sheet import order_sheet
from pacenote.web.app import create_app
from tests.by_post import Office, open_desk
from tests.distance import bearer
from tests.games.bobsleigh.desk.desks import stored
from tests.games.bobsleigh.ice import Ice
from tests.hosts import as_operator

THREES, FOURS = "3S 3S 3S 3S 3S", "4S 4S 4S 4S 4T"
STRANGER = f"From: zz@example.org\nSubject: Bobsleigh\n\nWhat a winter!\n{FOURS}"
SHEET = {"use-0": "on", "bob-0": 1, "run-0": 1, "push-0": "P1"} | {
    f"pick-0-{corner}-3": "on" for corner in range(5)
}


@pytest.fixture
def office(tmp_path):
    office = Office(tmp_path / "post.db")
    yield office
    office.close()


@pytest.fixture
def client(office):
    client = TestClient(create_app(office.host), base_url="http://localhost")
    as_operator(client)
    return client


def papers(desk):
    return read_papers(desk.office.table(desk).meta.papers)


def orders(desk):
    return stored(desk.office.table(desk).match)


def test_a_letter_that_a_stored_correction_may_have_meant_is_asked_about(client, office):
    desk = open_desk(client, office)
    for day, text in (1, THREES), (3, "Please change corner 2 to 5 safe."), (2, FOURS):
        desk.paste(f"From: Bo <bo@example.org>\nDate: {day} May 2026 10:00 +0000\n\n{text}")
    assert orders(desk) == {"Bo": "3S 5S 3S 3S 3S"}
    (waiting,) = papers(desk).waiting
    assert "may have meant these" in waiting.doubts[0][1]


def test_a_letter_is_corrected_and_accepted_once_and_its_address_is_then_known(client, office):
    desk = open_desk(client, office)
    desk.paste(STRANGER)
    form = SHEET | {"item": papers(desk).queue[0].id, "do": "accept", "player": "Bo", "remember": 1}
    assert "cost" in desk.post("inbox", **form | {"push-0": "P4"}).text
    assert [desk.post("inbox", **form).status_code for _ in range(2)] == [200, 400]
    assert orders(desk) == {"Bo": f"P1 {THREES}"}
    assert "mailto:zz@example.org?subject=" in client.get(desk.path).text
    assert "> What a winter!" in papers(desk).replies[0].text
    desk.paste(STRANGER)
    assert (orders(desk), papers(desk).queue) == ({"Bo": FOURS}, [])


def test_a_run_is_refused_for_a_letter_that_its_page_did_not_warn_of(client, office):
    desk = open_desk(client, office)
    desk.paste(f"Ann: {THREES}")
    shown = papers(desk).issued
    desk.paste(STRANGER)
    assert "A letter waits" in desk.post("run", run=1, shown=shown).text
    item = papers(desk).queue[0].id
    for deed, status in ("aside", 200), ("back", 200):
        assert desk.post("inbox", item=item, do=deed).status_code == status
        assert ("still waiting" in client.get(desk.path).text) == (deed == "back")
    assert desk.post("run", run=1, shown=item).status_code == 200
    desk.post("inbox", **SHEET, item=item, do="accept", player="Bo")
    assert "Run 1 was amended for Bo." in client.get(f"{desk.path}/report/text").text


def test_the_papers_outlast_a_restart_and_the_private_file_and_reach_nobody_else(client, office):
    desk = open_desk(client, office)
    desk.paste(f"Ann: {THREES}\nAnn (run 3): 16T 3S 3S 3S 3S\nIf it snows, go steady.")
    desk.paste(STRANGER)
    desk.post("player", seat=1, player="Bo", new="Bo Lee", addresses="bo@example.org")
    desk.post("run", run=1, shown=99)
    desk.paste(f"Ann: {THREES}\nIf it snows, go steady.")
    with office.another().table(desk.id) as table:
        assert (table.meta.papers, table.match.names) == (
            office.table(desk).meta.papers,
            ("Ann", "Bo Lee"),
        )
    file = client.get(f"{desk.path}/file").content
    again = client.post("/games/bobsleigh/desk/import", files={"file": ("a.json", file)})
    secrets = ("bo@example.org", "zz@example.org", "16T", "go steady", "What a winter")
    assert all(secret in again.text for secret in secrets)
    with office.host.table(office.host.practise(desk.id)) as copy:
        assert copy.meta.papers == copy.match.papers == ""
    pages = [
        f"/tables/{desk.id}{path}" for path in ("", "/record", "/replay", "/page/frame", "/seats")
    ]
    texts = [client.get(path, headers=bearer(desk.link(1))).text for path in pages]
    texts += [client.get(f"{desk.path}/report/{form}").text for form in ("text", "csv")]
    assert [secret for secret in secrets if secret in "".join(texts)] == []


def test_damaged_papers_are_refused(client, office):
    record = json.loads(client.get(f"{open_desk(client, office).path}/file").content)
    file = json.dumps(record | {"papers": {"queue": [3]}})
    assert parse_record(file.encode()).papers
    answer = client.post("/games/bobsleigh/desk/import", files={"file": ("a.json", file)})
    assert (answer.status_code, "damaged" in answer.text) == (400, True)


def test_the_clock_stores_orders_sent_ahead_and_waits_for_a_waiting_letter(client, office):
    desk = open_desk(client, office, clock="on")
    desk.paste(f"Ann: {THREES}\nAnn (run 2): {FOURS}")
    office.wait(49)
    assert orders(desk) == {"Ann": FOURS}
    assert 'Ann <span class="tag">by post' in client.get(desk.path).text
    desk.paste(STRANGER)
    office.wait(49)
    assert (office.table(desk).status, office.table(desk).match.state.run) == ("paused", 1)
    assert "The game master has post to see to" in office.told(desk)[-1]


def test_a_bob_that_is_withdrawn_on_the_web_sheet_does_not_race():
    match = Ice(postal=True).send("3S; bob 2 4S; bob 3 5S")
    draft = OrderForm.fresh(match.rules.setup, match.view(0)).at_bob(2).withdrawn()
    match.send(order_sheet(draft)["move"]).race("3")
    assert [bob.number for bob in match.state.teams[0].bobs] == [1, 3]
