from contextlib import closing
from datetime import UTC, datetime
from types import SimpleNamespace

import pytest

from pacenote.hosting import deadlines
from pacenote.hosting import scheduler as scheduler
from pacenote.hosting.host import Host
from pacenote.kit.terms import HOUR, Terms
from pacenote.store.database import open_database
from pacenote.store.store import Store
from tests.distance import THE_HOST, move, seated
from tests.hosts import bob_match


@pytest.fixture
def clock():
    """The Friday before Europe's clocks go forward."""
    return SimpleNamespace(now=datetime(2027, 3, 26, 12, tzinfo=UTC).timestamp())


@pytest.fixture
def host(database, clock, monkeypatch):
    monkeypatch.setattr(scheduler, "OUTAGE_SECONDS", 1e9)
    with closing(Host(Store(open_database(database)), now=lambda: clock.now)) as host:
        yield host


@pytest.fixture
def table(host, alerting):
    table = seated(host, bob_match(["Ann", "Bo"]), "correspondence")
    with host.table(table.id) as held:
        deadlines.set_terms(held, THE_HOST, Terms(48, reminder_hours=6, grace_hours=1))
    alerting.sign_up(table.id, zone="Europe/Paris")
    return table


@pytest.fixture
def hours_pass(host, alerting, clock):
    def hours_pass(hours):
        clock.now += hours * HOUR
        host.scheduler.go_round()
        return alerting.mail(after=hours * HOUR)

    return hours_pass


def test_a_turn_its_reminder_and_its_missed_deadline_each_come_once(
    host, alerting, table, hours_pass
):
    alerting.tie(table.id, zone="America/New_York")
    (turn,) = alerting.mail()
    assert "deadline is Sunday 28 March at 14:00, Paris time, with 1 hour of grace." in turn.body
    assert "Sunday 28 March at 08:00, New York time" in alerting.chat.posts[0].message
    move(host, table.id, 1, "3S 3S")
    assert hours_pass(41) == []
    (reminder,) = hours_pass(1)
    assert reminder.subject == "Your deadline is near: Bobsleigh at Chute"
    assert alerting.chat.posts[1].message.startswith("Time is running out for Ann.\n")
    assert hours_pass(6.5) == []
    (missed,) = hours_pass(0.5)
    assert missed.subject.startswith("You missed a deadline, and it is your turn again")
    assert "Tuesday 30 March at 15:00" in missed.body
    assert "Ann missed a deadline.\nWaiting for Ann and Bo." in alerting.chat.posts[2].message
    assert (hours_pass(1), len(alerting.chat.posts)) == ([], 3)


def test_whoever_has_moved_is_not_reminded(host, alerting, table, hours_pass):
    alerting.mail()
    move(host, table.id, 0, "3S 3S")
    assert hours_pass(43) == []


def test_a_deserted_table_says_so_and_calls_its_players_when_it_goes_on(
    host, alerting, table, hours_pass
):
    for _ in range(2):
        last = hours_pass(50)
    assert [message.subject for message in last] == ["The race is paused: Bobsleigh at Chute"]
    with host.table(table.id) as held:
        deadlines.resume(held, THE_HOST)
    assert alerting.headlines() == ["Your turn"]
