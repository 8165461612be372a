"""Each click and key in the editors does what it was meant to, however slow the answers are."""

import tomllib

import pytest
from playwright.sync_api import expect

from tests.browser.network import slow
from tests.browser.sketching import blank, fill, middle, source, still, tap

# For each game: a list that a blank course has or can be given, and what adds to it.
LISTS = {
    "bobsleigh": ("corners", ["#add-low", "#add-high", "#add-easy"]),
    "grandprix": ("hazards", ["#add-1", "#add-2", "#add-3", "#add-4"]),
    "rallyman": ("stages.0.road", ["#add-left", "#add-straight", "#add-right"]),
    "cirque": ("gates", ["#pick-gates"] * 3),
}


def editor(open_page, game):
    page = open_page(f"/games/{game}/editor")
    blank(page)
    return page


def entries(page, path):
    still(page)
    found = tomllib.loads(source(page))
    for key in path.split("."):
        found = found[int(key) if key.isdecimal() else key]
    return found


def with_four(open_page, game):
    """The second of four entries is picked."""
    page, (path, adders) = editor(open_page, game), LISTS[game]
    tap(page, *adders, f'[id="pick-{path}.1"]')
    before = entries(page, path)
    assert len(before) == 4
    return page, path, before


def click(page, *selectors):
    for selector in selectors:
        page.click(selector)


def test_corners_are_added_in_the_order_of_the_clicks(open_page):
    page = editor(open_page, "bobsleigh")
    with slow(page):
        click(page, "#add-easy", "#add-low", "#add-high")
    assert [each["kind"] for each in entries(page, "corners")[1:]] == ["easy", "low", "high"]


def test_legs_are_added_in_the_order_of_the_clicks(open_page):
    page = editor(open_page, "rallyman")
    tap(page, "#new-stage-via", "#offer-0 summary")
    legs = ["#leg-0-1", "#leg-0-0"]
    with slow(page):
        click(page, *legs)
    _, *added = entries(page, "stages.1.via")
    for leg, button in zip(added, legs, strict=True):
        expect(page.locator(button)).to_contain_text(leg["route"])


def test_gates_are_added_as_they_would_be_with_no_delay(open_page):
    page = editor(open_page, "cirque")
    tap(page, "#pick-start", "#pick-gates", "#pick-gates")
    wanted = entries(page, "gates")
    tap(page, "#undo", "#undo", "#pick-start")
    with slow(page):
        click(page, "#pick-gates", "#pick-gates")
    assert entries(page, "gates") == wanted


@pytest.mark.parametrize("game", LISTS)
def test_remove_takes_one_entry_however_it_is_clicked_twice(open_page, game):
    page, path, before = with_four(open_page, game)
    remove = f'[id="remove-{path}"]'
    with slow(page):
        click(page, remove, remove)
    assert entries(page, path) == [before[0], *before[2:]]
    expect(page.locator("#notice")).to_be_empty()

    # The answer comes between the two halves of a double click.
    tap(page, remove)
    page.dispatch_event(remove, "click", {"detail": 2})
    assert entries(page, path) == [before[0], before[3]]


@pytest.mark.parametrize("game", LISTS)
def test_a_pick_stays_with_its_entry_when_an_earlier_one_goes(open_page, game):
    page, path, before = with_four(open_page, game)
    with slow(page):
        click(page, f'[id="remove-{path}"]', f'[id="pick-{path}.3"]')
        page.keyboard.press("Delete")
    assert entries(page, path) == [before[0], before[2]]


@pytest.mark.parametrize("game", ["bobsleigh", "rallyman", "cirque"])
def test_an_entry_moves_once_for_each_click_and_its_field_goes_with_it(open_page, game):
    page, path, before = with_four(open_page, game)
    with slow(page):
        click(page, f'[id="later-{path}"]', f'[id="later-{path}"]')
        page.fill(f'[id="set-{path}.1.name"]', "Mo")
    still(page)
    page.keyboard.type("ved")
    page.keyboard.press("Tab")
    assert entries(page, path) == [before[0], *before[2:], before[1] | {"name": "Moved"}]


def test_an_edit_after_an_undo_finds_its_entry_or_says_that_it_has_gone(open_page):
    page, path, before = with_four(open_page, "bobsleigh")
    tap(page, "#remove-corners")
    with slow(page):
        page.click("#undo")
        page.select_option('[id="set-corners.1.kind"]', "slingshot")
    assert entries(page, path) == [*before[:2], before[2] | {"kind": "slingshot"}, before[3]]

    tap(page, "#undo", '[id="pick-corners.0"]', "#add-combination")
    with slow(page):
        page.click("#undo")
        page.select_option('[id="set-corners.1.kind"]', "slingshot")
    assert entries(page, path) == before
    expect(page.locator("#notice")).to_contain_text("had already gone")


def test_a_drag_over_a_board_that_is_being_laid_out_again_is_refused(open_page):
    page, path, before = with_four(open_page, "bobsleigh")
    start, end = (middle(page, f'#handles [data-pick="corners.{n}"] path') for n in (3, 2))
    with slow(page):
        page.click("#remove-corners")
        page.mouse.move(*start)
        page.mouse.down()
        page.mouse.move(*end, steps=3)
        page.mouse.up()
    assert entries(page, path) == [before[0], *before[2:]]
    expect(page.locator("#notice")).to_contain_text("Do it again")


def test_the_editors_own_example_is_typed_straight_after_blank(open_page):
    page = open_page("/games/rallyman/editor")
    still(page)
    page.click("#open-drafts")
    with slow(page):
        page.click("[data-start=blank]")
        page.keyboard.type("L2 S5 R4 B3")
    example = [
        {"straight": 4},
        {"corner": "left", "inside": 2},
        {"straight": 5},
        {"corner": "right", "inside": 4},
        {"bump": 3},
        {"straight": 3},
    ]
    assert entries(page, "stages.0.road") == example
    expect(page.locator("#drafts")).to_be_hidden()

    # A space presses the focused button only when it is not between two calls.
    page.focus("#add-left")
    page.keyboard.type("S12 S10 ")
    assert entries(page, "stages.0.road") == [*example, {"straight": 12}, {"straight": 10}]
    page.keyboard.press("Tab")
    page.keyboard.press("Space")
    assert entries(page, "stages.0.road")[-1] == {"corner": "right", "inside": 3}


def test_a_report_leads_back_to_the_course_that_it_tested(open_page, monkeypatch):
    monkeypatch.setattr("pacenote.web.routes.reports._RACES", 2)
    monkeypatch.setattr("pacenote.web.routes.reports._BOTS", "random")
    page = editor(open_page, "grandprix")
    fill(page, "length", "3")
    fill(page, "name", "Tested")
    address, text = page.url, source(page)
    other = page.context.new_page()
    other.goto("/games/grandprix/editor")
    blank(other)
    page.click("text=Balance report")
    link = page.get_by_role("link", name="Course editor")
    link.click(timeout=300_000)
    still(page)
    assert (page.url, source(page)) == (address, text)

    fill(page, "name", "Changed since")
    page.go_back()
    link.click()
    still(page)
    assert source(page) == text
    tap(page, "#open-drafts")
    expect(page.locator("#kept")).to_contain_text("Changed since")
