"""A driver's link, devices, name and data."""

import io
import json
import re
from zipfile import ZipFile

import pytest
from sqlalchemy import MetaData, select

from pacenote.cli import main
from tests.league import Person, a_stage_done, ok, refusal

DRAFT = "/games/rallyman/editor/drafts/one"


def live_table(browser, name="Bo"):
    fields = {"pace": "live", "driver-1": "person", "driver-2": "person", "course": "first-gear"}
    table = ok(browser.form("/games/rallyman/tables", **fields)).url.path.removesuffix("/seats")
    ok(browser.form(f"{table}/claim", name=name, entropy="x", seat=0))
    return table


def powers(browser, table):
    you = ok(browser.get(f"/api{table}")).json()["you"]
    return you["host"], you["seats"]


def link_of(browser):
    return re.search(r"/driver/join#([\w-]+)", ok(browser.get("/driver")).text)[1]


def test_a_driver_takes_a_browsers_tables_and_drafts_to_another_device(league):
    laptop, phone = league.browser(), league.browser()
    table = live_table(laptop)
    ok(laptop.post(DRAFT, json={"text": "mine", "name": "Mine", "changed": 1}))
    ok(laptop.form("/driver", name="Eve", colour="green", take="on"))
    ok(phone.post("/driver/join", json={"secret": link_of(laptop) + ")."}))
    assert (powers(phone, table), phone.get(DRAFT).json()["text"]) == ((True, [1]), "mine")
    later = live_table(phone)
    assert later in laptop.get("/").text
    ok(laptop.post("/driver/sign-out"))
    assert (powers(laptop, table), laptop.get(DRAFT).status_code) == ((False, []), 404)


def test_tables_stay_with_their_browser_until_they_are_taken(league):
    bo, browser = league.people[1], league.browser()
    table = live_table(browser)
    ok(browser.post("/driver/join", json={"secret": bo.secret}))
    assert (powers(browser, table), powers(bo, table)) == ((True, [1]), (False, []))
    assert "1 table and 0 drafts" in browser.get("/driver").text
    ok(browser.post("/driver/take"))
    assert powers(bo, table) == (True, [1])


def test_anothers_link_does_not_push_a_driver_out_of_their_browser(league):
    ann, bo, *_ = league.people
    browser = league.browser(ann)
    assert "another driver, Ann" in refusal(
        browser.post("/driver/join", json={"secret": bo.secret})
    )
    assert "cut short" in refusal(browser.post("/driver/join", json={"secret": "abc"}), 403)
    assert link_of(browser) == ann.secret


def test_replacing_a_link_ends_all_that_it_gave(league):
    bo, round_id = league.people[1], league.round()
    own, thief = league.browser(bo), league.browser(bo)
    tables = live_table(own), f"/tables/{bo.start(round_id)}"
    kept = [re.findall(r"/join#([\w-]+)", thief.get(f"{table}/seats").text) for table in tables]
    feed = re.search(r"/clubs/\w+/calendar/[^\"]+", thief.get(f"/clubs/{league.club}").text)[0]
    ok(own.post("/driver/replace"))
    for stale in bo, thief:
        refusal(stale.get(f"/api/rounds/{round_id}"), 403)
        assert powers(stale, tables[0]) == (False, [])
    for table, links in zip(tables, kept, strict=True):
        assert links
        for link in links:
            answer = thief.get(f"/api{table}", headers={"Authorization": f"Bearer {link}"})
            assert answer.status_code == 403 or not answer.json()["you"]["seats"]
    refusal(thief.get(feed), 404)
    assert [powers(own, table) for table in tables] == [(True, [1]), (False, [1])]


def test_the_operator_reissues_a_lost_link(league, capsys):
    def run(*words):
        with pytest.raises(SystemExit) as ended:
            main(["drivers", *words, "--db", league.office.database, "--json"])
        return ended.value.code or json.loads(capsys.readouterr().out)

    bo = next(row for row in run()["drivers"] if row["name"] == "Bo")
    assert (bo["clubs"], run("nobody")) == (["Thursday Club"], 2)
    browser = league.browser()
    ok(browser.post("/driver/join", json={"secret": run(bo["id"])["link"].partition("#")[2]}))
    ok(browser.get(f"/clubs/{league.club}"))
    refusal(league.people[1].get(f"/clubs/{league.club}"), 403)


def test_an_organiser_moves_a_place_in_that_club_alone_and_the_club_is_told(league):
    ann, bo, cy, _ = league.people
    league.raced((bo, 60, 60))
    round_id, own = league.round(), live_table(league.browser(bo))
    table_id = league.drive(bo, round_id, until=a_stage_done)
    page = ok(ann.post(f"/clubs/{league.club}/members/{league.member(bo)}/move")).text
    new = league.browser()
    ok(new.post("/driver/join", json={"secret": re.search(r"join#([\w-]+)", page)[1]}))
    ok(league.move(new, table_id))
    refusal(league.move(bo, table_id), 403)
    assert (powers(bo, own), powers(new, own)) == ((True, [1]), (False, []))
    assert league.standings()[0] == ("Bo", 1, 10)
    assert "Ann moved Bo’s place to a new link." in cy.get(f"/clubs/{league.club}").text


@pytest.mark.parametrize(
    "name", ["Zo\u200bë", "zoë", "Zoe\u0308", "Z\u043eë", "Zoë\u3164", "ＺＯË"]
)
def test_names_cannot_be_mistaken_for_each_other(league, name):
    league.join("Zoë")
    twin, sent = Person(league.app, name), {"invitation": league.invitation}
    assert "mistaken" in refusal(twin.post(f"/api/clubs/{league.club}/members", json=sent))
    assert "mistaken" in refusal(league.ann.form("/driver/edit", name=name, colour="red"))
    table, claim = live_table(browser := league.browser(), "Zoë"), {"name": name, "entropy": "x"}
    assert "mistaken" in refusal(browser.post(f"/api{table}/seats/2/claim", json=claim))
    seats = {"driver-1": "person", "driver-2": "person", "name-1": "Zoë", "name-2": name}
    refusal(browser.form("/games/rallyman/tables", **seats))
    ok(twin.post(f"/api/clubs/{league.club}/members", json=sent | {"name": "Zoe"}))


def test_a_driver_downloads_all_their_data_and_no_secret(league):
    bo, round_id = league.people[1], league.round()
    browser, table_id = league.browser(bo), league.drive(bo, round_id)
    league.close(round_id)
    table = live_table(browser)
    ok(browser.post(f"{table}/say", json={"text": "Hello"}))
    ok(browser.post(DRAFT, json={"text": "mine", "name": "Mine", "changed": 1}))
    files = ZipFile(io.BytesIO(ok(browser.get("/driver/data.zip")).content))
    about = json.loads(files.read("driver.json"))
    assert (about["clubs"][0]["results"][0]["place"], about["chat"][0]["text"]) == (1, "Hello")
    assert files.read("drafts/rallyman/one.toml") == b"mine"
    assert json.loads(files.read(f"records/{table_id}.json"))["steps"]
    everything = "".join(files.read(name).decode() for name in files.namelist())
    unfinished = league.table(table.rpartition("/")[2])
    for secret in bo.secret, unfinished.match.dice.seed, *unfinished.meta.links.values():
        assert secret not in everything


def test_a_deleted_driver_leaves_results_under_a_neutral_name_and_nothing_else(league):
    gone, round_id = league.join("Quentin"), league.round()
    browser, table_id = league.browser(gone), league.drive(gone, round_id)
    league.close(round_id)
    table = live_table(browser, "Quentin")
    ok(browser.post(f"{table}/say", json={"text": "I live in Quentinville"}))
    ok(browser.post(DRAFT, json={"text": "Quentin's", "name": "Mine", "changed": 1}))
    ok(browser.form("/driver/edit", name="Quentin R", colour="red"))
    ok(browser.post("/driver/delete"))
    assert league.standings()[0] == ("Former driver", 1, 10)
    assert league.table(table_id).match.names == ("Former driver 1",)
    assert "Quentin" not in ok(league.ann.get(f"/api{table}")).text
    (everything := MetaData()).reflect(league.host.store.engine)
    for stored in everything.tables.values():
        assert "Quentin" not in repr(league.host.store.rows(select(stored))), stored.name


def test_a_club_outlasts_its_only_organiser_and_goes_with_its_last_member(league):
    ann, *others = league.people
    table_id = ann.start(league.round())
    assert "needs an organiser" in refusal(ann.post(f"/clubs/{league.club}/leave"))
    ok(ann.post("/driver/delete"))
    assert "became the organiser" in others[0].get(f"/clubs/{league.club}").text
    for person in others:
        ok(person.post("/driver/delete"))
    refusal(league.browser().get(f"/clubs/{league.club}"), 404)
    assert league.host.store.revision(table_id) is None
