"""Saved orders ignored, deadlines that slip or all fire at once, and a run adjudicated twice."""

from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest
from fastapi.testclient import TestClient

from pacenote.hosting import deadlines, moves
from pacenote.kit.terms import HOUR
from pacenote.kit.web.access import Access
from pacenote.store.store import Store
from pacenote.store.uptime import Uptime
from pacenote.web.app import create_app
from tests.by_post import instant, local, open_desk
from tests.consulting import steps_of
from tests.distance import bearer, move
from tests.hosts import NO_HAZARDS, bob_match, new_match, settle

pytestmark = pytest.mark.both_databases


def runs(office, seats):
    return office.table(seats).match.state.run


def test_saved_orders_count_at_the_deadline_even_after_a_restart(office):
    seats = office.open(bob_match(["Ann", "Bo"]))
    office.plan(seats, 0, "2S 2S", saved=True)
    office.plan(seats, 0, "34S 5T", saved=True)
    move(office.host, seats.id, 1, "3S 3S")
    assert office.table(seats).awaited() == [0]
    office.host = office.another()
    office.wait(24)
    assert "seat 1: 34S 5T" in steps_of(office.host, seats.id)
    assert (runs(office, seats), office.table(seats).meta.clock.missed) == (1, {})


def test_saved_orders_count_for_one_run_beside_an_nmr(office):
    seats = office.open(bob_match(["Ann", "Bo"]))
    office.plan(seats, 1, "34S 34S", saved=True)
    office.wait(24)
    office.wait(24)
    orders = [step for step in steps_of(office.host, seats.id) if step.startswith("seat")]
    assert orders == ["seat 2: 34S 34S", "seat 1: nmr", "seat 1: nmr", "seat 2: nmr"]


def test_saved_orders_count_when_the_game_master_races_the_run_early(office):
    with TestClient(create_app(office.host), base_url="http://127.0.0.1") as client:
        desk = open_desk(client, office, clock="on")
        match = office.table(desk).match
        orders = match.rules.write_move(match.rules.choices(match.view(1))[0])
        office.plan(desk, 1, orders, saved=True)
        assert desk.post("run", run=2).status_code == 400
        assert office.table(desk).meta.plans[1].saved
        assert desk.post("run", run=1).status_code == 200
        assert f"seat 2: {orders}" in steps_of(office.host, desk.id)


def test_a_saved_plan_outlasts_another_players_take_back(office):
    seats = office.open(new_match(("Ann", "Bo"), **NO_HAZARDS))
    for _ in range(2):
        settle(office.host, seats.id)
        move(office.host, seats.id, office.table(seats).awaited()[0], "tyres asphalt")
    while office.table(seats).awaited() != [1]:
        office.plan(seats, 0, "1")
    move(office.host, seats.id, 1, "1")
    office.plan(seats, 0, "2", saved=True)
    move(office.host, seats.id, 1, "stop")
    with office.host.table(seats.id) as table:
        moves.take_back(table, table.version, Access(seats=(1,)))
    move(office.host, seats.id, 1, "stop")
    assert office.table(seats).awaited() == [0]
    assert office.table(seats).meta.plans[0].lines == ("2",)


def test_a_saved_plan_is_driven_at_the_deadline_and_not_before(office):
    seats = office.open(new_match(**NO_HAZARDS))
    settle(office.host, seats.id)
    move(office.host, seats.id, 0, "tyres asphalt")
    office.plan(seats, 0, "1", "gas", saved=True)
    office.wait(23.9)
    assert steps_of(office.host, seats.id)[-1] == "seat 1: tyres asphalt"
    office.wait(0.2)
    driven = [step for step in steps_of(office.host, seats.id) if step.startswith("seat")]
    assert driven[1:] == ["seat 1: 1", "seat 1: gas", "seat 1: stop"]


@pytest.mark.parametrize(
    ("zone", "start", "days"),
    [
        ("Europe/London", "2026-03-13", ["20 Mar", "27 Mar", "03 Apr", "10 Apr"]),
        ("America/New_York", "2026-10-16", ["23 Oct", "30 Oct", "06 Nov", "13 Nov"]),
        ("Australia/Lord_Howe", "2026-03-20", ["27 Mar", "03 Apr", "10 Apr", "17 Apr"]),
    ],
)
def test_friday_at_eight_stays_so_through_grace_and_daylight_saving(office, zone, start, days):
    office.run_for((instant(f"{start} 18:00", zone) - office.now) / HOUR)
    seats = office.open(bob_match(["Ann", "Bo"]), 7 * 24, at="20:00", zone=zone, grace_hours=6)
    dues = []
    for _ in days:
        dues.append(local(office.table(seats).deadline, zone))
        move(office.host, seats.id, 0, "34S 34S")
        office.wait(office.hours_left(seats) + 6.01)
    assert dues == [f"Fri {day} 20:00" for day in days]


def test_after_downtime_each_deadline_has_the_time_that_it_had_left(office):
    tables = [office.open(bob_match(["Ann", "Bo"]), hours) for hours in (2, 24, 200)]
    office.wait(1)
    office.sleep(72)
    for host in office.another(), office.another(), office.host:
        host.scheduler.go_round()
    assert [office.hours_left(seats) for seats in tables] == [1, 23, 199]
    assert len(Uptime(office.host.store).outages(0)) == 1
    told = "The server was away, so the deadline is put back by 3 days."
    assert [office.told(seats).count(told) for seats in tables] == [1, 1, 1]
    office.wait(1)
    assert [runs(office, seats) for seats in tables] == [1, 0, 0]


def test_a_laptop_that_sleeps_in_the_middle_of_a_round_fires_nothing(office, monkeypatch):
    early, late = (office.open(bob_match(["Ann", "Bo"]), hours) for hours in (1, 2))
    office.host.store.put_off(late.id, None, office.now + HOUR + 1)
    attend = deadlines.attend

    def then_sleep(*arguments):
        attend(*arguments)
        office.sleep(10 * (arguments[0].id == early.id))

    monkeypatch.setattr(deadlines, "attend", then_sleep)
    office.wait(1.5)
    assert (runs(office, early), runs(office, late), office.hours_left(late)) == (1, 0, 0.5)


def test_a_turn_that_began_after_the_outage_gains_nothing_from_it(office):
    seats = office.open(bob_match(["Ann"]))
    office.sleep(72)
    move(office.host, seats.id, 0, "34S 34S")
    office.wait(0)
    assert office.hours_left(seats) == 24


def at_once(*jobs):
    start = Barrier(len(jobs))
    with ThreadPoolExecutor(len(jobs)) as pool:
        return list(pool.map(lambda job: (start.wait(), job())[1], jobs))


def test_several_processes_fire_a_deadline_once(office):
    seats = office.open(bob_match(["Ann", "Bo"]))
    hosts = [office.host, office.another(), office.another()]
    for run in 1, 2, 3:
        move(office.host, seats.id, 0, "34S 34S")
        office.run_for(24)
        at_once(*(host.scheduler.go_round for host in hosts))
        assert (runs(office, seats), office.table(seats).meta.clock.missed) == (run, {1: run})


@pytest.mark.parametrize("first", ["the desk", "the clock"])
def test_the_desk_and_the_clock_do_not_both_adjudicate(office, monkeypatch, first):
    """The second has read the table, and is about to store its run, when the first gets in."""
    client = TestClient(create_app(office.another()), base_url="http://127.0.0.1:8000")
    desk = open_desk(client, office, clock="on")
    desk.paste("Ann:" + " 3S" * 5)
    office.run_for(48)
    jobs = [lambda: desk.post("run", run=1), office.host.scheduler.go_round]
    winner, loser = jobs if first == "the desk" else jobs[::-1]
    append = Store.append

    def overtaken(*arguments):
        monkeypatch.setattr(Store, "append", append)
        winner()
        append(*arguments)

    monkeypatch.setattr(Store, "append", overtaken)
    loser()
    assert Store.append is append
    steps = steps_of(office.host, desk.id)
    assert [step for step in steps if "close" in step] == ["referee: close run 1"]
    assert sum(step.startswith("roll") for step in steps) == 5
    assert office.hours_left(desk) == 48


def test_orders_that_cross_with_the_deadline_do_not_answer_the_next_run(office):
    client = TestClient(create_app(office.another()), base_url="http://127.0.0.1:8000")
    seats = office.open(bob_match(["Ann", "Bo"]))
    seen = office.table(seats).version
    office.wait(24)
    seat, link = f"/api/tables/{seats.id}/seats/1", bearer(seats.seats[0])
    late = client.post(f"{seat}/moves", json={"version": seen, "move": "3S 3S"}, headers=link)
    saved = client.put(f"{seat}/plan", json={"version": seen, "lines": ["3S 3S"]}, headers=link)
    assert (late.status_code, saved.status_code) == (409, 409)
    assert office.table(seats).awaited() == [0, 1]
