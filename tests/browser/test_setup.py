from playwright.sync_api import expect

from tests.browser.driving import PHONE, assert_accessible

PACK = 'format = 1\ngame = "cirque"\nname = "Ours"\n[figures]\nhit_points = {}\n'


def test_a_large_field_is_entered_with_a_pack_and_a_refusal_loses_nothing(open_page, host):
    def upload(hit_points):
        text = PACK.format(hit_points).encode()
        file = {"name": "ours.toml", "mimeType": "text/plain", "buffer": text}
        page.get_by_label("Your own sheets").set_input_files(file)
        page.click("text=Start the race")

    page = open_page("/games/cirque/setup", size=PHONE)
    expect(page.get_by_label("Name in seat 9")).to_be_hidden()
    page.click("text=Add a seat")
    page.keyboard.type("Zoë")
    page.get_by_label("How many further bots").fill("18")
    page.click("summary:has-text('Rules pack')")
    upload(0)
    expect(page.get_by_role("alert")).to_contain_text("ours.toml, line 5, figures, hit_points")
    assert_accessible(page)

    upload(9)
    page.wait_for_url("**/tables/*")
    with host.table(page.url.split("/")[-1]) as table:
        assert table.match.names[-19] == "Zoë"
        assert table.match.options.pack.figures.hit_points == 9


def test_a_race_at_a_distance_keeps_a_seat_for_a_friend(open_page):
    page = open_page()
    page.click("text=Set up a race")
    page.wait_for_load_state()
    second = page.locator("[name=driver-2]")
    for pace, driver in [("live", "person"), ("screen", "club"), ("correspondence", "person")]:
        page.check(f"[name=pace][value={pace}]")
        expect(second).to_have_value(driver)
    second.select_option("best")
    page.check("[name=pace][value=live]")
    expect(second).to_have_value("best")
