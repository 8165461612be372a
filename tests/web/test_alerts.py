import pytest
from fastapi.testclient import TestClient

from pacenote.web.app import create_app
from tests.alerting import PASSWORD, open_office, secret_in
from tests.distance import bearer, seated
from tests.hosts import HOSTILE, bob_match, new_match


@pytest.fixture
def alerting(host):
    with open_office(host) as alerting:
        yield alerting


@pytest.fixture
def browser(host, alerting):
    """Gives a fresh browser each time. The sender goes round only when the test says."""
    app = create_app(host, sender=alerting.sender)
    return lambda link=None: TestClient(
        app, base_url="http://127.0.0.1:8000", headers=bearer(link) if link else {}
    )


@pytest.fixture
def table(host):
    table = seated(host, bob_match([HOSTILE, "Bo"]), "correspondence")
    table.alerts = f"/tables/{table.id}/alerts"
    return table


ANN = {"seat": 0, "address": "ann@example.org", "zone": "Asia/Tokyo"}


def test_without_settings_the_page_says_so_and_nothing_can_be_asked_for(client, table):
    client.headers.update(bearer(table.seats[0]))
    part = client.get(table.alerts).text
    assert "has set up no email or chat alerts" in part
    assert "<form" not in part
    assert "sends no email" in client.post(f"{table.alerts}/mail", json=ANN).json()["error"]


def test_opening_a_link_confirms_nothing_and_links_never_take_the_askers_host(
    browser, alerting, table
):
    asked = browser(table.seats[0]).post(
        f"{table.alerts}/mail", json=ANN, headers={"host": "127.0.0.9"}
    )
    assert asked.status_code == 204
    (confirmation,) = alerting.mail()
    assert "127.0.0.9" not in confirmation.body
    scanner, secret = browser(), secret_in(confirmation)
    assert scanner.get("/alerts/confirm", params={"secret": secret}).status_code == 200
    assert alerting.mail() == []
    for _ in range(2):
        assert scanner.post("/alerts/confirm", json={"secret": secret}).status_code == 204
    assert alerting.headlines() == ["Your turn"]


def test_an_address_is_shown_only_in_the_browser_that_gave_it(browser, alerting, table):
    ann = browser(table.seats[0])
    ann.post(f"{table.alerts}/mail", json=ANN)
    browser().post("/alerts/confirm", json={"secret": secret_in(*alerting.mail())})
    assert "<strong>ann@example.org</strong>, in Tokyo time" in ann.get(table.alerts).text
    for link in (None, table.host, table.seats[1], table.seats[0]):
        for path in (table.alerts, f"/tables/{table.id}/seats", f"/tables/{table.id}/record"):
            assert "ann@" not in browser(link).get(path).text
    assert "given in another browser" in browser(table.seats[0]).get(table.alerts).text


def test_programs_without_a_cookie_do_not_share_a_confirmation(browser, alerting, table):
    browser(table.seats[0]).post(f"{table.alerts}/mail", json=ANN)
    browser().post("/alerts/confirm", json={"secret": secret_in(*alerting.mail())})
    alerting.mail()
    browser(table.seats[1]).post(f"{table.alerts}/mail", json=ANN | {"seat": 1})
    assert alerting.headlines() == ["Confirm your address for Pacenote alerts"]


def test_only_a_holder_sets_a_seats_alerts_and_only_the_host_the_channel(browser, alerting, table):
    for link in (None, table.host, table.invitation, table.seats[1]):
        for verb in ("mail", "stop"):
            assert browser(link).post(f"{table.alerts}/{verb}", json=ANN).status_code == 403
    tie, club = f"{table.alerts}/channel", {"channel": "The club", "zone": "../../nowhere"}
    assert browser(table.seats[0]).post(tie, json=club).status_code == 403
    assert browser(table.host).post(tie, json={"channel": alerting.chat.url}).status_code == 400
    assert alerting.mail() + alerting.chat.posts == []
    assert browser(table.host).post(tie, json=club).status_code == 204
    assert "in UTC." in browser(table.host).get(table.alerts).text
    assert PASSWORD not in browser(table.host).get(table.alerts).text
    assert "The club" in browser(table.seats[1]).get(table.alerts).text
    browser(table.host).post(tie, json={"channel": ""})
    assert alerting.mail() + alerting.chat.posts == []


def test_a_table_for_one_screen_has_no_alerts(host, browser):
    answer = browser().post(f"/tables/{host.create(new_match())}/alerts/mail", json=ANN)
    assert answer.status_code == 400
    assert "one screen has no alerts" in answer.text


@pytest.mark.parametrize("secret", ["", "nonesuch", "\0", "x" * 500])
def test_a_link_that_is_cut_or_unknown_says_so(browser, secret):
    for path in ("confirm", "stop", "stop-all"):
        answer = browser().post(f"/alerts/{path}", json={"secret": secret, "table": "a"})
        assert answer.status_code == 400
        assert "not known here" in answer.text
