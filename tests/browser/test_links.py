"""The operator's link, and a seat's link on a second device."""

from playwright.sync_api import expect

from pacenote.hosting import controls
from tests.browser.driving import PHONE, assert_accessible
from tests.distance import THE_HOST, seated
from tests.hosts import new_match


def test_the_operators_link_finds_the_tables_and_is_left_nowhere(open_page, host):
    table_id, secret = host.create(new_match()), host.store.operator.link()
    page, sent = open_page(operator=False), []
    expect(page.locator("#not-operator")).to_be_visible()
    assert not page.locator(f"#table-{table_id}").count()
    page.on("request", lambda request: sent.append(f"{request.url} {request.headers}"))
    page.goto(f"/operator#{secret}")
    expect(page.locator(f"#table-{table_id}")).to_be_visible()
    assert_accessible(page)
    page.go_back()
    assert secret not in page.url + "".join(sent)
    page.goto("/")
    page.click("text=Forget the operator’s link")
    page.click("#confirm [value=yes]")
    expect(page.locator("#not-operator")).to_be_visible()


def test_a_second_device_joins_the_rematch_until_its_link_is_replaced(open_page, host):
    made = seated(host, new_match(("Ann", "Bo")))
    with host.table(made.id) as table:
        controls.close(table, THE_HOST)
        host.rematch(table, THE_HOST)
    phone = open_page(f"/tables/{made.id}/join#{made.seats[1]}", PHONE, operator=False)
    phone.click("text=Join the rematch")
    expect(phone.locator("#claim [name=name]")).to_have_value("Bo")
    with host.table(made.id) as table:
        controls.reissue(table, THE_HOST, 1)
    expect(phone.locator("#chat")).to_contain_text("new link for Bo’s seat")
    expect(phone.locator("#claim")).to_have_count(0)
