"""Correspondence through the pages and the API, and the postal desk that is open to the web."""

import re

import pytest
from fastapi.testclient import TestClient

from pacenote.kit.terms import Terms
from pacenote.web.app import create_app
from tests.by_post import open_desk, shipped_match
from tests.consulting import steps_of
from tests.distance import bearer, move
from tests.hosts import HOSTILE, NO_HAZARDS, bob_match, new_match, settle

THREES, FOURS = " ".join(["3S"] * 5), " ".join(["4S"] * 5)


@pytest.fixture
def browser(office):
    """Each has its own cookies, and no scheduler runs behind them."""
    app = create_app(office.host)
    return lambda: TestClient(app, base_url="http://127.0.0.1:8000")


@pytest.fixture
def client(browser):
    return browser()


def frame(client, seats, link):
    return client.get(f"/tables/{seats.id}/page/frame", headers=bearer(link))


def send(client, office, desk, seat, orders):
    sent = {"version": office.table(desk).version, "seat": seat, "move": orders}
    return client.post(f"/tables/{desk.id}/page/move", json=sent, headers=bearer(desk.link(seat)))


def test_the_set_up_form_sets_the_terms_and_names_a_bad_one(client, office):
    form = {"pace": "correspondence", "driver-1": "person", "clock": "on", "turn-length": "7"}
    form |= {"at": "20:00", "zone": "europe/oslo", "grace": "0,5", "holiday": "3"}
    page = client.post("/games/bobsleigh/tables", data=form)
    with office.host.table(page.url.path.split("/")[2]) as table:
        assert table.meta.terms == Terms(168, "20:00", "Europe/Oslo", 0, 0.5, 3)
    assert "7 days a turn, ending at 20:00 Oslo time; 30 minutes of grace" in page.text
    for key in "turn-length", "turn-unit", "at", "zone", "grace", "reminder", "holiday":
        for text in HOSTILE, "1e999", "-1":
            refused = client.post("/games/bobsleigh/tables", data=form | {key: text})
            assert (refused.status_code, "<img src=x" in refused.text) == (400, False)


def test_the_api_sets_terms_saves_a_plan_and_calls_a_holiday(client, office):
    terms = {"turn_hours": 24, "grace_hours": 1, "holiday_days": 2}
    new = {"course": "larch-hollow", "seats": [{}], "terms": terms}
    assert client.post("/api/tables", json=new).status_code == 400
    opened = client.post("/api/tables", json=new | {"pace": "correspondence"}).json()
    path, host = f"/api/tables/{opened['id']}", bearer(opened["host"]["secret"])
    claim = {"name": "Ann", "entropy": "x"}
    mine = bearer(client.post(f"{path}/seats/1/claim", json=claim, headers=host).json()["secret"])
    assert client.get(path).json()["deadline"] == {
        "due": "2026-03-03T12:00:00Z",
        "grace_ends": "2026-03-03T13:00:00Z",
        "reminded": False,
    }
    plan = {"version": 0, "lines": [FOURS], "saved": True}
    assert client.put(f"{path}/seats/1/plan", json=plan, headers=mine).json()["lines"] == [FOURS]
    assert client.get(f"{path}/seats/1/plan", headers=host).status_code == 403
    client.post(f"{path}/seats/1/holiday", json={"days": 2}, headers=mine)
    assert client.get(path).json()["holiday_ends"] == "2026-03-04T12:00:00Z"
    client.post(f"{path}/resume", headers=mine)
    client.delete(f"{path}/seats/1/plan", headers=mine)
    assert client.get(f"{path}/seats/1/plan", headers=mine).json()["lines"] == []
    client.put(f"{path}/terms", json={"terms": None}, headers=host)
    assert [client.get(path).json()[key] for key in ("status", "deadline")] == ["racing", None]


def test_a_player_ends_their_own_holiday_from_the_page_and_nobody_elses(client, office):
    seats = office.open(bob_match(["Ann", "Bo"]), holiday_days=2)
    here, (ann, bo) = f"/tables/{seats.id}", map(bearer, seats.seats.values())
    client.post(f"{here}/holiday", data={"seat": 0, "days": 1}, headers=ann).raise_for_status()
    assert client.post(f"{here}/resume", headers=bo).status_code == 403
    assert client.get(f"/api{here}").json()["status"] == "paused"
    client.post(f"{here}/resume", headers=ann)
    assert client.get(f"/api{here}").json()["status"] == "racing"


def test_a_saved_plan_changes_no_byte_for_anybody_else(client, office):
    seats, seen = office.open(bob_match(["Ann", "Bo"])), []
    here = f"/tables/{seats.id}"
    pages = "", "/seats", "/record", "/page/frame", "/page/since", "/page/bulletin"
    paths = [f"/api{here}", *(here + page for page in pages)]
    for orders in "16S 25T", "2S 6S":
        office.plan(seats, 0, orders, saved=True)
        assert orders in frame(client, seats, seats.seats[0]).text
        others = (bearer(link) for link in (seats.seats[1], seats.host, "watching"))
        texts = [client.get(path, headers=link).text for link in others for path in paths]
        seen.append([re.sub(r'revision(":|=")\d+', "", text) for text in texts])
    assert seen[0] == seen[1]


def test_the_order_sheet_opens_on_saved_orders_and_my_tables_shows_the_deadline(client, office):
    seats = office.open(bob_match(["Ann", "Bo"]))
    office.plan(seats, 0, "16S 25T", saved=True)
    assert 'data-move="16S 25T"' in frame(client, seats, seats.seats[0]).json()["scene"]["panel"]
    client.post(f"/tables/{seats.id}/join", json={"secret": seats.seats[0]})
    assert '<time datetime="2026-03-03T12:00:00+00:00"' in client.get("/").text


def test_the_page_sends_a_rallyman_line_that_is_drawn_or_typed(client, office):
    seats = office.open(new_match(road="{ straight = 30, damage = [0, 0] },", **NO_HAZARDS))
    settle(office.host, seats.id)
    move(office.host, seats.id, 0, "tyres asphalt")
    for drawn, fields, expected in [
        (["1", "2"], {"stop": "stop at 2 hazards"}, ["1", "2", "stop"]),
        ([], {"dice": "3, GAS", "stop": "attack"}, ["attack 3 gas", "3", "gas"]),
    ]:
        first = office.table(seats).version
        sent = {"version": first, "plan": drawn, "fields": fields | {"seat": "0", "how": "send"}}
        client.post(f"/tables/{seats.id}/page/plan", json=sent, headers=bearer(seats.seats[0]))
        steps = steps_of(office.host, seats.id)[first:]
        assert [step[8:] for step in steps if step.startswith("seat")] == expected


def test_the_plan_form_is_for_the_seat_alone(client, office):
    seats = office.open(shipped_match("county-fair"))
    settle(office.host, seats.id)
    (now,) = office.table(seats).awaited()
    assert "Plan your next turn" in frame(client, seats, seats.seats[1 - now]).text
    assert "Save a choice for the deadline" in frame(client, seats, seats.seats[now]).text
    assert "plan-form" not in frame(client, seats, seats.host).text


def test_since_the_last_visit_follows_a_seat_across_devices(client, office):
    seats = office.open(bob_match(["Ann", HOSTILE]))
    page, ann = f"/tables/{seats.id}/page", bearer(seats.seats[0])

    def news(link=ann):
        return client.get(f"{page}/since", headers=link).json()

    first = news()
    assert first["html"] == ""
    move(office.host, seats.id, 0, "3S 3S")
    client.post(f"{page}/seen", json=news(), headers=ann)
    assert news()["html"] == ""
    office.wait(24)
    told = news()["html"]
    assert "&lt;img src=x" in told
    assert "missed the deadline" in told
    assert "replay#from=0" in told
    assert news(bearer(seats.host))["html"] == ""
    client.post(f"{page}/seen", json=news(), headers=ann)
    client.post(f"{page}/seen", json=first, headers=ann)
    assert news()["html"] == ""
    assert news(bearer(seats.seats[1]))["html"]


def test_web_orders_and_pasted_emails_mix_and_the_later_count(client, office):
    desk = open_desk(client, office, "Ann, Bo, Cy")

    def how():
        return re.findall(r'<summary>(\w+) <span class="tag">by (\w+)', client.get(desk.path).text)

    desk.paste(f"Ann: {THREES}\nAnn/2: {THREES}")
    send(client, office, desk, 1, THREES)
    assert how() == [("Ann", "post"), ("Bo", "web")]
    assert f"{THREES}; bob 2 {THREES}" in frame(client, desk, desk.link(0)).text
    send(client, office, desk, 0, FOURS)
    assert "These replace the orders sent before" in desk.paste(f"Bo: {FOURS}").text
    assert how() == [("Ann", "web"), ("Bo", "post")]
    send(client, office, desk, 2, FOURS)
    office.wait(1000)
    assert office.table(desk).match.state.run == 0
    desk.post("run", run=1)
    teams = office.table(desk).match.state.teams
    numbers = [[bob.sent[0].corners[0].numbers for bob in team.bobs] for team in teams]
    assert numbers == [[(4,), (3,)], [(4,)], [(4,)]]


def test_the_clock_races_the_run_at_its_deadline_and_the_report_prints_the_next(client, office):
    desk = open_desk(client, office, "Ann", clock="on", at="20:00", zone="Europe/Paris")
    desk.paste(f"Di: {THREES}", enter="Di")
    assert desk.link(1) in client.get(desk.path).text
    send(client, office, desk, 0, FOURS)
    office.wait(54)
    assert office.table(desk).match.state.run == 0
    office.wait(1)
    report = client.get(f"{desk.path}/report/text").text
    assert "Orders for run 2: Friday 6 March 2026, 20:00 Paris time." in report


def test_the_clock_never_races_a_run_with_no_orders_at_all(client, office):
    desk = open_desk(client, office, clock="on")
    office.wait(48)
    assert (office.table(desk).status, office.table(desk).match.state.run) == ("paused", 0)
    desk.paste(f"Ann: {THREES}")
    assert "Run 1 has been raced" in desk.post("run", run=1).text
    assert (office.table(desk).status, office.hours_left(desk)) == ("racing", 48)


def test_players_and_watchers_never_reach_the_desk(client, browser, office):
    desk = open_desk(client, office)
    desk.paste(f"Ann: {THREES}")
    for link in bearer(desk.link(1)), {}:
        other = browser()
        for path in "", "/file", "/report/text":
            assert other.get(desk.path + path, headers=link).status_code == 403
        for job in "orders", "run", "deadline", "amend", "web":
            assert other.post(f"{desk.path}/{job}", headers=link).status_code == 403
        for path in "", "/seats", "/page/frame", "/record":
            text = other.get(f"/tables/{desk.id}{path}", headers=link).text
            assert desk.link(0) not in text
            assert office.table(desk).match.dice.seed not in text


def test_the_table_is_told_when_the_game_master_takes_the_file(client, browser, office):
    desk, warning = open_desk(client, office), "has a copy of the private file"
    assert warning not in browser().get(f"/tables/{desk.id}").text
    for _ in range(2):
        file = client.get(f"{desk.path}/file").content
    assert warning in browser().get(f"/tables/{desk.id}").text
    assert sum("private file before run 1" in told for told in office.told(desk)) == 1
    again = client.post("/games/bobsleigh/desk/import", files={"file": ("cup.json", file)}).url.path
    client.post(f"{again}/web")
    assert warning in browser().get(f"/tables/{again.rpartition('/')[2]}").text


def test_the_log_and_the_replay_mark_where_a_deadline_was_missed(client, office):
    seats = office.open(shipped_match("county-fair"))
    settle(office.host, seats.id)
    table = office.table(seats)
    (late,), before = table.awaited(), len(table.match.steps)
    name, page = table.match.names[late], f"/tables/{seats.id}/page"
    office.wait(24)
    lines = re.findall("<li.*?>(.*?)</li>", frame(client, seats, seats.host).json()["log"])[::-1]
    (at,) = (n for n, line in enumerate(lines) if line.startswith(f"{name} missed the deadline"))
    assert lines[at + 1].startswith(f"{name} takes")
    for step in before, before + 1:
        log = client.get(f"{page}/replay?step={step}", headers=bearer(seats.host)).json()["log"]
        assert ("missed the deadline" in log) == (step > before)


@pytest.mark.parametrize(
    ("dice", "refusal"),
    [
        ("3 4 gas", "3 cannot follow gear 0"),
        ("1 gas 3", "Play 1 or 2 or gas there"),
        ("1 2 1", "Die 1 comes twice"),
        ("1 x", "is not a move"),
        ("1 gas gas 2 shortcut", ""),
    ],
)
def test_gears_that_cannot_fit_are_refused_before_their_turn(client, office, dice, refusal):
    seats = office.open(new_match(("Ann", "Bo"), **NO_HAZARDS))
    settle(office.host, seats.id)
    for seat in 0, 1:
        move(office.host, seats.id, seat, "tyres asphalt")
    fields = {"dice": dice, "seat": "1", "how": "send"}
    sent = {"version": office.table(seats).version, "plan": [], "fields": fields}
    answer = client.post(f"/tables/{seats.id}/page/plan", json=sent, headers=bearer(seats.seats[1]))
    assert refusal in answer.text
    assert (1 in office.table(seats).meta.plans) == (not refusal)
