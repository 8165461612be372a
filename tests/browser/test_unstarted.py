"""A page whose scripts fail to start says so."""

import pytest
from playwright.sync_api import expect

from tests.browser.driving import idle
from tests.browser.spoiling import FAULTS, spoil
from tests.hosts import new_match


@pytest.fixture
def table(address, host):
    return f"{address}/tables/{host.create(new_match())}"


def test_each_fault_is_told_with_its_cure(browser, table, monkeypatch):
    for fault in FAULTS:
        with monkeypatch.context() as patch, browser.new_page() as page:
            spoil(patch, fault)
            page.goto(table)
            expect(page.locator("#unstarted"), fault).to_be_in_viewport()


def test_scripts_that_are_turned_off_are_told_too(browser, table):
    with browser.new_page(java_script_enabled=False) as page:
        page.goto(table)
        assert "allow JavaScript" in page.inner_text("#unstarted")
        assert page.is_visible("#unstarted")


@pytest.mark.parametrize("late", ["startup.js", "camera.js"])
def test_a_slow_script_or_a_later_error_is_no_such_fault(browser, table, late):
    with browser.new_page() as page:
        held = []
        page.route(f"**/{late}", lambda route: held.append(route))
        page.goto(table, wait_until="commit")
        page.wait_for_selector(".masthead" if late == "startup.js" else "#table")
        while not held:
            page.evaluate("new Promise(requestAnimationFrame)")
        assert not page.is_visible("#unstarted")
        held[0].continue_()
        idle(page)
        page.wait_for_load_state()
        page.evaluate(
            "dispatchEvent(new ErrorEvent('error', {filename: `${origin}/static/table.js`}))"
        )
        assert not page.is_visible("#unstarted")
