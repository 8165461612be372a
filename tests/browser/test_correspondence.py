"""Play by correspondence, at separate browsers in separate time zones."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.driving import PHONE, assert_accessible, click, idle
from tests.by_post import shipped_match
from tests.consulting import steps_of
from tests.distance import move
from tests.hosts import NO_HAZARDS, new_match, settle

LONDON = {"zone": "Europe/London"}
TOKYO = {"zone": "Asia/Tokyo", "size": PHONE, "color_scheme": "dark"}


@pytest.fixture
def host(office):
    """Its own scheduler goes round, by the office's calendar."""
    return office.host


@pytest.fixture
def open_page(open_page):
    """Chromium sometimes drops an emulated zone as a page navigates, so the default is set here."""

    def in_zone(path, zone, **settings):
        page = open_page("about:blank", **settings)
        page.add_init_script(f"""
            Intl.DateTimeFormat = class extends Intl.DateTimeFormat {{
                constructor(locale, rest) {{ super(locale, {{timeZone: "{zone}", ...rest}}); }}
            }};
        """)
        page.goto(path)
        return page

    return in_zone


def at_table(open_page, table, seat, **settings):
    page = open_page(f"/tables/{table.id}/join#{table.seats[seat]}", **settings)
    idle(page)
    return page


def expect_time(part, day, hour, zone):
    """Whichever way the browser's language writes it."""
    hours = f"(0?{hour}|{hour % 12})"
    expect(part).to_contain_text(re.compile(rf"\b{day}\b.* {hours}:\d\d.*{re.escape(zone)}"))


def open_sheet(page, run):
    if run > 1:
        page.click(f"#open-sheet:has-text('run {run}')")
    expect(page.locator(".order-sheet h2")).to_contain_text(f"run {run}")
    idle(page)


def test_friends_finish_a_bobsleigh_with_a_missed_deadline(open_page, office):
    ann = open_page("/games/bobsleigh/setup?pace=correspondence", **LONDON)
    ann.check("[name=course][value=larch-hollow]")
    ann.fill("[name=at]", "20:00")
    expect(ann.locator("[name=zone]")).to_have_value("Europe/London")
    assert_accessible(ann)
    ann.click("text=Invite the others")
    bo = open_page(ann.input_value("#link-invitation"), **TOKYO)
    for page, name in (ann, "Ann"), (bo, "Bo"):
        page.fill("#claim [name=name]", name)
        page.click("text=Sit down")
        expect(page.locator("#claim [name=name]:visible")).to_have_count(0)
    clock = ann.locator("#clock")
    expect_time(clock, 4, 20, "GMT")
    expect(clock).to_contain_text("in 2 days")
    expect_time(bo.locator("#clock"), 5, 5, "GMT+9")
    race = ann.url

    # Run 1: Ann only saves her orders, and Bo has gone.
    open_sheet(ann, 1)
    click(ann, "#pick-1-5", "#plan-save")
    expect(ann.locator("#planned")).to_contain_text("Saved for the deadline")
    assert_accessible(ann)
    bo.goto("/")
    office.run_for(56.5)
    expect(clock).to_contain_text("Overdue")
    office.run_for(1)
    expect_time(clock, 6, 20, "GMT")
    bo.goto(race)
    expect(bo.locator("#since")).to_contain_text("Bo missed the deadline, so it is an NMR")
    idle(bo)
    assert_accessible(bo)
    bo.click("#since-replay")
    expect(bo.locator("#position")).to_have_text(bo.get_attribute("#scrubber", "max"))

    # He is off again, and this time he says so.
    bo.goto(f"{race}/seats")
    bo.select_option("[name=days]", "3")
    assert_accessible(bo)
    bo.click("text=Call a holiday")
    bo.click("#confirm [value=yes]")
    expect(clock).to_contain_text("Bo is away until")
    expect_time(clock, 7, 21, "GMT")
    assert_accessible(ann)
    office.run_for(72)
    expect_time(clock, 9, 20, "GMT")

    bo.goto(race)
    for run in 2, 3, 4:
        for page in ann, bo:
            open_sheet(page, run)
            click(page, "#seal")
    for page in ann, bo:
        expect(page.locator(".flag")).to_contain_text("win")
    expect(bo.locator("#since")).to_be_hidden()
    steps = steps_of(office.host, race.rpartition("/")[2])
    assert (steps[0][:12], steps[1]) == ("seat 1: 35S ", "seat 2: nmr")


def test_a_game_master_mixes_web_orders_with_emails(open_page, office):
    gm = open_page("/games/bobsleigh/desk", **LONDON)
    gm.check("[name=course][value=larch-hollow]")
    gm.fill("[name=players]", "Ann, Bo, Cy")
    gm.click(".start-bar button")
    gm.check("[name=clock]")
    gm.click("text=Open it to the web")
    gm.click("text=Ann’s link")
    ann = open_page(gm.inner_text("#player-links pre >> nth=0"), **TOKYO)
    open_sheet(ann, 1)
    click(ann, "#seal")
    expect(ann.locator("#sealed")).to_contain_text("Only the game master")
    assert_accessible(ann)
    ann.set_viewport_size({"width": PHONE[0], "height": PHONE[1]})
    click(ann, "#change-orders", "#pick-1-5", "#tight-5", "#seal")
    expect(ann.locator("#sealed")).to_contain_text("35S")
    assert ann.evaluate("scrollY") == 0, "the word that the orders are in must be in sight"
    expect(gm.locator("#post-so-far")).to_contain_text("Ann by web")
    gm.fill("#orders-text", "Dear GM,\nBo: 3S 4S 3S 4S 3T")
    gm.click("text=Read the orders")
    expect(gm.locator("#post-so-far")).to_contain_text("Bo by post")
    expect_time(gm.locator("#post-so-far"), 4, 12, "GMT")
    assert_accessible(gm)
    office.run_for(49)
    expect(gm.locator("#moved-on")).to_be_visible()
    gm.click("text=Reload the desk")
    expect(gm.locator("#report")).to_contain_text("Friday 6 March 2026, 13:00 London time")
    expect(ann.locator("#open-sheet")).to_contain_text("run 2")


def test_a_rallyman_line_is_saved_and_then_sent_as_a_plan(open_page, office):
    table = office.open(new_match(**NO_HAZARDS))
    settle(office.host, table.id)
    move(office.host, table.id, 0, "tyres asphalt")
    page = at_table(open_page, table, 0, **LONDON)
    page.click("#planning summary")
    click(page, "#die-1", "#die-2")
    page.select_option("#plan-stop", "stop at 2 hazards")
    click(page, "#plan-save")
    expect(page.locator("#planned")).to_contain_text("1 · 2 · stop at 2 hazards")
    page.reload()
    idle(page)
    expect(page.locator(".line-dice li")).to_have_count(2)
    click(page, "#clear", "#plan-open", "#planning summary")
    assert_accessible(page)
    click(page, "#plan-send")
    assert steps_of(office.host, table.id)[-1] == "seat 1: stop"
    expect(page.locator("#planned")).to_have_count(0)


@pytest.mark.parametrize(("course", "told"), [("county-fair", "high"), ("dry-gulch", "straight")])
def test_the_next_turn_is_planned_out_of_turn(open_page, office, course, told):
    table = office.open(shipped_match(course))
    settle(office.host, table.id)
    while len(waiting := office.table(table).awaited()) > 1:
        for seat in waiting:
            move(office.host, table.id, seat, "enter steam")
    page = at_table(open_page, table, 1 - waiting[0], **TOKYO)
    click(page, "#planning summary")
    assert_accessible(page)
    click(page, "#plan-send")
    expect(page.locator("#planned")).to_contain_text("Planned for your next turn")
    assert told in office.table(table).meta.plans[1 - waiting[0]].lines
    click(page, "#plan-withdraw")
    assert office.table(table).meta.plans == {}
