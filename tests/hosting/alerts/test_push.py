"""Web Push, from a browser's request to what its device decrypts."""

from contextlib import closing
from dataclasses import replace

import pytest
from fastapi.testclient import TestClient

from pacenote.hosting import controls
from pacenote.hosting.alerts import signing_up
from pacenote.hosting.alerts.delivery import Letter
from pacenote.hosting.alerts.push import PushSettings
from pacenote.hosting.alerts.sender import AlertSender
from pacenote.store.backup import back_up, restore
from pacenote.web.app import create_app
from pacenote.web.welcome import about_alerts
from tests.alerting import SITE
from tests.distance import THE_HOST, bearer, seated
from tests.hosts import bob_match, open_host
from tests.league import League, ok, refusal
from tests.pushing import open_push_office


@pytest.fixture
def alerting(host, tmp_path):
    with open_push_office(host, tmp_path) as alerting:
        yield alerting


@pytest.fixture
def table(host):
    table = seated(host, bob_match(["Ann", "Bo"]), "correspondence")
    table.alerts = f"/tables/{table.id}/alerts"
    return table


def browser(alerting, link):
    app = create_app(alerting.host, sender=alerting.sender)
    return TestClient(app, base_url="http://127.0.0.1:8000", headers=bearer(link))


@pytest.fixture
def ann(alerting, table):
    return browser(alerting, table.seats[0])


def ask(ann, table, device, **instead):
    return ann.post(f"{table.alerts}/push", json={"seat": 0, **device.subscription, **instead})


def test_a_turn_reaches_a_device_once_signed_and_with_no_secret(alerting, table, ann):
    ok(ask(ann, table, phone := alerting.device()))
    assert alerting.mail() + alerting.mail() == []
    (alert,) = phone.take()
    assert alert.title.startswith("Your turn: Bobsleigh at ")
    assert (alert.path, alert.claims["sub"]) == (f"/tables/{table.id}", "mailto:club@example.org")
    held, page = alerting.alerts.of_table(table.id)[0], ann.get(table.alerts).text
    for secret in table.host, table.invitation, *table.seats.values(), held.secret:
        assert secret not in alert.text
    assert f'data-key="{alert.key}"' in page
    assert "Alerts come to this device." in page
    elsewhere = browser(alerting, table.seats[0]).get(table.alerts).text
    assert "Alerts go to another device." in elsewhere
    assert not any(part in page + elsewhere for part in phone.subscription.values())


def test_a_device_takes_the_place_of_an_email_until_it_is_stopped(host, alerting, table, ann):
    alerting.sign_up(table.id)
    ok(ask(ann, table, phone := alerting.device()))
    assert (alerting.mail(), len(phone.take())) == ([], 1)
    ok(ann.post(f"{table.alerts}/stop", json={"seat": 0}))
    with host.table(table.id) as racing:
        controls.close(racing, THE_HOST)
    assert alerting.mail() + phone.take() == []


def test_only_a_seats_holder_adds_a_device(alerting, table):
    for link in table.host, table.seats[1]:
        refusal(ask(browser(alerting, link), table, alerting.device()), 403)


@pytest.mark.parametrize(
    ("push", "site"), [(None, SITE), (PushSettings("a@example.org"), "http://races.example.org")]
)
def test_it_needs_the_operators_word_and_https(host, alerting, table, push, site):
    alerting.sender = AlertSender(host, replace(alerting.settings, push=push), site)
    ann = browser(alerting, table.seats[0])
    assert "data-key" not in ann.get(table.alerts).text
    assert "sends no push" in refusal(ask(ann, table, alerting.device()))
    assert ("needs HTTPS" in " ".join(about_alerts(alerting.sender))) == bool(push)


def test_only_the_https_address_of_a_listed_service_is_taken(alerting, table, ann):
    """Nothing is sent: the sender never goes round."""
    own, phone = alerting.service.host, alerting.device()
    for endpoint in (
        f"http://{own}/a",
        "https://127.0.0.1/a",
        "https://push.invalid/a",
        "https://fcm.googleapis.com.invalid/a",
        "https://fcm.googleapis.com@push.invalid/a",
        "https://push.invalid/.push.apple.com/a",
        "https://push.invalid\\.push.apple.com/a",
        "https://push.invalid#.push.apple.com/a",
        f"https://{own}/a\r\nHost: b",
        "",
    ):
        assert "does not send to" in refusal(ask(ann, table, phone, endpoint=endpoint)), endpoint
    assert "cannot be used" in refusal(ask(ann, table, phone, p256dh="B" * 87))
    assert alerting.alerts.of_table(table.id) == {}


@pytest.mark.parametrize(
    "endpoint",
    [
        "https://fcm.googleapis.com/fcm/send/dXk:APA91b-x_y",
        "https://web.push.apple.com/QGx-y_z",
        "https://updates.push.services.mozilla.com/wpush/v2/gAAAA-b_c",
        "https://wns2-par02p.notify.windows.com/w/?token=BQYA%2bx%3d",
    ],
)
def test_each_browsers_own_form_of_endpoint_is_known(alerting, endpoint):
    """It is only read, and never stored or written to."""
    given = alerting.device().subscription | {"endpoint": endpoint}
    assert alerting.sender.pusher.address(**given).startswith(f"{endpoint}#")


@pytest.mark.parametrize("status", [307, 503])
def test_a_failure_is_tried_again_and_no_redirect_is_followed(
    alerting, table, ann, server_log, status
):
    ok(ask(ann, table, phone := alerting.device()))
    alerting.service.status = status
    alerting.mail()
    (path,) = alerting.service.asked
    assert f"answered {status}" in server_log.getvalue()
    assert path not in server_log.getvalue()
    assert "could not be sent" in ann.get(table.alerts).text
    alerting.service.status = 201
    assert alerting.mail() + phone.take() == []
    alerting.mail(after=31)
    assert len(phone.take()) == 1


@pytest.mark.parametrize("status", [404, 410])
def test_a_gone_device_is_forgotten_and_may_come_back(alerting, table, ann, status):
    ok(ask(ann, table, phone := alerting.device()))
    secret, alerting.service.status = alerting.alerts.of_table(table.id)[0].secret, status
    alerting.mail()
    assert (alerting.alerts.of_table(table.id), alerting.alerts.address(secret).address) == ({}, "")
    alerting.service.status = 201
    ok(ask(ann, table, phone))
    assert (alerting.mail(), len(phone.take())) == ([], 1)


def test_a_service_that_is_taken_off_the_list_is_sent_nothing(host, alerting, table, ann):
    ok(ask(ann, table, alerting.device()))
    usual = replace(alerting.settings, push=PushSettings("club@example.org"))
    AlertSender(host, usual, SITE).go_round()
    assert (alerting.service.asked, alerting.alerts.of_table(table.id)) == ([], {})


def test_a_seat_adds_only_a_few_devices_a_day(alerting, table, ann):
    for _ in range(signing_up.MOST_FROM_A_SEAT_A_DAY):
        ok(ask(ann, table, phone := alerting.device()))
    assert "devices today" in refusal(ask(ann, table, alerting.device()))
    ok(ask(ann, table, phone))


def test_the_longest_message_fits(alerting):
    pusher, phone = alerting.sender.pusher, alerting.device()
    address = pusher.address(**phone.subscription)
    pusher.route(address).send(Letter("🏁" * 999, "🏁" * 9999, path="/tables/" + "a" * 32), address)
    assert phone.take()[0].body.startswith("🏁")


def test_a_backup_carries_the_key_and_the_devices(alerting, table, ann, database, tmp_path):
    ann.headers["accept-language"] = "fr"
    ok(ask(ann, table, phone := alerting.device()))
    back_up(database, tmp_path / "backup.db")
    with closing(open_host(other := str(tmp_path / "other.db"))) as served:
        assert alerting.sender_of(served).pusher.public_key != alerting.sender.pusher.public_key
    restore(tmp_path / "backup.db", other)
    with closing(open_host(other)) as restored:
        alerting.sender_of(restored).go_round()
    (alert,) = phone.take()
    assert alert.key == alerting.sender.pusher.public_key
    assert alert.title.startswith("À vous de jouer")


@pytest.mark.parametrize("ending", ["/alerts/driver/stop", "/driver/sign-out", "/driver/delete"])
def test_a_driver_hears_of_rounds_on_a_device_until_they_leave_it(office, tmp_path, ending):
    league = League(office, ("Ann", "Bo"))
    with open_push_office(office.host, tmp_path) as alerting:
        sender = AlertSender(office.host, alerting.settings, SITE, lambda: office.now)
        league.app.state.alert_sender = sender
        bo, phone = league.browser(league.people[1]), alerting.device()

        def told_of_a_round():
            round_id = league.round(name="St.Agrève", opens=league.in_hours(1))
            office.wait(2)
            sender.go_round()
            return [(each.title, each.path == f"/rounds/{round_id}") for each in phone.take()]

        ok(bo.post("/alerts/driver/push", json=phone.subscription))
        assert phone.subscription["auth"] not in bo.get("/driver").text
        ok(bo.form("/driver/alerts", address=""))
        assert told_of_a_round() == [("St.Agrève is open", True)]
        ok(bo.post(ending))
        assert told_of_a_round() == []
        kept = alerting.alerts.confirmed_by(league.people[1].id)
        assert bool(kept) == ending.endswith("stop")
