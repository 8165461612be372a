import re
from itertools import islice

from playwright.sync_api import expect

from pacenote.hosting import moves
from tests.browser.driving import click, idle, press
from tests.hosts import HOSTILE, NO_HAZARDS, SNOWY, course_text, finished_match, new_match


def at_table(open_page, host, match, typed_dice=False, **settings):
    page = open_page(f"/tables/{host.create(match, typed_dice)}", **settings)
    idle(page)
    return page


def test_pointing_shows_the_end_the_card_and_the_odds_before_anything_is_decided(open_page, host):
    page = at_table(open_page, host, new_match())
    click(page, "#space-3")
    summary = page.locator("#summary")
    expect(summary).to_contain_text(re.compile(r"space 3 in gear 3.*30 s.*0\.9% to lose", re.S))
    expect(summary.locator("[title='Exactly 1/108']")).to_have_count(1)
    expect(page.locator("#overlay .ghost")).to_have_count(1)
    expect(page.locator("#log")).not_to_contain_text("plays")


def test_a_die_that_is_not_allowed_says_why(open_page, host):
    page = at_table(open_page, host, new_match())
    page.click("#die-3", force=True)
    expect(page.locator("#notice")).to_contain_text("the first die is 1")


def test_keys_typed_in_a_rush_are_all_kept(open_page, host):
    page = at_table(open_page, host, new_match())
    page.keyboard.type("12g3")
    expect(page.locator(".line-dice .die")).to_have_text(["1", "2", "gas", "3"])


def test_a_line_that_is_too_fast_asks_first(open_page, host):
    page = at_table(open_page, host, new_match(**NO_HAZARDS))
    press(page, *"12345")
    expect(page.locator(".warning")).to_contain_text("Too fast for the corner")
    click(page, "#drive")
    page.click("#roll")
    click(page, "text=No, go back")
    expect(page.locator("#log li").first).to_contain_text("plays gear 4")
    page.click("#roll")
    click(page, "dialog .danger")
    expect(page.locator("#log")).to_contain_text("is too fast for the corner")


def test_a_move_is_taken_back_and_a_reload_loses_nothing(open_page, host):
    page = at_table(open_page, host, new_match(**NO_HAZARDS))
    click(page, "#space-2", "#drive", "#stop")
    expect(page.locator(".tower .times")).to_have_text("0:40")
    click(page, "#take-back")
    page.reload()
    expect(page.locator(".tower .times")).to_have_text("0:00")
    expect(page.locator(".gear-dial strong")).to_have_text("2")
    expect(page.locator("#take-back")).to_have_attribute("aria-disabled", "true")


def test_real_dice_are_typed_in_and_the_line_goes_on(open_page, host):
    page = at_table(open_page, host, new_match(), typed_dice=True)
    click(page, "#space-3", "#drive", "[value=hazard]", "[value=hazard]")
    expect(page.locator("#panel .guide")).to_contain_text("One more hazard loses control")
    click(page, "#roll", "[value=hazard]", "#answer-keep-sisu", "[value=spin]")
    expect(page.locator(".tower .state")).to_have_text("spun")
    click(page, "#die-1", "#gas-1", "#attack")
    page.check("[name=die-2][value=hazard]")
    click(page, "text=Enter the roll")
    expect(page.locator("#log li").first).to_contain_text("rolls a hazard on gas")


def test_a_mistyped_roll_is_corrected_and_sisu_keeps_the_line(open_page, host):
    page = at_table(open_page, host, new_match(road="{ straight = 9 }"), typed_dice=True)
    press(page, *"1234")
    click(page, "#drive", "[value=hazard]", "[value=hazard]", "#roll", "[value=hazard]")
    click(page, "#answer-sisu")
    expect(page.locator(".line-dice .die")).to_have_text(["4"])
    click(page, "#roll", "[value=clear]", "#correct-roll", "[value=hazard]")
    expect(page.locator("#log li").first).to_contain_text("gear 4 to space 4: a hazard")


def test_the_second_half_of_a_double_click_makes_no_move(open_page, host):
    page = at_table(open_page, host, new_match(("Ann", "Bo"), SNOWY))
    page.dispatch_event("#answer-tyres-asphalt", "click", {"detail": 2})
    idle(page)
    expect(page.locator("#answer-tyres-asphalt")).to_have_count(1)


def test_a_race_of_bots_is_watched_from_its_start(open_page, host):
    match = new_match(("bot:novice",), road="{ straight = 999 }")
    for _ in islice(match.run(), 200):
        pass
    page = open_page(f"/tables/{host.create(match)}", reduced_motion="reduce")
    expect(page.locator("#caption")).to_contain_text("plays gear 1 to space 1")


def test_a_die_is_secured_with_markers(open_page, host):
    page = at_table(open_page, host, new_match(**NO_HAZARDS))
    click(page, "#space-2", "#attack", "#drive", "#die-2", "#secure-1", "#roll")
    expect(page.locator("#log li").first).to_contain_text("secures gear 2")


def test_friends_take_turns_and_one_resigns(open_page, host):
    page = at_table(open_page, host, new_match(("Ann", HOSTILE), SNOWY))
    click(page, "#answer-tyres-asphalt")
    expect(page.locator("[data-seat-name]")).to_contain_text(HOSTILE)
    page.click("#resign-1")
    click(page, "dialog .danger")
    expect(page.locator(".tower .out strong")).to_have_text(HOSTILE)
    expect(page.locator("[data-seat-name]")).to_contain_text("Ann")


def test_a_page_that_is_out_of_date_catches_up_instead_of_moving(open_page, host):
    table_id = host.create(new_match(road=SNOWY))
    page = open_page(f"/tables/{table_id}")
    page.add_init_script("WebSocket = class { close() {} }")  # So that it hears nothing.
    page.reload()
    idle(page)
    with host.table(table_id) as table:
        moves.move(table, 0, 0, "tyres snow")
    page.dispatch_event("#answer-tyres-asphalt", "click")
    expect(page.locator("#notice")).to_contain_text("moved on")
    expect(page.locator(".dashboard")).to_contain_text("snow")


def test_cars_drive_through_their_spaces_and_bots_can_be_skipped(open_page, host):
    match = new_match(("bot:novice", "bot:novice", "Ann"), SNOWY, **NO_HAZARDS)
    page = at_table(open_page, host, match, reduced_motion="no-preference")
    page.evaluate("""() => {
        window.poses = new Set();
        new MutationObserver((changes) => changes.forEach((change) =>
            poses.add(change.target.getAttribute("transform"))
        )).observe(document.querySelector("#overlay"), { subtree: true, attributes: true });
    }""")
    page.click("#answer-tyres-asphalt")
    while page.evaluate("poses.size") < 6:
        page.wait_for_timeout(50)
        assert page.get_attribute("#table", "aria-busy") == "true"
    expect(page.locator("#dice .die").first).to_be_visible()
    click(page, "#hurry")
    expect(page.locator("[data-seat-name]")).to_contain_text("Ann")


def test_the_board_pans_and_zooms_and_a_drag_chooses_nothing(open_page, host):
    page = at_table(open_page, host, new_match(road="{ straight = 60 }"))
    page.click("#zoom-in")
    page.click("#zoom-car")
    before = page.locator("#space-2").bounding_box()
    page.hover("#space-2")
    page.mouse.down()
    page.mouse.move(before["x"] - 60, before["y"] - 60, steps=4)
    page.mouse.up()
    assert page.locator("#space-2").bounding_box() != before
    page.click("#zoom-in")
    assert page.locator("#space-2").bounding_box()["width"] > before["width"] * 1.3
    expect(page.locator("#summary")).to_have_count(0)


def test_a_record_is_uploaded_scrubbed_and_deleted(open_page, host, tmp_path):
    match = finished_match()
    page = open_page(f"/tables/{host.create(match)}/sheet")
    with page.expect_download() as download:
        page.click("text=Download the record")
    download.value.save_as(tmp_path / "race.json")
    page.goto("/")
    page.set_input_files("[name=file]", tmp_path / "race.json")
    page.click("text=Open the record")
    idle(page)
    page.fill("#scrubber", str(len(match.steps)))
    expect(page.locator(".flag")).to_contain_text("Bot 1 wins")
    click(page, "#turn-back")
    expect(page.locator(".flag")).to_have_count(0)
    page.click("#play")
    expect(page.locator(".flag")).to_have_count(1)
    page.click("text=Delete this table")
    page.click("dialog .danger")
    expect(page.locator(".listings li")).to_have_count(1)


def test_a_refused_course_keeps_the_form_as_it_was_filled_in(open_page):
    page = open_page("/games/rallyman/setup")
    page.fill("[name=name-1]", "Zoë")
    page.click("text=From a file")
    for road, where, text in [
        ("{ bump = 9 }", ".start-bar .error", "col.toml"),
        ("{ straight = 9 }", "#log", "Zoë fits asphalt tyres"),
    ]:
        file = {"name": "col.toml", "mimeType": "text/plain", "buffer": course_text(road).encode()}
        page.set_input_files("[name=file]", file)
        page.click("text=Start the race")
        expect(page.locator(where)).to_contain_text(text)
    expect(page.locator("[data-seat-name]")).to_contain_text("Zoë")


def test_a_rally_is_assembled_from_zones_with_a_preview(open_page):
    page = open_page("/games/rallyman/setup")
    page.click("text=From zones")
    expect(page.locator("#preview")).to_contain_text("3 stages")
    page.click("text=Add a stage")
    page.select_option("[name=leg-4-1]", index=1)
    page.check("[name=leg-4-1-snow]")
    expect(page.locator("#preview")).to_contain_text(re.compile("4 stages.*with snow"))
