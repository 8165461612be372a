import pytest
from playwright.sync_api import expect

from tests.alerting import secret_in
from tests.browser.translation import assert_translated
from tests.distance import seated
from tests.hosts import bob_match, eventually
from tests.pushing import open_push_office

PHONE = 390, 780


@pytest.fixture
def office(host, tmp_path):
    with open_push_office(host, tmp_path) as office:
        yield office


@pytest.fixture
def sender(office):
    return office.sender


def test_every_state_of_the_alerts_is_translated(pseudo, host, office, open_page):
    table = seated(host, match := bob_match(["Al", "Bo"]), "correspondence")
    page = open_page("/alerts/stop", PHONE, locale="fr-FR", timezone_id="Europe/Paris")
    here = f"/tables/{table.id}"
    for link in table.host, *table.seats.values():
        page.request.post(f"{here}/join", data={"secret": link})

    def check(shown):
        expect(page.locator(shown)).to_be_visible()
        names = "The club", "Paris", "al@example.org", match.course.name
        assert_translated(page, *names)

    page.goto(f"{here}/seats")
    page.locator("#alerts-0 [name=address]").fill("@")
    page.locator("#alerts-0 button").click()
    check("#alerts-0 .error:not(:empty)")
    page.locator("#alerts-0 [name=address]").fill("al@example.org")
    page.locator("#alerts-0 button").click()
    check("#alerts-0[data-waiting]")

    eventually(lambda: office.inbox.messages)
    secret = secret_in(*office.inbox.take())
    page.goto(f"/alerts/confirm#{secret}")
    check("#question")
    page.locator("#question .primary").click()
    check("#done")
    page.goto(f"/alerts/stop#{table.id}.{secret}")
    check("#question")
    page.locator("[data-post='/alerts/language']").click()
    check("#done")

    page.request.post(f"{here}/alerts/push", data={"seat": 1, **office.device().subscription})
    page.goto(f"{here}/seats")
    page.locator("#alerts-channel button").click()
    check("#alerts-language-channel")
    expect(page.locator("#alerts .tag.on")).to_have_count(3)
