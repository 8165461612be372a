"""Alerts follow a seat's link through a table's rematches."""

import pytest

from pacenote.hosting import controls, seating
from pacenote.hosting.alerts import signing_up
from pacenote.hosting.meta import new_link
from pacenote.kit.web.access import Access
from tests.distance import THE_HOST, seated
from tests.hosts import bob_match


@pytest.fixture
def first(host):
    made = seated(host, bob_match(["Ann", "Bo"]), "correspondence")
    with host.table(made.id) as table:
        controls.close(table, THE_HOST)
    return made.id


def rematch_of(host, table_id):
    with host.table(table_id) as table:
        return host.rematch(table, THE_HOST)


def start(host, table_id):
    with host.table(table_id) as table:
        for seat, name in enumerate(table.match.names):
            seating.claim(table, Access(seats=(seat,)), seat, name, "luck", new_link())


def test_the_old_holders_alerts_end_at_the_rematch_and_the_new_holders_reach_it(
    host, alerting, first
):
    alerting.sign_up(first, 0, "old@example.org", "old", sends_link=True)
    second = rematch_of(host, first)
    with host.table(first) as table:
        link = controls.reissue(table, THE_HOST, 0)
    assert alerting.mail() == []
    assert alerting.alerts.of_table(second) == {}
    alerting.sign_up(first, 0, "new@example.org", "new", sends_link=True)
    assert alerting.mail() == []
    start(host, second)
    (letter,) = alerting.mail()
    assert f"/tables/{second}/join#{link}" in letter.body


def test_asking_at_the_rematch_brings_no_news_of_the_earlier_race(host, alerting, first):
    second = rematch_of(host, first)
    alerting.sign_up(second)
    alerting.tie(second)
    assert alerting.mail() + alerting.chat.posts == []


def test_stopping_at_the_earlier_table_stops_the_rematchs_too(host, alerting, first):
    alerting.sign_up(first)
    alerting.tie(first)
    second = rematch_of(host, first)
    assert len(alerting.alerts.of_table(second)) == 2
    alerting.tie(first, "")
    with host.table(first) as table:
        signing_up.stop_seat(alerting.alerts, table, Access(seats=(0,)), 0)
    start(host, second)
    assert alerting.mail() + alerting.chat.posts == []
