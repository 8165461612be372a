"""Whole races, driven as a person would."""

import json
from pathlib import Path

from playwright.sync_api import expect

from pacenote.files.records import parse_record
from tests.browser.driving import PHONE, assert_accessible, click, idle, offered, press


def answer_by_click(page):
    """One careful decision: point at a safe space, attack for the first markers, stop early."""
    if page.locator("#panel .answer").count():
        return click(page, "#panel .answer.primary")
    guide = page.inner_text("#panel .guide")
    if offered(page, "#stop") and ("One more hazard" in guide or not offered(page, "#roll")):
        return click(page, "#stop")
    if not offered(page, "#roll"):
        if "faces are known" in guide:
            return click(page, "#way-1")
        kinds = [each.get_attribute("class") for each in page.locator(".reach").all()]
        targets = [
            target
            for target, kind in zip(page.locator("#overlay [data-plan]").all(), kinds, strict=True)
            if "doubtful" not in kind and "shortcut" not in target.get_attribute("data-plan")
        ]
        short = [each for each in targets if each.get_attribute("data-plan").count("|") < 5]
        if not short:
            return click(page, ".tray button:not([aria-disabled]) >> nth=0")
        point_at(page, max(short, key=lambda each: len(each.get_attribute("data-plan"))))
        if offered(page, "#attack") and page.inner_text(".dashboard dd >> nth=0") == "0 s":
            return click(page, "#attack")
    page.click("#drive" if offered(page, "#drive") else "#roll")
    if page.locator("dialog[open]").count():
        page.click("dialog .danger")
    return idle(page)


def point_at(page, target):
    """A space in a corner is curved, so the middle of its box may lie outside it."""
    x, y = target.evaluate("""shape => {
        const box = shape.getBoundingClientRect(), inside = [];
        for (let x = box.left; x < box.right; x += 2)
            for (let y = box.top; y < box.bottom; y += 2)
                if (document.elementFromPoint(x, y) === shape) inside.push([x, y]);
        return inside[inside.length >> 1];
    }""")
    page.mouse.click(x, y)
    idle(page)
    assert offered(page, "#roll")


def test_a_three_stage_rally_by_clicks_against_three_bots(open_page):
    page = open_page()
    page.click("a[href='/games/rallyman/setup']")
    page.fill("[name=name-1]", "Zoë")
    page.select_option("[name=driver-4]", "random")
    page.click("text=Start the race")
    idle(page)
    stages = set()
    while not page.locator(".flag").count():
        stages.add(page.inner_text(".tower-title span"))
        answer_by_click(page)
    assert stages == {"SS1", "SS2", "SS3"}

    page.click("text=See the results")
    expect(page.locator(".podium li")).to_have_count(4)
    with page.expect_download() as download:
        page.click("text=Download the record")
    saved = Path(download.value.path()).read_bytes()
    match = parse_record(saved)
    mine = next(row for row in match.pending.standings if row.seat == 0)
    assert mine.finished
    minutes, seconds = divmod(mine.seconds, 60)
    expect(page.locator(".podium li", has_text="Zoë")).to_contain_text(f"{minutes}:{seconds:02}")
    assert any(step.startswith("seat 1: attack") for step in json.loads(saved)["steps"])


def tab_to(page, selector):
    for _ in range(40):
        if page.locator(f"{selector}:focus").count():
            return
        page.keyboard.press("Tab")
    raise AssertionError(f"Tab never reaches {selector}")


def test_a_stage_by_keyboard_at_phone_width(open_page, host):
    page = open_page(size=PHONE)
    tab_to(page, "form[action$='rallyman/quick-race'] button")
    page.keyboard.press("Enter")
    idle(page)
    tab_to(page, "#die-1")
    while not page.locator(".flag").count():
        expect(page.locator(".side :focus")).to_have_count(1)
        if page.locator("#panel .answer").count():
            press(page, "Enter")
            continue
        # Gear 2 suits every corner of this stage, unless dirt has lowered it.
        for key in ("1", "2", "g", "g"):
            if offered(page, f".tray [data-key='{key}']:not(.warn)"):
                press(page, key)
        if offered(page, "#roll"):
            press(page, "d" if offered(page, "#drive") else "r")
        if offered(page, "#stop"):
            press(page, "e")
    assert_accessible(page)
    tab_to(page, ".flag a")
    page.keyboard.press("Enter")
    expect(page.locator(".podium li:not(.out)", has_text="Driver")).to_have_count(1)
