"""A draft outlasts a reload, a silent server, and a browser that clears its storage."""

import json
import tomllib
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.browser.network import cut_off, hold_answers, offline
from tests.browser.sketching import blank, fill, middle, source, still, tap
from tests.hosts import eventually

GAMES = ["bobsleigh", "grandprix", "rallyman", "cirque"]
OLD = '# Für den Club\nformat = 1\ngame = "grandprix"\nname = "Kür"\nlength = 9\n'


def editor(open_page, game):
    page = open_page(f"/games/{game}/editor")
    blank(page)
    if game == "rallyman":
        page.click("#about summary")
    return page


def data(page):
    still(page)
    return tomllib.loads(source(page))


def on_the_server(page, game):
    return sorted(each["name"] for each in page.request.get(f"/games/{game}/editor/drafts").json())


def clear_storage(page):
    page.goto("/")
    page.evaluate("localStorage.clear(); sessionStorage.clear()")


@pytest.mark.parametrize("game", GAMES)
def test_the_field_being_typed_in_survives_a_reload(open_page, game):
    page = editor(open_page, game)
    page.fill("#set-description", "Half a thou")
    page.reload()
    assert data(page)["description"] == "Half a thou"


@pytest.mark.parametrize("game", GAMES)
def test_an_edit_made_while_the_server_is_away_is_made_when_it_is_back(open_page, game):
    page = editor(open_page, game)
    with offline(page):
        fill(page, "name", "Made in a tunnel")
        expect(page.locator("#notice")).to_contain_text("cannot be reached")
    fill(page, "description", "And out of it")
    expect(page.locator("#set-name")).to_have_value("Made in a tunnel")
    expect(page.locator("#notice")).to_be_empty()
    assert (data(page)["name"], data(page)["description"]) == ("Made in a tunnel", "And out of it")


@pytest.mark.parametrize("trouble", [cut_off, hold_answers])
def test_clicks_that_wait_are_each_made_once_after_a_reload(open_page, trouble):
    page = editor(open_page, "bobsleigh")
    trouble(page)
    for button in "#add-easy", "#add-low", "#add-high":
        page.click(button)
    page.keyboard.press("Control+z")
    for _ in range(2):
        page.reload()
        assert [each["kind"] for each in data(page)["corners"]] == ["standard", "easy", "low"]


def test_a_half_drawn_outline_survives_a_reload(open_page):
    page = editor(open_page, "cirque")
    x, y = middle(page, "#board")
    tap(page, "#pen-outline")
    page.mouse.click(x - 80, y)
    page.mouse.click(x, y - 50)
    page.reload()
    expect(page.locator("#pen circle")).to_have_count(2)
    page.mouse.click(x + 80, y)
    page.click("#pen-done")
    assert len(data(page)["terrain"][0]["outline"]) == 3


def test_a_draft_can_be_saved_while_the_server_is_away(open_page):
    page = editor(open_page, "bobsleigh")
    cut_off(page)
    page.click("#add-easy")
    with page.expect_download() as download:
        page.click("#save")
    assert Path(download.value.path()).read_text(encoding="utf-8") == source(page)
    expect(page.locator("#notice")).to_contain_text("changes")


@pytest.mark.parametrize("game", GAMES)
def test_drafts_come_back_when_the_browser_has_cleared_its_storage(open_page, game):
    page = editor(open_page, game)
    fill(page, "name", "First")
    first, text = page.url, source(page)
    blank(page)
    page.check("[value=source]")
    page.fill("#text", broken := source(page) + "oops")
    eventually(lambda: len(on_the_server(page, game)) == 2)

    clear_storage(page)
    page.goto(f"/games/{game}/editor")
    expect(page.locator("#text")).to_have_value(broken)
    tap(page, "#open-drafts", "#kept button:has-text('First')")
    assert (page.url, source(page)) == (first, text)

    stranger = open_page(first)
    expect(stranger.locator("#notice")).to_contain_text("not this browser")
    assert on_the_server(stranger, game) == []


def test_drafts_from_before_the_server_kept_any_carry_over_and_can_be_deleted(open_page):
    page = open_page()
    kept = {"text": OLD, "past": [OLD.replace("9", "8")], "future": [], "readable": OLD}
    kept |= {"name": "Kür", "picked": "", "changed": 1_700_000_000_000}
    page.evaluate(
        "(kept) => localStorage['pacenote.draft.grandprix.12345'] = kept", json.dumps(kept)
    )
    page.goto("/games/bobsleigh/editor")
    eventually(lambda: on_the_server(page, "grandprix") == ["Kür"])
    page.goto("/games/grandprix/editor")
    tap(page, "#undo")
    assert data(page)["length"] == 8
    tap(page, "#redo")

    clear_storage(page)
    page.goto("/games/grandprix/setup#draft=12345")
    expect(page.locator("#preview")).to_contain_text("9 spaces")
    page.goto("/games/grandprix/editor")
    expect(page.locator("#text")).to_have_value(OLD)
    blank(page)
    tap(page, "#open-drafts", "[aria-label='Delete Kür']", "#confirm .danger")
    expect(page.locator("#kept li")).to_have_count(1)
    assert "Kür" not in on_the_server(page, "grandprix")


def test_the_page_says_when_the_server_has_no_room(open_page, monkeypatch):
    monkeypatch.setattr("pacenote.store.drafts.BROWSER_DRAFTS", 0)
    page = editor(open_page, "bobsleigh")
    expect(page.locator("#keeping")).to_contain_text("not being kept on the server")
    fill(page, "name", "Here at least")
    page.reload()
    assert data(page)["name"] == "Here at least"
