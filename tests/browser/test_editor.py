"""The course editor, used as a designer would."""

import re
import tomllib
from pathlib import Path

import pytest
from playwright.sync_api import expect

from pacenote.core.game import course_data
from pacenote.files.courses import parse_course
from tests.browser.driving import PHONE, assert_accessible, click, idle
from tests.browser.sketching import blank, drag, fill, source, still, tap


def race_it(page, host):
    page.click("#race")
    page.wait_for_url("**/tables/*")
    idle(page)
    with host.table(page.url.rpartition("/")[2]) as table:
        return course_data(table.match.course)


def to_the_flag(page, button):
    for _ in range(40):
        if page.locator(".flag").count():
            return
        click(page, button())
    pytest.fail("the race did not end")


def test_a_bobsleigh_run_is_built_and_raced(open_page, host):
    page = open_page()
    page.click('a[href="/games/bobsleigh/editor"]')
    blank(page)
    fill(page, "name", "Zoë’s Leap")
    tap(page, "#add-slingshot", "#add-low", "#handles > [data-edit] >> nth=0")
    fill(page, "corners.0.name", "Top")
    page.select_option('[id="set-corners.0.kind"]', "easy")
    still(page)
    drag(page, '#handles [data-pick="corners.3"] path', '#handles [data-pick="corners.2"] path')
    expect(page.locator("#figures")).to_contain_text("Par for a run")
    expect(page.locator("#study")).to_contain_text(re.compile("safe|tight"))

    course = race_it(page, host)
    assert course["name"] == "Zoë’s Leap"
    assert [c["kind"] for c in course["corners"]] == ["easy", "standard", "low", "slingshot"]
    to_the_flag(page, lambda: "#open-sheet" if page.locator("#open-sheet").count() else "#seal")


def test_a_grand_prix_track_is_built_and_raced(open_page, host):
    page = open_page("/games/grandprix/editor")
    blank(page)
    fill(page, "length", "10")
    tap(page, "#space-4")
    fill(page, "hazards.0.name", "Duck Pond")
    page.select_option('[id="set-hazards.0.high"]', "stop")
    tap(page, "#space-6")
    drag(page, '#handles [data-pick="hazards.1"] path', "#space-9")
    drag(page, '#handles [data-pick="hazards.1"] path', '#handles [data-pick="hazards.0"] path')
    expect(page.locator("#notice")).to_contain_text("Space 4 has a marker already")
    expect(page.locator("#figures")).to_contain_text("Pole scores")

    fill(page, "length", "8")
    expect(page.locator("#pins .pin")).to_have_count(1)
    expect(page.locator("#figures")).to_be_empty()
    page.click("#race", force=True)
    expect(page.locator("#notice")).to_contain_text("Mend the faults")
    tap(page, "#faults [data-mend]")
    expect(page.locator('[id="set-hazards.1.space"]')).to_be_focused()
    tap(page, "#undo")

    pond = {"name": "Duck Pond", "high": "stop", "controlled": "clear"}
    assert race_it(page, host)["hazards"] == [{"space": 4, **pond}, {"space": 9, **pond}]
    to_the_flag(page, lambda: "#speed-controlled")


def test_a_draft_and_its_undo_survive_a_reload_broken_or_not(open_page):
    page = open_page("/games/bobsleigh/editor")
    still(page)
    first = source(page)
    tap(page, "#add-high")
    second = source(page)
    page.check("[value=source]")
    page.fill("#text", second + "oops")
    expect(page.locator("#gutter mark")).to_have_count(1)
    page.reload()
    still(page)
    assert source(page) == second + "oops"
    expect(page.locator("#art")).to_contain_text("Alder")
    for keys, text in (("Control+z", second), ("Control+z", first), ("Control+Shift+z", second)):
        page.keyboard.press(keys)
        still(page)
        assert source(page) == text

    mine = page.url
    blank(page)
    other = page.context.new_page()
    other.goto(mine)
    still(other)
    assert source(other) == second
    tap(page, "#open-drafts", "#kept button:has-text('Larch Hollow')", "#add-low")
    expect(other.locator("#text")).to_have_value(source(page))


def test_typing_and_focus_outlast_the_answers_to_earlier_changes(open_page):
    page = open_page("/games/bobsleigh/editor")
    tap(page, '[id="pick-corners.0"]')
    page.fill("#set-name", "")
    page.keyboard.type("Quick")
    page.keyboard.press("Tab")
    page.keyboard.press("Control+a")
    page.keyboard.type("Typed while the name was being saved.", delay=15)
    tap(page, "#later-corners")
    page.keyboard.press("Enter")
    still(page)
    data = tomllib.loads(source(page))
    assert (data["name"], data["description"]) == ("Quick", "Typed while the name was being saved.")
    assert data["corners"][2]["name"] == "Woodpile"


def test_a_file_is_opened_saved_shared_and_sent_on(open_page, tmp_path):
    text = '# Für den Club\nformat = 1\ngame = "grandprix"\nname = "Kür"  # kurz\nlength = 9\n'
    (path := tmp_path / "mine.toml").write_bytes(text.replace("\n", "\r\n").encode("utf-16"))
    page = open_page("/games/grandprix/editor")
    tap(page, "#open-drafts")
    page.set_input_files("#incoming", path)
    expect(page.locator("#title")).to_have_text("Kür")
    fill(page, "length", "11")
    text = text.replace("9", "11")
    with page.expect_download() as download:
        page.click("#save")
    assert download.value.suggested_filename == "kür.toml"
    assert (saved := Path(download.value.path()).read_bytes()) == text.encode()
    assert parse_course(saved).name == "Kür"

    tap(page, "#share")
    link = page.input_value("#link")
    friend = open_page(link)
    still(friend)
    assert source(friend) == text
    friend.goto(link[:-12])
    expect(friend.locator("#notice")).to_contain_text("cut short")

    page.keyboard.press("Escape")
    for button, path in (("Print", "print/course/*"), ("Balance report", "report*/**")):
        page.click(f"#outlets >> text={button}")
        page.wait_for_url(f"**/games/grandprix/{path}")
        page.go_back()
        still(page)
    page.click("#outlets >> text=Set up a race")
    expect(page.locator("#preview")).to_contain_text("11 spaces")


@pytest.mark.parametrize(
    ("game", "size", "scheme"),
    [("bobsleigh", PHONE, "dark"), ("grandprix", (1366, 768), "light")],
)
def test_it_is_accessible(open_page, game, size, scheme):
    page = open_page(f"/games/{game}/editor", size, color_scheme=scheme)
    tap(page, ".entries .heading")
    expect(page.locator("#figures dd").first).to_be_visible()
    page.check("[value=notes]")
    assert_accessible(page)
    page.check("[value=panel]")
    fill(page, "name", "x" * 70)
    assert_accessible(page)
    tap(page, "#faults [data-line]", "#open-drafts")
    assert_accessible(page)
