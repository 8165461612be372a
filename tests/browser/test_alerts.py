import pytest
from playwright.sync_api import expect

from tests.alerting import SITE, link_in, open_office
from tests.browser.driving import assert_accessible
from tests.distance import seated
from tests.hosts import bob_match, eventually


@pytest.fixture
def office(host):
    with open_office(host) as office:
        yield office


@pytest.fixture
def sender(office):
    return office.sender


def next_mail(office):
    eventually(lambda: office.inbox.messages)
    (message,) = office.inbox.take()
    return message


def test_a_player_signs_up_confirms_on_a_phone_is_called_to_the_table_and_stops(
    host, office, open_page
):
    table = seated(host, bob_match(["Ann", "Bo"]), "correspondence")
    laptop = open_page(f"/tables/{table.id}/join#{table.seats[0]}", timezone_id="Europe/Paris")
    laptop.wait_for_url(lambda url: "join" not in url)
    laptop.goto(f"/tables/{table.id}/seats")
    part, address = laptop.locator("#alerts"), laptop.get_by_label("Email me when it is my turn")
    address.fill("ann at example.org")
    address.press("Enter")
    expect(part.get_by_role("alert")).to_contain_text("is not one email address")
    assert_accessible(laptop)
    address.fill("ann@example.org")
    address.press("Enter")
    expect(part).to_contain_text("Check your mail")

    phone = open_page(link_in(next_mail(office), "alerts/confirm").removeprefix(SITE), (375, 700))
    assert_accessible(phone)
    assert office.mail() == []
    phone.get_by_role("button", name="Yes, send me alerts").click()
    expect(phone.locator("#done")).to_contain_text("Your address is confirmed")
    expect(part).to_contain_text("alerts go to ann@example.org, in Paris time")

    alert = next_mail(office)
    phone.goto(link_in(alert, "join").removeprefix(SITE))
    phone.wait_for_url(lambda url: "join" not in url)
    phone.goto(f"/tables/{table.id}/seats")
    expect(phone.get_by_role("button", name="Stop these emails")).to_be_visible()
    assert_accessible(phone)
    phone.goto(link_in(alert, "alerts/stop").removeprefix(SITE))
    phone.get_by_role("button", name="Stop these alerts").click()
    expect(phone.locator("#done")).to_contain_text("no more email like that one")
    laptop.reload()
    expect(address).to_have_value("ann@example.org")


def test_the_host_ties_a_table_to_a_channel_and_unties_it(host, office, open_page):
    table = seated(host, bob_match(["Ann", "Bo"]), "correspondence")
    page = open_page(f"/tables/{table.id}/join#{table.host}")
    page.wait_for_url(lambda url: "join" not in url)
    page.goto(f"/tables/{table.id}/seats")
    page.get_by_role("button", name="Start posting").click()
    eventually(lambda: office.chat.posts)
    assert office.chat.posts[0].message.startswith("Waiting for Ann and Bo.")
    page.get_by_role("button", name="Stop posting").click()
    expect(page.get_by_label("Post this table’s turns to a chat")).to_be_focused()
    assert office.alerts.of_table(table.id) == {}
