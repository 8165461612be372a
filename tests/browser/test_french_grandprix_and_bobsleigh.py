"""Rally Grand Prix and Bobsleigh on a phone, in the pseudo-language."""

import pytest
from playwright.sync_api import expect

from pacenote.files.courses import shipped_course
from tests.browser.driving import PHONE, click, idle
from tests.browser.translation import assert_translated
from tests.games.bobsleigh.ice import Ice
from tests.games.grandprix.table import NAMES, new_match

pytestmark = pytest.mark.usefixtures("pseudo")

FAIR, LARCH = shipped_course("county-fair"), shipped_course("larch-hollow")
KNOWN = [*NAMES, *(it.name for it in (FAIR, LARCH, *LARCH.layout.corners))]


def visit(page, *paths):
    for path in paths:
        page.goto(path)
        if page.locator("#table").count():
            page.wait_for_selector('#table[data-shown][aria-busy="false"]')
        assert_translated(page, *KNOWN)


def test_a_grand_prix(open_page, host):
    table = f"/tables/{host.create(new_match(FAIR.layout), typed_dice=True)}"
    page = open_page(table, PHONE, locale="fr-FR")
    idle(page)
    for faces in (6, 6), (1, 2), (6, 1):
        assert_translated(page, *KNOWN)
        enter_roll(page, faces)
    click(page, "#sticker-high")
    assert_translated(page, *KNOWN)
    click(page, "#speed-high")
    assert_translated(page, *KNOWN)
    enter_roll(page, (6, 6))
    expect(page.locator(".control-check.failed")).to_be_visible()
    assert_translated(page, *KNOWN)

    finished = new_match(FAIR.layout, 4, bots=("novice",) * 4)
    list(finished.run())
    over, board = f"/tables/{host.create(finished)}", "/games/grandprix/analysis/county-fair"
    visit(page, over, f"{over}/sheet", "/games/grandprix/lesson/5")
    visit(page, *(f"{board}?at=space1=9,space2=11,dice=5-2&tab={tab}" for tab in ("", "heat")))


def enter_roll(page, faces):
    for number, face in enumerate(faces, 1):
        page.check(f'[name="die-{number}"][value="{face}"]')
    click(page, 'form:has([name="die-1"]) button')


def test_a_bobsleigh_competition(open_page, host):
    table = f"/tables/{host.create(Ice(LARCH, ('Ann', 'Bo'), runs=1))}"
    page = open_page(table, PHONE, locale="fr-FR")
    idle(page)
    for press in (
        "open-sheet",
        "push-cut-4",
        "push-cut-2",
        "enter-bob",
        "seal",
        "open-sheet",
        "seal",
    ):
        assert_translated(page, *KNOWN)
        click(page, f"#{press}")
    expect(page.locator("#run-1")).to_be_visible()
    board = "/games/bobsleigh/analysis/larch-hollow?at=run=4,c1=3"
    visit(page, table, f"{table}/sheet", "/games/bobsleigh/lesson/7")
    visit(page, *(f"{board}&tab={tab}" for tab in ("", "corners", "heat")))
    visit(page, f"{board}&then=-S 3S 3S 3S 3S")

    page.goto("/games/bobsleigh/desk")
    expect(page.locator("html")).to_have_attribute("lang", "en")
