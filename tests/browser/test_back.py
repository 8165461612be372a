"""Back, in a browser that keeps whole pages alive, as people's do and Playwright's does not."""

import os
import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser.conftest import ARGUMENTS
from tests.browser.driving import click
from tests.browser.sketching import blank, fill
from tests.hosts import bob_match


@pytest.fixture(scope="module")
def browser():
    path = os.environ.get("PACENOTE_CHROMIUM") or shutil.which("chromium")
    caching = {"ignore_default_args": ["--disable-back-forward-cache"]}
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=path, args=ARGUMENTS, **caching)
        yield browser
        browser.close()


def leave_and_return(page, meanwhile):
    """Gives the panel as it was at the moment that the page came back to life."""
    page.evaluate("""addEventListener("pageshow", () => {
        sessionStorage.shown = document.querySelector("#panel").innerHTML;
    }, true)""")
    page.goto(page.url.partition("#")[0] + "?again")
    meanwhile()
    with page.expect_event("load"):
        page.evaluate("history.back()")
    return page.evaluate("sessionStorage.shown")


def test_sealed_orders_do_not_come_back_for_the_next_person(open_page, host):
    page = open_page(f"/tables/{host.create(bob_match(['Ann', 'Bo']))}")
    click(page, "#open-sheet", "#tight-1")
    assert leave_and_return(page, lambda: click(page, "#open-sheet", "#seal")) == ""
    expect(page.locator("#panel")).to_contain_text("Pass to Bo")


def test_an_old_page_does_not_write_over_a_newer_draft(open_page):
    page = open_page("/games/bobsleigh/editor")
    blank(page)
    assert "New Run" in leave_and_return(page, lambda: fill(page, "name", "Newer"))
    expect(page.locator("#title")).to_have_text("Newer")
