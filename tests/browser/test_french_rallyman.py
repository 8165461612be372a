"""Rallyman's pages, in the pseudo-language on a phone."""

import pytest
from playwright.sync_api import expect

from pacenote.games.rallyman import shipped
from pacenote.games.rallyman.ui import GAME
from pacenote.kit.files import shipped_course
from tests.browser.driving import PHONE, click, idle, press
from tests.browser.translation import assert_translated
from tests.consulting import race_on
from tests.hosts import SNOWY, course_text, finished_match, new_match

pytestmark = pytest.mark.usefixtures("pseudo")

NAMES = ("Ann", "Lane", "Bot 1", "Bot 2")


def shipped_names():
    rallies = [shipped_course(name).layout for name in GAME.courses]
    named = [*rallies, *shipped.zones()]
    named += [stage for rally in rallies for stage in rally.stages]
    named += [route for zone in shipped.zones() for route in zone.routes]
    named += [part for each in named for part in getattr(each, "road", ())]
    return [each.name for each in named if each.name]


def test_a_race_with_real_dice(open_page, host):
    table_id = host.create(new_match(road=SNOWY), typed_dice=True)
    page = open_page(f"/tables/{table_id}", PHONE, locale="fr-FR")
    idle(page)
    for selectors in (
        ["#answer-tyres-asphalt"],
        ["#die-1", "#die-2", "#gas-1"],
        ["#attack"],
        [".real-dice .primary"],
        ["#drive"],
        ["#die-2", "#die-3", "#gas-1", "#gas-2"],
        ["#drive"],
        ["[value=hazard]", "[value=hazard]"],
        ["#roll", "[value=hazard]"],
        ["#answer-keep-sisu"],
        ["[value=spin]"],
    ):
        assert_translated(page, *NAMES)
        click(page, *selectors)
    expect(page.locator("#die-1")).to_be_visible()
    assert_translated(page, *NAMES)


def test_the_sheet_the_results_and_the_rules(open_page, host):
    table = f"/tables/{host.create(finished_match(road=SNOWY, stages=2))}"
    page = open_page(f"{table}/sheet", PHONE, locale="fr-FR")
    assert_translated(page, *NAMES)
    page.goto(f"{table}/results")
    assert_translated(page, *NAMES)
    page.goto("/games/rallyman/rules")
    expect(page.locator("h2", has_text="La grosse attaque")).to_be_visible()


def test_the_set_up_form_and_its_builder(open_page):
    page = open_page("/games/rallyman/setup", PHONE, locale="fr-FR")
    page.click("label:has([name=source][value=builder])")
    expect(page.locator("#preview svg").first).to_be_visible()
    assert_translated(page, *shipped_names(), "Our own rally")


def test_a_time_trial_against_a_ghost(open_page, host):
    page = open_page("/games/rallyman/trial", PHONE, locale="fr-FR")
    lane = course_text("{ straight = 3 }").encode()
    file = {"name": "lane.toml", "mimeType": "text/plain", "buffer": lane}
    form = {"source": "file", "file": file}
    start_line = page.request.post("/games/rallyman/trial", multipart=form).url
    for ghost in False, True:
        page.goto(start_line)
        expect(page.locator(".par-time")).to_be_visible()
        assert_translated(page, *NAMES)
        page.fill("[name=name]", "Ann")
        page.click(".start-line .primary")
        idle(page)
        if ghost:
            press(page, "1", "r", "e")
            expect(page.locator("#gap")).to_be_visible()
            assert_translated(page, *NAMES)
        race_on(host, page.url.split("/")[-1], "best")
        expect(page.locator(".trial-verdict")).to_be_visible()
        idle(page)
        assert_translated(page, *NAMES)
    page.goto("/games/rallyman/trial")
    assert_translated(page, *NAMES, *shipped_names())
