"""Joining, sitting down and hosting, as separate browsers do it."""

import html
import re

import pytest
from fastapi.testclient import TestClient

from pacenote.hosting.host import new_meta
from pacenote.store.browsers import Browsers
from pacenote.web.app import create_app
from pacenote.web.reach import Reach
from tests.distance import bearer, move, seated
from tests.hosts import HOSTILE, NO_HAZARDS, bob_match, new_match

JSON = {"accept": "application/json"}
LAN = "http://192.168.1.20:8000"
ORDERS = "P1 25T 3S"


@pytest.fixture
def browser(client):
    """Each has its own cookies, and is not at the server's computer."""
    return lambda: TestClient(client.app, base_url=LAN, headers=JSON)


def link_in(page, name):
    found = re.search(rf'id="link-{name}" readonly value="([^"]+)"', page)
    return found and html.unescape(found[1])


def open_link(visitor, link):
    address, _, secret = link.partition("#")
    visitor.get(address)
    return visitor.post(address, json={"secret": secret})


def sit(visitor, here, name, seat=""):
    return visitor.post(f"{here}/claim", data={"name": name, "entropy": "luck", "seat": seat})


def lobby(browser, game="rallyman", **fields):
    """The host, a guest with the invitation, and the table's path."""
    ann, bo = browser(), browser()
    form = {"pace": "live", "driver-1": "person", "driver-2": "person"} | fields
    page = ann.post(f"/games/{game}/tables", data=form)
    assert page.url.path.endswith("/seats")
    assert open_link(bo, link_in(page.text, "invitation")).status_code == 204
    return ann, bo, page.url.path.removesuffix("/seats")


def frame(visitor, here):
    return visitor.get(f"{here}/page/frame").json()


def status(visitor, here):
    return visitor.get(f"{here}/page/bulletin").json()["status"]


def holding(browser, table_id, secret):
    visitor = browser()
    assert open_link(visitor, f"/tables/{table_id}/join#{secret}").status_code == 204
    return visitor


def test_the_race_starts_when_the_last_seat_is_taken(browser):
    ann, bo, here = lobby(browser)
    assert sit(bo, here, HOSTILE).url.path == f"{here}/seats"
    assert HOSTILE not in ann.get(f"{here}/seats").text
    assert sit(ann, here, "Ann").url.path == here
    assert (frame(bo, here)["mine"], frame(ann, here)["mine"]) == ([0], [1])


def test_a_claim_that_is_sent_twice_takes_one_seat(browser):
    _, bo, here = lobby(browser)
    assert [sit(bo, here, " bo ").status_code for _ in range(2)] == [200, 200]
    assert frame(bo, here)["mine"] == [0]


def test_any_free_seat_is_first_the_one_in_my_name_and_last_one_in_anothers(browser):
    ann, bo, here = lobby(browser, **{"name-1": "Cy", "name-3": "Bo", "driver-3": "person"})
    sit(bo, here, "bo")
    sit(ann, here, "Ann")
    assert (frame(bo, here)["mine"], frame(ann, here)["mine"]) == ([2], [1])


def test_a_seat_that_is_taken_says_so(browser):
    ann, bo, here = lobby(browser)
    sit(ann, here, "Ann", 1)
    assert "That seat is taken" in sit(bo, here, "Bo", 1).json()["error"]
    assert frame(bo, here)["mine"] == []


def test_no_seat_is_taken_unless_its_link_has_been_remembered(browser, monkeypatch):
    _, bo, here = lobby(browser)
    monkeypatch.setattr(Browsers, "remember", lambda *_: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        sit(bo, here, "Bo")
    assert all(seat["vacant"] for seat in bo.get(f"{here}/page/bulletin").json()["seats"])


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda secret: "", "cut short"),
        (lambda secret: secret[:-3], "cut short"),
        (lambda secret: "é" + secret, "cut short"),
        (lambda secret: secret[::-1], "wrong, or the host has replaced it"),
    ],
)
def test_a_wrong_link_says_so_and_gives_nothing(browser, host, spoil, message):
    table, visitor = seated(host, new_match(("Ann", "Bo"))), browser()
    refused = open_link(visitor, f"/tables/{table.id}/join#{spoil(table.seats[0])}")
    assert (refused.status_code, message in refused.json()["error"]) == (403, True)
    assert frame(visitor, f"/tables/{table.id}")["seat"] is None
    assert table.id not in visitor.get("/my-tables").text


def test_a_link_at_the_end_of_a_sentence_still_opens(browser, host):
    table = seated(host, new_match(("Ann", "Bo")))
    assert frame(holding(browser, table.id, table.seats[1] + ")."), f"/tables/{table.id}")["mine"]


@pytest.mark.parametrize("holds", ["nothing", "a wrong link", "invitation", "another seat"])
def test_only_the_right_link_has_powers(browser, host, holds):
    table = seated(host, new_match(("Ann", "Bo")))
    link = {"a wrong link": "x" * 24, "invitation": table.invitation}.get(holds, table.seats[1])
    visitor, here = browser(), f"/tables/{table.id}"
    browser().post(f"{here}/pause", headers=bearer(table.host)).raise_for_status()
    visitor.headers.update({} if holds == "nothing" else bearer(link))
    before = visitor.get(f"{here}/page/bulletin").json()
    form = {"whose": "0", "seat": "0", "bot": "club", "name": "Cy", "entropy": "luck"}
    answers = [
        visitor.post(f"{here}/{route}", data=form)
        for route in ("reissue", "stand-in", "start", "pause", "resume", "close", "delete")
    ]
    answers.append(visitor.post(f"{here}/page/move", json={"version": 0, "seat": 0, "move": "1"}))
    if holds != "another seat":
        answers += [
            visitor.post(f"{here}/say", json={"text": "hi"}),
            visitor.post(f"{here}/rematch"),
        ]
    assert {answer.status_code for answer in answers} == {403}
    assert visitor.post(f"{here}/claim", data=form).status_code in (403, 409)
    assert visitor.get(f"{here}/page/bulletin").json() == before


def test_each_is_shown_only_the_links_that_they_hold(browser, host):
    table = seated(host, new_match(("Ann", "Bo")))
    secrets = [table.host, *table.seats.values()]
    for held in [*secrets, table.invitation, "none"]:
        pages = "".join(
            browser().get(f"/tables/{table.id}{path}", headers=bearer(held)).text
            for path in ("", "/seats", "/join", "/results", "/page/frame", "/page/bulletin")
        )
        assert [s for s in secrets if s in pages] == [s for s in secrets if s == held]


def test_a_reissued_link_is_shown_once_and_the_old_one_lapses(browser, host):
    table = seated(host, new_match(("Ann", "Bo")))
    here, boss = f"/tables/{table.id}", holding(browser, table.id, table.host)
    old, new = holding(browser, table.id, table.seats[1]), browser()
    link = link_in(boss.post(f"{here}/reissue", data={"whose": "1"}).json()["html"], "new")
    open_link(new, link)
    assert [frame(each, here)["mine"] for each in (old, new, boss)] == [[], [1], []]
    assert link not in boss.get(f"{here}/seats").text
    assert "replaced" in open_link(old, f"{here}/join#{table.seats[1]}").json()["error"]


def test_a_host_who_replaces_their_own_links_keeps_their_place(browser):
    ann, _, here = lobby(browser)
    sit(ann, here, "Ann")
    for whose in ("host", "0", "invitation"):
        assert ann.post(f"{here}/reissue", data={"whose": whose}).status_code == 200
    assert frame(ann, here)["mine"] == [0]
    assert ann.post(f"{here}/reissue", data={"whose": "²"}).status_code == 400


def test_the_host_starts_with_bots_pauses_and_closes(browser):
    ann, bo, here = lobby(browser)
    sit(bo, here, "Bo")
    seen = []
    for route in ("start", "pause", "resume", "close"):
        ann.post(f"{here}/{route}", data={"bot": "novice"})
        seen.append((status(bo, here), "by the host" in frame(bo, here)["whose"]))
    assert seen == [("racing", False), ("paused", True), ("racing", False), ("closed", True)]


def test_everybody_is_offered_the_one_rematch_and_keeps_their_seat(browser):
    ann, bo, here = lobby(browser)
    sit(ann, here, "Ann"), sit(bo, here, "Bo"), ann.post(f"{here}/close")
    there = bo.post(f"{here}/rematch").url.path
    assert "Join the rematch" in frame(ann, here)["whose"]
    assert "Watch the rematch" in browser().get(f"{here}/results").text
    assert ann.post(f"{here}/rematch").url.path == there
    there = there.removesuffix("/seats")
    sit(bo, there, "Bo"), sit(ann, there, "Ann")
    assert (status(ann, there), frame(bo, there)["mine"]) == ("racing", [1])


@pytest.mark.parametrize(("game", "offered"), [("cirque", True), ("grandprix", False)])
def test_a_referees_link_is_offered_where_there_is_a_referee(browser, game, offered):
    ann, _, here = lobby(browser, game)
    assert ("referee’s link" in ann.get(f"{here}/seats").text) == offered


def test_real_dice_are_refused_at_a_distance(client):
    form = {"pace": "live", "driver-1": "person", "typed_dice": "on"}
    assert "need one screen" in client.post("/games/rallyman/tables", data=form).text


def test_a_link_that_works_only_here_says_so(client, host):
    match = new_match()
    meta = new_meta(match, "live")
    path, link = f"/tables/{host.create(match, meta=meta)}/seats", meta.links["host"]
    assert "pacenote serve --lan" in client.get(path, headers=bearer(link)).text
    shared = TestClient(create_app(host, Reach("0.0.0.0", lan_url=LAN)), str(client.base_url))
    page = shared.get(path, headers=bearer(link)).text
    assert "only on this computer" not in page
    assert link_in(page, "invitation").startswith(LAN)


def test_a_tablet_takes_over_a_table_for_one_screen(client, browser, host):
    here, tablet = f"/tables/{host.create(new_match())}", browser()
    assert (link_in(tablet.get(f"{here}/seats").text, "host"), frame(tablet, here)["seat"]) == (
        None,
        None,
    )
    link = link_in(client.get(f"{here}/seats").text, "host")
    open_link(tablet, link.replace("http://127.0.0.1:8000", ""))
    assert frame(tablet, here)["seat"] == 0


def test_my_tables_come_with_my_turn_first_and_can_be_forgotten(browser, host):
    mine, theirs, watched = (seated(host, new_match(("Ann", "Bo"), **NO_HAZARDS)) for _ in "abc")
    move(host, theirs.id, 0, "tyres snow")
    ann = holding(browser, mine.id, mine.seats[0])
    open_link(ann, f"/tables/{theirs.id}/join#{theirs.seats[0]}")
    ann.post(f"/tables/{watched.id}/watch")
    page = ann.get("/my-tables").text
    rows = re.findall(r'id="table-(\w+)" class="(.*?)"', page)
    assert rows == [(mine.id, "my-turn"), (theirs.id, ""), (watched.id, "")]
    assert "You are Ann. Waiting for Bo." in page
    assert "You are watching" in page
    assert "Delete" not in page
    assert mine.id not in ann.post(f"/tables/{mine.id}/forget").text
    assert frame(ann, f"/tables/{mine.id}")["mine"] == []


def test_sealed_orders_are_shown_to_their_author_and_reopen_when_withdrawn(browser, host):
    table = seated(host, bob_match(["Ann", "Bo"]))
    here = f"/tables/{table.id}"
    ann, bo = (holding(browser, table.id, link) for link in table.seats.values())
    before = frame(bo, here)
    assert "Pass to" not in before["scene"]["panel"]
    move(host, table.id, 0, ORDERS)
    mine, theirs = frame(ann, here), frame(bo, here)
    assert theirs["question"] == before["question"]
    assert re.findall(">(has sealed|is thinking)", theirs["whose"]) == ["has sealed", "is thinking"]
    assert ("<code>" in mine["whose"], "<code>" in theirs["whose"]) == (True, False)
    plan = html.unescape(re.search(r'data-then="(.*?)"', mine["whose"])[1]).split("|")
    ann.post(f"{here}/page/take-back", json={"version": mine["version"]})
    panel = ann.get(f"{here}/page/frame", params={"plan": plan}).json()["scene"]["panel"]
    assert re.search(r'id="tight-1"[^>]*aria-pressed="true"', panel)


def test_two_people_at_one_device_still_pass_it_on(browser, host):
    table = seated(host, bob_match(["Ann", "Bo", "Cy"]))
    both = holding(browser, table.id, table.seats[0])
    open_link(both, f"/tables/{table.id}/join#{table.seats[1]}")
    move(host, table.id, 0, ORDERS)
    shown = frame(both, f"/tables/{table.id}")
    assert "Pass to Bo" in shown["scene"]["panel"]
    assert "<code>" not in shown["whose"]
    assert 'data-then=""' in shown["whose"]
