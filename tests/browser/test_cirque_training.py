"""Le Grand Cirque's analysis board and first lesson, by touch on a phone."""

from playwright.sync_api import expect

from tests.browser.driving import PHONE, assert_accessible
from tests.browser.test_cirque import GHOST, by_finger, middle, plotting, shifted
from tests.browser.test_training import opened, tap

TOUCH = {"size": PHONE, "has_touch": True, "is_mobile": True}


def drag_ghost(page, across, down):
    before = page.inner_text("#plot-words")
    by_finger(page, start := middle(page, GHOST), shifted(start, across, down))
    expect(page.locator("#plot-words")).not_to_have_text(before, use_inner_text=True)


def test_a_move_is_rolled_dragged_and_played_on_the_analysis_board(open_page, host):
    match, seat = plotting("Ann", "Bo")
    query = f"step={len(match.steps) - 1}&seat={seat + 1}"
    page = opened(open_page(f"/tables/{host.create(match, hints=True)}/analysis?{query}", **TOUCH))
    assert_accessible(page)
    page.check("[name=die-1][value='6']")
    page.check("[name=die-2][value='5']")
    tap(page, "[name=die-3][value='4']")
    tap(page, "#view-own")
    expect(page.locator("#panel .heading")).to_contain_text("has 15″ to drive")
    drag_ghost(page, 0, -50)

    page.click(f"#look-{1 - seat}")
    expect(page.locator(".peek h2")).to_contain_text(match.names[1 - seat])
    page.click("text=Put it back")
    tap(page, "#go")
    assert "then=6,5,4&then=left" in page.url


def test_an_exercise_is_failed_and_then_passed_by_dragging(open_page):
    page = opened(open_page("/games/cirque/lesson/2", operator=False, **TOUCH))
    expect(page.locator("#suggest")).to_be_hidden()
    expect(page.locator("#go")).to_be_in_viewport()
    assert_accessible(page)
    tap(page, "#go")
    expect(page.locator("#verdict")).to_contain_text("Not yet")
    tap(page, "#again")
    drag_ghost(page, 85, -45)
    tap(page, "#go")
    expect(page.locator("#verdict")).to_contain_text("Right")
