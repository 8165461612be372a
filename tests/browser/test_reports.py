from playwright.sync_api import expect

from tests.browser.driving import PHONE, assert_accessible


def test_a_report_is_asked_for_read_and_saved(open_page, browser, tmp_path):
    page = open_page("/games/grandprix/report")
    assert_accessible(page)
    page.fill("[name=bots]", "novice,random")
    page.fill("[name=races]", "12")
    page.click("text=Test the course")
    expect(page.get_by_role("heading", name="In short")).to_be_visible(timeout=300_000)
    assert_accessible(page)
    with page.expect_download() as download:
        page.click("text=Save this report")
    download.value.save_as(tmp_path / "report.html")

    saved = browser.new_page(viewport={"width": PHONE[0], "height": PHONE[1]}, color_scheme="dark")
    saved.set_default_timeout(60_000)
    asked = []
    saved.on("request", lambda request: asked.append(request.url))
    saved.goto((tmp_path / "report.html").as_uri())
    saved.click("text=Every choice >> nth=-1")
    assert_accessible(saved)
    expect(saved.locator(".chart text").first).to_have_css("fill", "rgb(243, 237, 221)")
    assert asked == [saved.url]
    saved.close()
