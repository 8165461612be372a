"""The analysis board and training, on a phone."""

from playwright.sync_api import expect

from pacenote.analysis.review import review
from pacenote.hosting.meta import HOST
from tests.browser.driving import PHONE, assert_accessible
from tests.consulting import raced
from tests.hosts import new_match


def tap(page, selector):
    """Tap, and wait for the position that it leads to."""
    before = page.locator("#table").get_attribute("data-shown")
    page.click(selector)
    expect(page.locator("#table")).not_to_have_attribute("data-shown", before)


def choose(page, **dials):
    for name, value in dials.items():
        before = page.locator("#table").get_attribute("data-shown")
        page.select_option(f"#dial-{name}", str(value))
        expect(page.locator("#table")).not_to_have_attribute("data-shown", before)


def opened(page):
    page.wait_for_selector("#table[data-shown]")
    return page


def test_a_position_is_set_up_followed_and_shared(open_page):
    page = open_page("/games/rallyman/training", PHONE, operator=False)
    expect(page.locator("#form-title")).to_be_visible()
    assert_accessible(page)
    page.click("text=Analysis board")
    page.click("label.course:has-text('First Gear')")
    page.click("text=Open the board")
    tap(opened(page), '.spots [data-at^="space=4,"]')
    choose(page, gear=4, markers=3, flats=1)
    assert page.url.endswith("?at=space=4,gear=4,markers=3,flats=1,tyres=asphalt")
    assert_accessible(page)
    page.click("#option-2")
    expect(page.locator(".trace.shown")).to_have_class("trace option option-2 shown")
    figure = page.locator(".outlook strong").inner_text()

    choose(page, space=7)
    expect(page.locator("#dial-gear")).to_have_value("3")
    page.go_back()
    expect(page.locator("#dial-gear")).to_have_value("4")
    page.click("#sharing summary")
    page.fill("#typed-code", "space=7,gear=5")
    page.click("text=Set it up")
    expect(page.locator("#notice")).to_contain_text("gear: no car is on the inside")
    expect(page.locator("#typed-code")).to_have_value("space=7,gear=5")

    tap(page, "#view-own")
    tap(page, "#die-3")
    page.reload()
    tap(opened(page), "#roll")
    page.dblclick("button[value=hazard]")
    expect(page.locator(".hazards .lit")).to_have_count(1)
    assert page.url.count("then=") == 2
    page.go_back()
    expect(page.locator("#falls")).to_be_visible()
    page.go_back()
    expect(page.locator("#view-heat")).to_be_visible()
    tap(page, "#view-heat")
    assert_accessible(page)

    page.click("#sharing summary")
    friend = opened(open_page(page.input_value("#link-position"), operator=False))
    expect(friend.locator(".outlook strong")).to_have_text(figure)
    expect(friend.locator("#dial-flats")).to_have_value("1")


def test_a_puzzle_takes_a_second_answer_that_is_as_good(open_page):
    path = "/games/rallyman/puzzle/first-gear?at=space=18,gear=1,markers=2,tyres=asphalt"
    page = opened(open_page(path, PHONE, operator=False))
    expect(page.locator(".trace")).to_have_count(0)
    assert_accessible(page)

    def plan(*dice):
        for die in dice:
            tap(page, f"#{die}")

    plan("die-1", "die-2", "die-3", "die-4", "die-5", "gas-1")
    tap(page, "#drive")
    expect(page.locator("#verdict")).to_contain_text("It costs")
    tap(page, "#again")
    plan("die-1", "die-2", "die-3", "die-4", "die-5", "gas-1")
    tap(page, "#attack")
    expect(page.locator("#verdict")).to_contain_text("As good")
    expect(page.locator("#option-1")).to_contain_text("1, 2, 3, 4, 5, gas, gas")
    assert_accessible(page)
    page.click("#next")
    page.wait_for_url(lambda url: "/puzzle/" in url and path not in url)
    expect(opened(page).locator(".task")).to_be_visible()


def test_a_driver_meets_their_own_mistake_again(open_page, host):
    match = raced(new_match(), "novice")
    with host.table(host.create(match)) as table:
        link = f"/tables/{table.id}/join#{table.meta.links[HOST]}"
    page = open_page(link, PHONE, operator=False)
    page.wait_for_url(lambda url: "join" not in url)
    page.goto("/games/rallyman/training")
    expect(page.locator(".habits")).to_contain_text("a stage")
    assert_accessible(page)
    page.click("a:has-text('again')")
    assert f"/tables/{table.id}/puzzle?step={review(match)[0].worst(1)[0].step}" in opened(page).url
    tap(page, "#give-up")
    expect(page.locator("#option-1")).to_contain_text("Best")
    page.click("text=Explore")
    expect(opened(page).locator("#play-1")).to_be_visible()
