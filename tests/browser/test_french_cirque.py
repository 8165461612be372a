"""Le Grand Cirque on a phone, for somebody who reads no English."""

import re

import pytest
from msgspec import to_builtins
from playwright.sync_api import expect

from pacenote.files.courses import shipped_course
from pacenote.games.cirque.packs import standard_pack
from pacenote.games.cirque.phases import Acting, Quizzing
from tests.browser.driving import PHONE, click, idle
from tests.browser.test_cirque import plotting
from tests.browser.test_training import opened, tap
from tests.browser.translation import assert_translated
from tests.games.cirque.ui.web.ring import sprint

NAMES = ("Ann", "The Sprint", "The Pump", "The Major", "Geese", "Bailiffs")


@pytest.fixture
def visit(open_page, host, pseudo):
    page = open_page("/games/cirque/rules", PHONE, locale="fr-FR")

    def visit(match, path="", **how):
        page.goto(f"/tables/{host.create(match, **how)}{path}")
        if not path:
            idle(page)
        assert_translated(page, *NAMES)
        return page

    return visit


def press(page, *selectors):
    for selector in selectors:
        click(page, selector)
        assert_translated(page, *NAMES)


def test_entering_acting_and_real_dice(visit):
    visit(sprint(entered=""))
    page = visit(sprint(entered="clockwork"), typed_dice=True)
    press(page, "#suggest", "#manhandle", "#never-mind", "#action-2")


def test_plotting_ramming_attacking_and_the_referees_drawer(visit):
    match, seat = plotting()
    match.play_text(f"referee: move seat {2 - seat} to 30 20 facing 90")
    list(match.run())
    page = visit(match)
    page.click("#drawer summary")
    press(page, "#rule-place", "#never-mind", "#go")
    page.evaluate("scrollTo(0, 0)")
    expect(page.locator("#attack-pilot")).to_be_in_viewport()
    press(page, "#attack-pilot", "#look-0")


def test_a_question_and_the_race_on_paper(visit):
    match = sprint(pack=to_builtins(standard_pack()))
    match.play_text("referee: Lightning next turn")
    while not isinstance(match.state.phase, Quizzing):
        move = "manhandle" if isinstance(match.state.phase, Acting) else "pass"
        match.play_text(f"seat {match.pending.seats[0] + 1}: {move}")
        list(match.run())
    for path in ("", "/sheet", "/results"):
        visit(match, path)


def test_a_roll_on_the_analysis_board_and_a_lesson(open_page, host, pseudo):
    match, seat = plotting("Ann", "Bo")
    query = f"step={len(match.steps) - 1}&seat={seat + 1}"
    path = f"/tables/{host.create(match, hints=True)}/analysis?{query}"
    page = opened(open_page(path, PHONE, locale="fr-FR"))
    assert_translated(page, *NAMES)
    page.goto("/games/cirque/lesson/2")
    tap(opened(page), "#go")
    circuit = shipped_course("emerald-hell").layout
    assert_translated(page, circuit.name, *(line.name for line in circuit.lap))


def test_the_referees_console_stays_wholly_english(open_page):
    page = open_page("/games/cirque/console", PHONE, locale="fr-FR")
    assert page.get_attribute("html", "lang") == "en"
    assert not re.search("[éèà]", page.inner_text("main"))
