import time

import pytest

from pacenote.core.errors import BadInput
from pacenote.hosting import controls
from pacenote.hosting.alerts import signing_up
from pacenote.hosting.alerts.typed import clean_address
from pacenote.kit.terms import DAY
from tests.alerting import secret_in
from tests.distance import THE_HOST, seated
from tests.hosts import bob_match, new_match


@pytest.fixture
def table(host):
    return seated(host, bob_match(["Ann", "Bo"]), "correspondence")


@pytest.fixture
def days_pass(monkeypatch):
    def days_pass(days):
        then = time.time() + days * DAY
        monkeypatch.setattr(time, "time", lambda: then)

    return days_pass


@pytest.mark.parametrize(
    ("typed", "read"),
    [
        (" Ann.O'Neil+races@Example.ORG ", "Ann.O'Neil+races@example.org"),
        ("Ann Lee <ann@example.org>", "ann@example.org"),
        ("ann@bücher.example", "ann@xn--bcher-kva.example"),
    ],
)
def test_an_address_is_read_as_people_type_it_and_reaches_them_alone(alerting, table, typed, read):
    alerting.ask(table.id, address=typed)
    (message,) = alerting.mail()
    assert (message.to, message.headers["to"]) == ([read], read)


@pytest.mark.parametrize(
    "typed",
    [
        "",
        "ann",
        "ann@localhost",
        "ann@127.0.0.1",
        "ann@[127.0.0.1]",
        "ann@example.org, bo@example.org",
        "bo@example.org <ann@example.org>",
        "ann@example.org\r\nBcc: bo@example.org",
        "ann@example.org?bcc=bo@example.org",
        "ann@example.org/bo@example.org",
        "bo%example.net@example.org",
        "ann@example..org",
        "ann\0@example.org",
        "ann@\ud800.org",
        "mailto://club:pw@example.org",
        "a" * 65 + "@example.org",
    ],
)
def test_anything_but_one_address_is_refused(typed):
    with pytest.raises(BadInput, match="is not one email address"):
        clean_address(typed)


def test_an_address_gets_one_message_with_no_players_words_until_it_is_confirmed(host, alerting):
    table = seated(host, new_match(("Buy pills", "Bo"), name="Cheap watches"), "correspondence")
    other = seated(host, new_match(), "correspondence")
    for table_id in (table.id, table.id, other.id):
        alerting.ask(table_id)
    (confirmation,) = alerting.mail()
    whole = confirmation.subject + confirmation.body
    assert not any(word in whole for word in ("pills", "watches", table.id, table.seats[0]))
    assert alerting.mail(after=3600) == []
    signing_up.confirm(alerting.alerts, secret_in(confirmation), "phone")
    assert alerting.headlines() == ["Your turn", "Your turn"]


def test_only_the_browsers_that_took_part_in_confirming_need_not_again(host, alerting, table):
    alerting.sign_up(table.id)
    alerting.mail()
    for browser, gets in [("ann", "Your turn"), ("phone", "Your turn"), ("stranger", "Confirm")]:
        alerting.ask(seated(host, new_match(), "correspondence").id, browser=browser)
        (message,) = alerting.mail()
        assert message.subject.startswith(gets)


def test_a_mailbox_is_asked_once_a_day_and_three_times_a_month(alerting, table, days_pass):
    for spelling in ("ann@example.org", "A.nn@example.org", "ann+1@example.org"):
        alerting.ask(table.id, address=spelling, browser=spelling)
        assert len(alerting.mail()) == 1
        with pytest.raises(BadInput, match=r"already been asked|ignored earlier"):
            alerting.ask(table.id, 1, "ANN+2@example.org", "another")
        days_pass(1.1)
    with pytest.raises(BadInput, match="ignored earlier"):
        alerting.ask(table.id)
    days_pass(27)
    alerting.ask(table.id)
    assert len(alerting.mail()) == 1


def test_a_seat_and_the_server_try_only_so_many_addresses(alerting, table, monkeypatch):
    monkeypatch.setattr(signing_up, "MOST_AN_HOUR", 6)
    for number in range(5):
        alerting.ask(table.id, address=f"a{number}@example.org", browser=str(number))
    with pytest.raises(BadInput, match="tried 5 addresses today"):
        alerting.ask(table.id, address="b@example.org")
    alerting.ask(table.id, 1, "c@example.org")
    with pytest.raises(BadInput, match="too many addresses"):
        alerting.ask(table.id, 1, "d@example.org")


def test_no_means_no_for_a_month_and_the_address_is_deleted(alerting, table, days_pass):
    alerting.ask(table.id)
    secret = secret_in(*alerting.mail())
    signing_up.stop_all(alerting.alerts, secret)
    assert alerting.alerts.address(secret).address == ""
    with pytest.raises(BadInput, match="lapsed"):
        signing_up.confirm(alerting.alerts, secret, "phone")
    days_pass(29)
    with pytest.raises(BadInput, match="turned down"):
        alerting.ask(table.id)
    days_pass(2)
    assert (alerting.mail(), alerting.alerts.address(secret)) == ([], None)


def test_a_confirmation_lapses_after_a_week(alerting, table, days_pass):
    alerting.ask(table.id)
    secret = secret_in(*alerting.mail())
    days_pass(7.1)
    with pytest.raises(BadInput, match="lapsed"):
        signing_up.confirm(alerting.alerts, secret, "phone")


def test_an_alerts_link_stops_its_table_or_else_every_table(host, alerting, table):
    other = seated(host, new_match(), "correspondence")
    alerting.sign_up(table.id)
    secret = secret_in(*alerting.mail(), "alerts/stop")
    alerting.sign_up(table.id, 1, "bo@example.org", "bo")
    alerting.mail()
    alerting.sign_up(other.id, browser="laptop")
    signing_up.stop_table(alerting.alerts, secret, table.id)
    assert [list(alerting.alerts.of_table(each.id)) for each in (table, other)] == [[1], [0]]
    signing_up.stop_all(alerting.alerts, secret)
    assert [list(alerting.alerts.of_table(each.id)) for each in (table, other)] == [[1], []]
    assert (alerting.mail(), alerting.alerts.confirmed_by("laptop")) == ([], [])


def test_a_new_link_ends_the_old_holders_alerts_and_is_never_sent_to_them(host, alerting, table):
    alerting.sign_up(table.id, sends_link=True)
    with host.table(table.id) as held:
        controls.reissue(held, THE_HOST, 0)
    assert (alerting.mail(), alerting.alerts.of_table(table.id)) == ([], {})
