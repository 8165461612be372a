"""What a driver needs is in sight on a phone, and nothing lies over it."""

from itertools import combinations

import pytest
from playwright.sync_api import expect

from tests.browser.driving import PHONE, click, idle, press
from tests.consulting import prepared, quick_match, raced, steps_of
from tests.hosts import NO_HAZARDS, SNOWY, new_match
from tests.shipped import NAMES

SAFARI = (390, 664)
"""This much of an iPhone's screen is left between the browser's bars."""

_BOXES = """all => all.map((each) => {
  const range = document.createRange();
  range.selectNodeContents(each);
  const { left, top, right, bottom } = (each.matches("small") ? range : each).getBoundingClientRect();
  return { left, top, right, bottom };
})"""  # noqa: E501


def assert_apart(page, selector, least):
    boxes = page.locator(selector).evaluate_all(_BOXES)
    assert len(boxes) >= least
    for a, b in combinations(boxes, 2):
        across = min(a["right"], b["right"]) - max(a["left"], b["left"])
        down = min(a["bottom"], b["bottom"]) - max(a["top"], b["top"])
        assert min(across, down) <= 0, (a, b)


def at_table(open_page, table_id, size=PHONE, **settings):
    page = open_page(f"/tables/{table_id}", size, **settings)
    idle(page)
    return page


@pytest.mark.parametrize("name", NAMES)
def test_the_co_drivers_buttons_leave_the_commentary_clear(open_page, host, name):
    match = raced(quick_match(name, ("Ann", "bot:novice")), "random", 1)
    page = at_table(open_page, prepared(host, host.create(match, hints=True)))
    expect(page.locator("#hint")).to_be_visible()
    page.locator("#caption").evaluate("caption => caption.textContent = 'and so on '.repeat(12)")
    for width, height in (320, 568), SAFARI, (820, 600), (1366, 768):
        page.set_viewport_size({"width": width, "height": height})
        assert_apart(page, "#caption, #ask button, .camera", 3)


def test_a_time_trials_hazards_and_odds_stay_above_the_bottom_bar(open_page):
    page = open_page("/games/rallyman/trial", SAFARI)
    page.click("text=First Gear")
    page.click("text=On to the start line")
    page.click("text=Start the run")
    idle(page)
    expect(page.locator("#tips")).to_be_empty()
    dice = page.locator(".tray").bounding_box()["y"]
    for keys in "12", "r":
        press(page, *keys)
        bar = page.locator(".commit").bounding_box()["y"]
        boxes = page.locator(".hazards, .tray small").evaluate_all(_BOXES)
        assert max(box["bottom"] for box in boxes) <= bar
        expect(page.locator("#summary")).to_be_in_viewport(ratio=1)
        assert page.locator(".tray").bounding_box()["y"] == dice


@pytest.mark.parametrize("locale", ["en-GB", "fr-FR"])
@pytest.mark.parametrize("next_part", ["{ bump = 2 }", "{ corner = 'left', inside = 1 }"])
def test_the_captions_under_the_dice_keep_apart(open_page, host, next_part, locale):
    match = new_match(road=f"{{ straight = 3 }}, {next_part}, {{ straight = 5 }}", **NO_HAZARDS)
    page = at_table(open_page, host.create(match), (320, 568), locale=locale)
    click(page, "#die-1", "#die-2", "#die-3", "#drive", "#stop")
    assert page.locator(".tray .warn").count() >= 4
    assert_apart(page, ".tray small", 7)


def test_where_no_snow_can_lie_everybody_starts_on_asphalt_unasked(open_page, host):
    table_id = host.create(new_match(("Ann", "bot:novice", "Bo")))
    page = at_table(open_page, table_id)
    expect(page.locator("#die-1")).to_be_visible()
    fitted = [step for step in steps_of(host, table_id) if "seat 2" not in step]
    assert fitted == ["seat 1: tyres asphalt", "seat 3: tyres asphalt"]
    expect(page.locator("#take-back")).to_have_attribute("aria-disabled", "true")


def test_tyres_for_snow_are_chosen_over_a_close_view_of_the_start(open_page, host):
    table_id = host.create(new_match(road=SNOWY + ", { straight = 40 }"))
    page = at_table(open_page, table_id)
    expect(page.locator("#answer-tyres-snow")).to_be_visible()
    assert steps_of(host, table_id) == []
    frame, world = (page.locator(each).bounding_box() for each in ("#board", "#world"))
    assert world["height"] > 1.5 * frame["height"]
    expect(page.locator("[data-piece=car-0]")).to_be_in_viewport()
    click(page, "#answer-tyres-asphalt", "#take-back")
    expect(page.locator("#answer-tyres-snow")).to_be_visible()
