import pytest
from playwright.sync_api import expect

from pacenote.games.cirque.gallery import PILOTS
from tests.browser.driving import PHONE, assert_accessible, click, idle, press
from tests.games.cirque.ui.console.refereeing import CONSOLE, PACK, TRIO


def phase(page):
    return page.get_attribute("#live", "data-phase")


def opened(open_page, entries=TRIO, **settings):
    page = open_page(CONSOLE, **settings)
    page.fill("[name=list]", entries)
    page.set_input_files(
        "[name=pack]", {"name": "p.toml", "mimeType": "text/plain", "buffer": PACK}
    )
    page.click("text=Deal the cards")
    page.wait_for_selector("#live")
    page.wait_for_load_state()  # The keys work only once the script has run.
    return page


def test_some_turns_are_run_from_the_console_and_the_projector_follows(open_page):
    page = open_page()
    page.click("text=the referee's console")
    page.fill("[name=name-1]", "Ann")
    page.select_option("[name=conveyance-1]", label="Home-built…")
    page.fill("[name=called-1]", "Old Smoky")
    page.fill("[name=list]", "Bo, submarine\nCy, wind")
    page.check("[name=option-lightning][value=true]")
    page.click("text=Deal the cards")
    expect(page.locator(".start-bar .error")).to_contain_text("line 1 of the list")
    page.reload()
    expect(page.locator("[name=called-1]")).to_have_value("Old Smoky")
    assert_accessible(page)
    page.fill("[name=list]", "Bo, flying\nCy, wind")
    page.click("text=Deal the cards")
    page.wait_for_selector("#live")
    hall = open_page(f"{page.url}/projector", size=(1280, 720))

    while phase(page) != "Asking":
        if phase(page) == "Acting":
            name = page.inner_text("h1").split()[-1]
            expect(hall.locator("h1")).to_contain_text(name)
            click(page, "#prompt .basic:not([aria-disabled]) >> nth=0")
        else:
            click(page, "#prompt .onward")
    expect(page.locator(".billing")).to_contain_text("Turn 3")
    expect(hall.locator(".question")).to_have_text(page.inner_text(".question"))
    assert page.inner_text(".asks b") not in hall.inner_text("body")
    click(page, "text=Answered!", "text=Across")
    expect(hall.locator(".dash")).to_have_text(page.locator(".dash").all_text_contents())
    assert hall.locator(".dash").count() == 3
    assert_accessible(page)
    assert_accessible(hall)

    click(page, ".field a:has-text('Ann')", "#ask >> text=Finishes!", "#prompt .onward")
    click(page, "#prompt a:has-text('Cy')")
    page.reload()
    click(page, "text=Declare the result")
    expect(hall.locator(".result .name")).to_have_text(["Ann", "Cy", "Bo"])
    assert_accessible(hall)
    page.click("text=To the podium")
    expect(page.locator(".podium")).to_contain_text("Ann")


def test_a_ram_with_real_dice_by_keyboard_alone(open_page):
    page = opened(open_page, "Ann, medium steam\nBo, medium steam")
    press(page, "Space", "2", "d", "r")
    assert_accessible(page)
    press(page, page.get_attribute("#ask [data-number]", "data-number"), "Enter")
    press(page, *"61", "Enter")
    expect(page.locator("#stage .error")).to_contain_text("This roll is 5d6, not 2d6")
    press(page, *"123", "Enter")
    while phase(page) != "Pausing":
        press(page, "5") if phase(page) == "Sighting" else press(page, "6", "Enter")
    expect(page.locator(".outcome")).to_contain_text("Lay the model on its side.")
    expect(page.locator("#said")).to_contain_text("Lay the model on its side.")
    press(page, "?", "Escape", "u")
    page.reload()
    expect(page.locator("#typed-dice")).to_be_checked()
    expect(page.locator("#log li").first).to_contain_text("takes back")


def test_a_double_tap_on_a_phone_acts_once_and_the_pad_enters_dice(open_page):
    page = opened(open_page, size=PHONE, has_touch=True, reduced_motion="reduce")
    # With the page's clock stopped, every tap in one place is the second of a double tap.
    page.evaluate("performance.now = () => 0")
    button = page.locator("#prompt .onward").bounding_box()
    for _ in range(2):
        page.touchscreen.tap(button["x"] + 40, button["y"] + 20)
        idle(page)
    assert phase(page) == "Acting"
    assert page.eval_on_selector(".masthead nav", "nav => nav.scrollWidth <= nav.clientWidth")
    page.evaluate("{ let now = 0; performance.now = () => (now += 1000) }")
    page.check("#typed-dice")
    click(page, "#prompt .basic")
    assert_accessible(page)
    dice = int(page.get_attribute("#faces", "data-dice"))
    click(page, "[data-face='1']", "[data-face='']", *["[data-face='5']"] * dice)
    expect(page.locator(".outcome")).to_contain_text(f"{5 * dice} inches")


def test_a_tap_from_a_screen_that_has_fallen_behind_only_catches_it_up(open_page):
    page = opened(open_page)
    behind = open_page(page.url)
    click(page, "#prompt .onward")
    click(behind, "text=Latecomer")
    assert phase(behind) == "Acting"
    click(page, "#prompt .basic")
    behind.fill("#ask [name=name]", "Di")
    click(behind, "text=Deal a card")
    expect(behind.locator("#ask .error")).to_contain_text("The table has moved on")
    expect(behind.locator("#ask [name=name]")).to_have_value("Di")
    click(behind, "text=Deal a card")
    expect(page.locator(".field .name")).to_have_text(["Ann", "Bo", "Cy", "Di"])
    assert phase(page) == "Moving"


@pytest.mark.parametrize("size", [(1280, 720), (1920, 1080)])
def test_thirty_pilots_fit_the_projector(open_page, size):
    page = opened(open_page, "\n".join(PILOTS))
    click(page, "#prompt .onward", "#prompt .basic >> nth=0")
    hall = open_page(f"{page.url}/projector", size=size)
    boxes = [line.bounding_box() for line in hall.locator(".field li, .outcome li").all()]
    assert len(boxes) == 31
    assert all(box["y"] + box["height"] <= size[1] for box in boxes)
    assert all(box["x"] + box["width"] <= size[0] for box in boxes)
    letters = hall.eval_on_selector(".field .name", "e => parseFloat(getComputedStyle(e).fontSize)")
    assert letters >= size[1] / 36


def test_a_pasted_list_is_previewed_and_mended_before_the_deal(open_page):
    page = open_page(CONSOLE, size=PHONE)
    page.fill("[name=list]", "Entrants for Saturday:\r\nAnn - Iron Dutchess\r\nBo")
    expect(page.locator("#tally")).to_have_text(
        "1 pilot · 1 line passed over · 1 line to put right"
    )
    assert_accessible(page)
    page.click("text=It is The Iron Duchess")
    expect(page.locator(".read-list b")).to_have_text(["Ann", "Bo"])
    page.reload()
    expect(page.locator(".read-list b")).to_have_text(["Ann", "Bo"])
    page.click("text=Deal the cards")
    expect(page.locator(".field .name")).to_have_text(["Ann", "Bo"])


def test_the_projector_asks_only_when_the_socket_has_news_and_keeps_the_screen_awake(open_page):
    page = opened(open_page)
    # Naming the setting leaves out the fast clock, by which the one installed here would race.
    hall = open_page("/", reduced_motion="reduce")
    hall.add_init_script("WakeLock.prototype.request = async (kind) => (window.locked = kind)")
    hall.clock.install()
    asked, pulses = [], []
    with hall.expect_websocket():
        hall.goto(f"{page.url}/projector")
    hall.on("request", lambda request: "/projector" in request.url and asked.append(request))
    hall.on("request", lambda request: "/bulletin" in request.url and pulses.append(request))
    hall.clock.run_for(10_000)
    click(page, "#prompt .onward")
    expect(hall.locator("h1")).to_have_text(page.text_content("h1"))
    assert (len(asked), hall.evaluate("locked")) == (1, "screen")
    assert len(pulses) < 10


def test_a_console_catches_up_when_its_dialog_is_shut(open_page):
    page = opened(open_page)
    other = open_page(page.url)
    click(other, "text=Latecomer")
    click(page, "#prompt .onward")
    other.click("[data-shut]")
    expect(other.locator("#live")).to_have_attribute("data-phase", "Acting")


def test_marks_show_whole_and_the_projectors_columns_are_even(open_page):
    page = opened(open_page, "\n".join(PILOTS[:16]), size=(1280, 800))
    click(page, ".field a >> nth=0", "#ask >> text=Amend")
    for control in "#tick-crashed", "#tick-damaged", "#tick-stalled", "#more-serious_wounds":
        page.focus(control)
        press(page, "Enter")
    assert_accessible(page)
    page.click("[data-shut]")
    marks = page.locator(".field .marks")
    expect(marks).to_contain_text("crashed · loses an activation · needs mending · seriously")
    assert marks.evaluate(
        "e => e.scrollWidth <= e.clientWidth && e.scrollHeight <= e.clientHeight + 1"
    )
    hall = open_page(f"{page.url}/projector", size=(1280, 720))
    lefts = [line.bounding_box()["x"] for line in hall.locator(".field li").all()]
    assert lefts.count(min(lefts)) == lefts.count(max(lefts)) == 8
