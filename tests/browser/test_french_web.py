"""The pages that every game shares, in French and on a phone."""

import pytest
from playwright.sync_api import expect

from tests.browser.driving import PHONE, assert_accessible, idle
from tests.browser.translation import assert_translated
from tests.distance import move, seated
from tests.hosts import NO_HAZARDS, new_match

pytestmark = pytest.mark.slow


def test_two_people_read_one_race_each_in_their_own_language(open_page, host):
    table = seated(host, new_match(["Ann", "Bo"], **NO_HAZARDS))
    ann, bo = (
        open_page(f"/tables/{table.id}/join#{table.seats[seat]}", PHONE, False, locale=locale)
        for seat, locale in enumerate(["fr-FR", "en-GB"])
    )
    for page in ann, bo:
        idle(page)
    with host.table(table.id) as held:
        (first,) = held.awaited()
    move(host, table.id, first, "1")
    for page in ann, bo:
        expect(page.locator("#log")).to_contain_text("Ann")
        page.click("#chat-toggle")
    bo.fill("#say input", "Your turn")
    bo.press("#say input", "Enter")
    for page in ann, bo:
        expect(page.locator("#messages bdi").last).to_have_text("Your turn")
    expect(ann.locator(".told bdi").first).to_have_text("Ann prend la place 1.")
    expect(bo.locator(".told bdi").first).to_have_text("Ann takes seat 1.")
    expect(ann.locator("#log-title")).to_have_text("Journal de course")
    expect(bo.locator("#log-title")).to_have_text("Race log")
    english = bo.text_content("#log")

    # Each goes over to the other's language, whatever their browser asks for.
    for page, code, title in (bo, "fr", "Journal de course"), (ann, "en", "Race log"):
        page.click("#chat-close")
        page.select_option("#language", code)
        expect(page.locator("#log-title")).to_have_text(title)
        idle(page)
    expect(bo.locator(".told bdi").first).to_have_text("Ann prend la place 1.")
    expect(ann.locator(".told bdi").first).to_have_text("Ann takes seat 1.")
    assert ann.text_content("#log") != bo.text_content("#log") != english
    assert_accessible(bo)


def test_from_the_front_page_to_the_results_nothing_is_left_in_english(pseudo, open_page, host):
    page = open_page("/games/grandprix/setup?pace=correspondence", PHONE, locale="fr-FR")
    courses = page.locator(".course strong").all_text_contents()
    names = "Ann", "Driver", *courses
    assert_translated(page, *names)
    page.click(".start-bar button")
    page.fill("#claim [name=name]", "Ann")
    assert_translated(page, *names)
    page.click("#claim summary")
    page.fill("#claim [name=entropy]", "fixed for the test")
    with page.expect_navigation():  # The socket may show the seat taken before the page is left.
        page.click("#claim .primary")
    page.click("#start button")
    idle(page)
    here = page.url
    names += tuple(page.locator("#art text").all_text_contents())  # The track's name is painted.
    page.wait_for_selector("#messages .told", state="attached")
    assert_translated(page, *names)
    assert page.evaluate(
        "(nav => nav.scrollWidth <= nav.clientWidth)(document.querySelector('nav'))"
    )
    for path in "seats", "dice", "results", "log", "replay":
        page.goto(f"{here}/{path}")
        assert_translated(page, *names)
    idle(page)
    page.goto("/")
    assert_translated(
        page, *names, *page.locator(".poster-art text, #daily strong").all_text_contents()
    )
