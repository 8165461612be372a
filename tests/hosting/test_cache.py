"""The tables in memory are bounded by their size, and one that is let go loses nothing."""

import gc
import json
import weakref

from pacenote.core.protocol import Decision
from pacenote.hosting import cache
from tests.consulting import steps_of
from tests.distance import move, seated
from tests.hosting.test_distance import postal_match
from tests.hosts import new_match


def long_race(orders=300):
    match = postal_match(["Ann", "Bo"])
    for _ in range(orders):
        match.play(Decision(0, match.rules.read_move("3S 3S")))
    return match


def look_at(host, table_id):
    with host.table(table_id) as table:
        return weakref.ref(table)


def test_a_few_large_tables_fill_the_room_that_holds_many_small_ones(host, monkeypatch):
    monkeypatch.setattr(cache, "MOST_BYTES", 1_000_000)
    small = [look_at(host, host.create(new_match())) for _ in range(10)]
    assert all(table() for table in small)
    match = long_race()
    ids = [host.create(match) for _ in range(4)]
    large = [look_at(host, each) for each in ids]
    gc.collect()
    assert [bool(table()) for table in large] == [False, False, True, True]
    assert len(steps_of(host, ids[0])) == len(match.steps)
    for each in host.listings():
        host.delete(each.id)
    assert host.cache.size == 0


def test_a_table_that_is_listened_to_goes_last_and_its_listeners_miss_nothing(host, monkeypatch):
    monkeypatch.setattr(cache, "MOST_BYTES", 1_000_000)
    made, heard = seated(host, new_match(("Ann", "Bo"))), []
    with host.table(made.id) as table:
        host.broadcaster.join(table, heard.append, 0)
    for _ in range(4):
        look_at(host, host.create(long_race()))
    assert made.id in host.cache
    look_at(host, huge := host.create(long_race(1000)))
    assert (made.id in host.cache, huge in host.cache) == (False, True)
    move(host, made.id, 0, "tyres snow")
    assert [step["text"] for step in json.loads(heard[-1])["steps"]] == ["seat 1: tyres snow"]
