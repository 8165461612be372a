"""The sums of a deadline."""

from random import Random

import pytest

from pacenote.core.errors import BadInput
from pacenote.hosting.clock import Clock, ends, put_back, reset
from pacenote.kit.terms import DAY, HOUR, Terms, checked, span, zone_words
from tests.by_post import instant, local

LONDON = "Europe/London"
WEEKLY = Terms(7 * 24, "20:00", LONDON, grace_hours=2)


def test_a_fixed_hour_is_the_first_that_leaves_the_whole_time():
    for start, due in ("19:59", "Mon 09 Mar 20:00"), ("20:01", "Tue 10 Mar 20:00"):
        clock = reset(Clock(), WEEKLY, instant(f"2026-03-02 {start}", LONDON))
        assert local(clock.due, LONDON) == due


@pytest.mark.parametrize(
    ("hour", "days", "hours"),
    [("01:30", "2026-03-28", [24, 23, 24]), ("01:30", "2026-10-24", [24, 25, 24])],
)
def test_an_hour_that_is_skipped_or_repeated_gives_one_deadline_that_day(hour, days, hours):
    terms, due = Terms(24, hour, LONDON), instant(f"{days} {hour}", LONDON)
    clock, lengths = Clock(due=due), []
    for _ in hours:
        after = reset(clock, terms, ends(clock, terms) + 1)
        lengths.append((after.due - clock.due) / HOUR)
        clock = after
    assert lengths == hours
    assert local(clock.due, LONDON).endswith(hour)


def test_a_short_outage_leaves_a_fixed_hour_and_many_add_up():
    start = instant("2026-03-02 12:00", LONDON)
    clock = reset(Clock(), WEEKLY, start)
    dues = []
    for night in range(5):
        asleep = start + night * DAY + 12 * HOUR
        clock = put_back(clock, WEEKLY, asleep, asleep + 8 * HOUR)
        dues.append(local(clock.due, LONDON)[:3])
    assert dues == ["Mon", "Tue", "Tue", "Tue", "Wed"]


def test_an_outage_at_the_last_minute_is_made_good_exactly():
    clock = reset(Clock(), WEEKLY, instant("2026-03-02 12:00", LONDON))
    later = put_back(clock, WEEKLY, clock.due - HOUR / 2, clock.due + 3 * HOUR)
    assert local(later.due, LONDON) == "Mon 09 Mar 23:30"


def test_lost_time_is_given_back_once_and_never_leaves_a_deadline_past():
    chance = Random(1)
    for _ in range(300):
        terms = Terms(24 * chance.randint(1, 3), chance.choice(["", "02:30", "20:00"]), LONDON)
        start = instant("2026-03-20") + chance.uniform(0, 12 * DAY)
        clock = reset(Clock(), terms, start)
        down = chance.uniform(start - DAY, clock.due)
        up = max(down, start) + chance.uniform(60, 4 * DAY)
        later = put_back(clock, terms, down, up)
        assert later.due >= max(clock.due, up)
        # The night that the clocks go forward is an hour short.
        assert later.due - start - (up - max(down, start)) >= (terms.turn_hours - 1.001) * HOUR
        assert put_back(later, terms, down, up) == later


@pytest.mark.parametrize(
    ("terms", "words"),
    [
        (Terms(0), "time for a turn: 0 hours"),
        (Terms(4, reminder_hours=12), "reminder: .* up to 2 hours"),
        (Terms(4, grace_hours=float("nan")), "grace: "),
        (Terms(holiday_days=-1), "holiday: "),
        (Terms(30, "20:00"), "fixed hour: it needs a turn of whole days"),
        (Terms(24, "8pm"), "'8pm' is not a time of day"),
        (Terms(24, "20:00", "paris"), "zone: .* Europe/Paris"),
        (Terms(24, "20:00", "../zone"), "there is no time zone"),
    ],
)
def test_bad_terms_name_the_place_and_the_cure(terms, words):
    with pytest.raises(BadInput, match=words):
        checked(terms)


def test_terms_are_read_as_people_write_them():
    assert checked(Terms(24, " 9.30", "america/new york")) == Terms(24, "09:30", "America/New_York")
    assert [span(s) for s in (90 * 60, DAY + HOUR + 60)] == ["1 hour 30 minutes", "1 day 1 hour"]


def test_a_zone_is_named_as_people_say_it():
    zones = "America/Argentina/Buenos_Aires", "UTC", "Etc/UTC", "Etc/GMT+5"
    assert [*map(zone_words, zones)] == ["Buenos Aires time", "UTC", "UTC", "UTC-05:00"]
