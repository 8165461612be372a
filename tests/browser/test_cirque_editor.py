"""Le Grand Cirque's course editor, used as a designer would."""

import tomllib

from playwright.sync_api import expect

from pacenote.core.game import course_data
from pacenote.games.cirque.drawing import MARGIN, spot
from tests.browser.driving import PHONE, assert_accessible, click, idle, offered
from tests.browser.sketching import blank, drag, fill, source, still, tap

EDITOR = "/games/cirque/editor"


def on_screen(page, x, y):
    """A place on the table, in inches."""
    box = page.locator("#art").bounding_box()
    width = spot(draft(page)["width"], 0).real + MARGIN
    at = complex(box["x"], box["y"]) + spot(x, y) * box["width"] / width
    return at.real, at.imag


def draw(page, tool, *places):
    page.click(f"#pen-{tool}")
    for place in places:
        page.mouse.click(*on_screen(page, *place))
    still(page)


def draft(page):
    return tomllib.loads(source(page))


def keys(page, *pressed):
    """The name of a key, or the id of a button to press."""
    for key in pressed:
        if key.startswith("#"):
            page.focus(key)
        page.keyboard.press("Enter" if key.startswith("#") else key)
        still(page)


def test_a_course_is_built_from_blank_and_raced(open_page, host):
    page = open_page(EDITOR)
    blank(page)
    fill(page, "name", "Zoë’s Folly")
    draw(page, "gate", (76, 30))
    drag(page, '#handles [data-pick="gates.1"] rect', on_screen(page, 40, 14))
    drag(page, "#turner", on_screen(page, 30, 24))
    drag(page, "#leg-2", on_screen(page, 20, 32))
    assert [gate["at"] for gate in draft(page)["gates"]] == [[76, 30], [40, 14], [20, 32]]
    assert draft(page)["gates"][1]["heading"] == 225

    # A river right across the table cuts off a gate, until it is bridged.
    draw(page, "strip", (62, 0), (62, 60), (62, 60))
    expect(page.locator("#faults")).to_contain_text("cannot get here from the start")
    expect(page.locator("#pins .pin")).to_have_count(1)
    draw(page, "box", (57, 38), (67, 50))
    tap(page, "#paint-bridge")
    draw(page, "box", (57, 14), (67, 26))
    expect(page.locator("#pins .pin")).to_have_count(0)

    draw(page, "outline", (36, 24), (52, 24), (52, 32), (36, 32), (36, 24))
    tap(page, "#paint-forest")
    drag(page, "#side-0", on_screen(page, 44, 20))
    page.hover("#corner-2")
    page.mouse.down()
    page.mouse.move(*on_screen(page, 54, 22), steps=2)
    expect(page.locator("#band")).to_be_visible()
    page.mouse.up()
    still(page)
    tap(page, "#corner-4", "#cutter")
    assert draft(page)["terrain"][3]["outline"] == [[36, 24], [44, 20], [54, 22], [52, 32]]
    draw(page, "referee", (80, 54))
    draw(page, "spoiler", (10, 10))
    expect(page.locator("#figures")).to_contain_text("turns", timeout=180_000)
    expect(page.locator("#study path").first).to_be_visible()

    built = draft(page)
    page.click("#race")
    page.wait_for_url("**/tables/*")
    idle(page)
    while not page.locator(".flag").count():
        if page.locator("#plot-words").count():
            click(page, "#suggest", "#go")
        elif page.locator(".action-rows").count():
            click(page, "#action-2" if offered(page, "#action-2") else "#action-1")
        else:
            click(page, "#panel [data-first]")
    with host.table(page.url.split("/")[4]) as table:
        raced = course_data(table.match.course)
        assert table.match.pending.standings[0].finished
    assert raced["name"] == "Zoë’s Folly"
    assert [area["look"] for area in raced["terrain"]] == ["water", "bridge", "bridge", "trees"]
    assert list(raced["spoilers"][0]["at"]) == built["spoilers"][0]["at"] == [10, 10]


def test_a_course_is_built_by_keyboard_on_a_phone_in_the_dark(open_page):
    page = open_page(EDITOR, size=PHONE, color_scheme="dark")
    blank(page)
    keys(page, '#panel [id="pick-gates.0"]', "d", "s", "e")
    assert draft(page)["gates"] == [{"at": [49, 13], "heading": 285, "width": 14}]
    keys(page, "#pick-terrain", "#add-box", "#paint-crag")
    (x, y), *others = draft(page)["terrain"][0]["outline"]
    keys(page, ".", "w")
    assert draft(page)["terrain"][0]["outline"] == [[x, y - 1], *others]
    assert_accessible(page)
    keys(page, "Delete")
    assert draft(page)["terrain"][0]["outline"] == others
    keys(page, "#pick-spoilers", "#add-spoiler")
    assert_accessible(page)
    keys(page, "Delete")
    assert not draft(page).get("spoilers")
