"""A rally built in the editor, as a designer would."""

from playwright.sync_api import expect

from pacenote.core.game import course_data
from tests.browser.driving import PHONE, assert_accessible, idle
from tests.browser.sketching import blank, drag, fill, middle, still, tap
from tests.browser.test_races import answer_by_click

ROAD = "stages.0.road"


def part(index):
    return f'#handles > [data-pick="{ROAD}.{index}"] > .target'


def on(page, index):
    """A corner is curved, so the middle of its box may lie outside it."""
    return page.locator(part(index)).evaluate("""shape => {
        const box = shape.getBoundingClientRect(), x = box.left + box.width / 2, inside = [];
        for (let y = box.top; y < box.bottom; y += 2)
            if (document.elementFromPoint(x, y) === shape) inside.push([x, y]);
        return inside[inside.length >> 1];
    }""")


def apex(page):
    """The note of the road's only corner of 1: on the board, and in the board's frame."""
    note = '#art text:text-is("1")'
    on_screen = complex(*middle(page, note))
    box = page.locator("#world").bounding_box()
    return on_screen - complex(box["x"], box["y"]), on_screen - complex(*middle(page, "#board"))


def point_at(page, index):
    page.mouse.click(*on(page, index))
    still(page)


def test_a_rally_is_built_and_raced(open_page, host):
    page = open_page()
    page.click('a[href="/games/rallyman/editor"]')
    blank(page)
    tap(page, "#about summary")
    fill(page, "name", "Zoë’s Rally")
    page.keyboard.type("r3s2b")
    still(page)
    point_at(page, 1)
    tap(page, f'[id="set-{ROAD}.1.slide-4"]', f'[id="set-{ROAD}.1.shortcut-4"]')
    tap(page, f'[id="set-{ROAD}.1.damage.0-2"]', f'[id="set-{ROAD}.1.checkpoint"]')
    page.mouse.move(*on(page, 1))
    page.mouse.down()
    page.mouse.move(*on(page, 0), steps=3)
    page.mouse.up()
    still(page)
    expect(page.locator(f'[id="pick-{ROAD}.2"]')).not_to_contain_text("Straight of 2")

    point_at(page, 4)
    x, y = middle(page, "#pull .grip .reach")
    drag(page, "#pull .grip .reach", (x - 200, y))
    expect(page.locator("#pins .pin")).to_have_count(1)
    tap(page, "#pins .pin text", "#mend")
    expect(page.locator("#figures")).to_contain_text("Par")
    expect(page.locator("#study .ideal-line")).to_be_visible()

    point_at(page, 0)
    tap(page, "#stretch summary")
    page.select_option("#stretch-last", "1")
    tap(page, "#excerpt", "#use-route", '[id="set-stages.1.via.0.reverse"]')
    tap(page, "#offer-3 summary", "#leg-3-1", "#finished")
    expect(page.locator("#picture svg")).to_contain_text("Stage 2")
    page.keyboard.press("Escape")
    tap(page, "#remove-stages\\.1\\.via")

    page.click("#race")
    page.wait_for_url("**/tables/*")
    idle(page)
    with host.table(page.url.rpartition("/")[2]) as table:
        course = course_data(table.match.course)
    first, second = course["stages"]
    corner = {"corner": "right", "inside": 3, "slide": 4, "shortcut": 4, "damage": [2, 0]}
    assert course["name"] == "Zoë’s Rally"
    assert first["road"][1] == corner | {"checkpoint": True}
    assert first["road"][3:] == [{"bump": 3}, {"straight": 3}]
    assert course["zones"][0]["routes"][0]["road"] == first["road"][:2]
    assert second["via"] == [{"zone": "Zone 1", "route": "Route 1", "reverse": True}]
    stages = set()
    while not page.locator(".flag").count():
        stages.add(page.inner_text(".tower-title span"))
        answer_by_click(page)
    assert stages == {"SS1", "SS2"}


def test_the_part_in_hand_stays_put_and_the_panel_is_accessible(open_page):
    page = open_page("/games/rallyman/editor", PHONE, color_scheme="dark")
    blank(page)
    page.keyboard.type("r1s4r2s4")
    still(page)
    tap(page, f'[id="pick-{ROAD}.1"]', "#zoom-car", "#zoom-in")
    on_board, in_frame = apex(page)
    tap(page, f'[id="set-{ROAD}.1-left"]')
    assert abs(apex(page)[0] - on_board) > 60
    assert abs(apex(page)[1] - in_frame) < 20  # The note is painted a little off the apex.
    assert_accessible(page)
    tap(page, "#new-stage-via", "#settings summary")
    assert_accessible(page)


def test_boards_are_entered_once_on_a_phone_then_shared_and_typed_over(open_page, host):
    page = open_page("/games/rallyman/setup", PHONE)
    page.click("text=From zones")
    page.click("#edit-boards")
    page.wait_for_selector("#typed")
    fill(page, "stages.0.itinerary", "c8 c3 ; w1 w2")
    expect(page.locator("#faults")).to_contain_text("No zone has the letter C")
    assert_accessible(page)
    tap(page, "#enter-0", "#add-straight", "#add-left", "#add-straight", "#longer", "#used-0")
    expect(page.locator("#typed-legs")).to_contain_text("Board C: Route 1, 8 spaces, 1 corner")
    tap(page, "#share")
    link = page.input_value("#link")

    friend = open_page(link[link.index("/games/") :], PHONE, operator=False)
    friend.wait_for_selector("#typed")
    blank(friend)
    tap(friend, "#own-boards summary")
    friend.fill("#typed-stage", "C3-C8")
    tap(friend, "#typed_stage")
    expect(friend.locator("#typed-legs")).to_contain_text("Not yet known")
    tap(friend, "#own-boards summary", "#bring-in", "#lenders >> text=My boards")
    expect(friend.locator("#typed-legs")).to_contain_text("Board C: Route 1, reversed")

    page.goto("/games/rallyman/setup")
    page.click("text=From zones")
    expect(page.locator("#known")).to_contain_text("C8-C3")
    page.fill("[name=typed]", "C3-C4")
    expect(page.locator("#preview")).to_contain_text("Use C8-C3, either way round")
    page.fill("[name=typed]", "C3-C8 / C8-C3")
    page.reload()
    expect(page.locator("#preview")).to_contain_text("1 stage, 16 spaces")
    page.click("text=Start the race")
    page.wait_for_url("**/tables/*")
    with host.table(page.url.rpartition("/")[2]) as table:
        (road,) = table.match.rules.setup.roads
    turns = [(space.place, space.corner.turns) for space in road.places if space.corner]
    assert turns == [(5, "right"), (12, "left")]
