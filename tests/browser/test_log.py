from playwright.sync_api import expect

from tests.browser.driving import PHONE, assert_accessible, idle
from tests.consulting import raced
from tests.hosts import NO_HAZARDS, new_match

EARLIER = "text=Show earlier lines"


def test_the_log_goes_back_to_the_start_and_stays_whole_as_the_race_goes_on(open_page, host):
    match = raced(new_match(("Ann", "Bo"), "{ straight = 400 }", **NO_HAZARDS), steps=120)
    table_id = host.create(match)
    page = open_page(f"/tables/{table_id}", PHONE)
    idle(page)
    lines = page.locator("#log li")

    def race_to(steps):
        with host.table(table_id) as table:
            table.change(lambda: raced(table.match, steps=steps))
            told = [line for step in table.match.steps for line in table.match.narrate(step)]
        expect(page.locator("#table")).to_have_attribute("data-shown", str(steps))
        return told[::-1]

    assert lines.count() < 70
    assert_accessible(page)
    page.dblclick(EARLIER)
    expect(lines).to_have_text(race_to(120))
    expect(lines).to_have_text(race_to(130))
    expect(page.locator(EARLIER)).to_have_count(0)


def test_a_jump_in_the_replay_leaves_a_gap_that_can_be_filled(open_page, host):
    match = raced(new_match(("Ann", "Bo"), "{ straight = 400 }", **NO_HAZARDS), steps=300)
    page = open_page(f"/tables/{host.create(match)}/replay")
    lines = page.locator("#log li")
    expect(lines).to_have_text(["Nothing has happened yet."])
    for step in (150, 300, 140):
        idle(page)
        page.fill("#scrubber", str(step))
        expect(page.locator("#table")).to_have_attribute("data-shown", str(step))
        page.click(EARLIER)
        told = [line for each in match.steps[:step] for line in match.narrate(each)]
        expect(lines).to_have_text(told[::-1])
