"""Rally Grand Prix, driven as a person would."""

import pytest
from playwright.sync_api import expect

from pacenote.files.courses import shipped_course
from tests.browser.driving import PHONE, assert_accessible, click, idle, press
from tests.games.grandprix.table import NAMES, new_match, track

LONG_NAME = "Wolfeschlegelsteinhausenbergerdorff" + "x" * 25


def enter_roll(page, *faces):
    for number, face in enumerate(faces, 1):
        page.check(f'[name="die-{number}"][value="{face}"]')
    click(page, "text=Enter the roll")


def test_a_newcomer_races_to_the_end_by_button_key_and_board(open_page):
    page = open_page()
    page.click('[action="/games/grandprix/quick-race"] button')
    idle(page)
    ways = [
        lambda: click(page, "#sticker-controlled", "#sticker-controlled"),
        lambda: press(page, "c"),
        lambda: click(page, "#speed-high"),
    ]
    choices = 0
    while page.locator("#speed-high").count():
        expect(page.locator("#panel .guide")).to_be_visible()
        ways[choices % len(ways)]()
        choices += 1
    assert choices >= len(ways)
    page.click("text=See the results")
    expect(page.locator(".podium li")).to_have_count(4)
    expect(page.locator(".statistics tbody")).to_contain_text("Over the line")


def test_with_real_dice_each_check_plays_out_and_says_why_the_car_stopped(open_page, host):
    match = new_match(track(hazards={2: "check-2"}), 2, grid="seats")
    page = open_page(
        f"/tables/{host.create(match, typed_dice=True)}", reduced_motion="no-preference"
    )
    idle(page)
    enter_roll(page, 5, 1)
    press(page, "h")
    expect(page.locator(".need")).to_have_text("7 or less")
    enter_roll(page, 4, 4)
    expect(page.locator("#dice .verdict")).to_have_text("Fails8, needing 7 or less")
    click(page, "#face-2")
    expect(page.locator("#log")).to_contain_text(
        "Ann is stopped at space 2, 3 short of the Sticker"
    )
    expect(page.locator(".tower li").first).to_contain_text("Control 8")


@pytest.mark.parametrize("scheme", ["light", "dark"])
@pytest.mark.parametrize("size", [(1366, 768), PHONE], ids=["desktop", "phone"])
def test_axe_finds_nothing_serious_and_nothing_overflows(open_page, host, size, scheme):
    layout, names = shipped_course("county-fair").layout, (LONG_NAME, *NAMES[1:])
    finished = new_match(layout, 8, bots=("novice",) * 8, names=names)
    list(finished.run())
    over = f"/tables/{host.create(finished)}"
    page = open_page(size=size, color_scheme=scheme)
    game = "/games/grandprix"
    for path in (f"{game}/rules", f"{game}/setup", f"{over}/sheet", f"{over}/results"):
        page.goto(path)
        assert_accessible(page)

    for path in (f"{over}/replay", over):
        page.goto(path)
        idle(page)
        assert_accessible(page)

    racing = new_match(layout, 8, names=names, grid="seats", vehicle="bikes")
    page.goto(f"/tables/{host.create(racing, typed_dice=True)}")
    idle(page)
    for act in (lambda: enter_roll(page, 6, 4), lambda: press(page, "h")):
        act()
        assert_accessible(page)
    enter_roll(page, 6, 6)
    expect(page.locator(".control-check.failed")).to_be_visible()
    assert_accessible(page)
