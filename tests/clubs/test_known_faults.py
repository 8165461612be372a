"""Faults that tournament sites have had."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from pacenote.clubs import schedule, starting
from tests.by_post import instant, local
from tests.league import a_stage_done, ok, refusal


@pytest.mark.parametrize("how", ["resigns", "leaves", "is removed", "is deleted", "stops"])
def test_someone_who_withdrew_is_not_placed_first(league, how):
    ann, bo, *_ = league.people
    round_id = league.round()
    table_id = league.drive(bo, round_id, until=a_stage_done)
    ok(league.put(round_id, ann, 900, 900))
    if how == "resigns":
        ok(league.move(bo, table_id, move="resign"))
    elif how == "leaves":
        ok(bo.post(f"/clubs/{league.club}/leave"))
    elif how == "is removed":
        ok(ann.post(f"/clubs/{league.club}/members/{league.member(bo)}/remove"))
    elif how == "is deleted":
        ok(bo.post("/driver/delete"))
    league.close(round_id)
    assert list(league.places(round_id).values()) == [(1, 10), (None, 0)]
    assert [place for _, place, _ in league.standings()].count(1) == 1
    assert league.standings()[0] == ("Ann", 1, 10)
    assert league.table(table_id).over


def one_move_from_home(league, person, round_id):
    def last(match):
        trial = match.snapshot()
        trial.play(trial.bot_decision(0, "club"))
        list(trial.run())
        return trial.finished

    return league.drive(person, round_id, until=last)


def test_a_result_that_lands_as_the_round_closes_counts(league, monkeypatch):
    """The close comes between the move's check and its being stored."""
    bo, round_id = league.people[1], league.round(hours=1)
    table_id, store = one_move_from_home(league, bo, round_id), league.host.store
    append = store.append

    def late(*change):
        league.office.run_for(2)
        assert league.standings()[0][1] is None
        append(*change)

    monkeypatch.setattr(store, "append", late)
    ok(league.move(bo, table_id))
    monkeypatch.undo()
    league.settle(round_id)
    assert league.places(round_id) == {"Bo": (1, 10)}
    assert league.standings()[0] == ("Bo", 1, 10)


def test_a_move_after_the_close_is_refused_even_before_the_server_has_seen_to_it(league):
    bo, round_id = league.people[1], league.round(hours=1)
    table_id = one_move_from_home(league, bo, round_id)
    league.office.sleep(1)
    assert "round has closed" in refusal(league.move(bo, table_id))
    assert league.lines(round_id)["Bo"]["status"] == "unfinished"


def test_correcting_or_removing_a_driver_leaves_nothing_stale(league):
    ann, bo, cy, _ = league.people
    round_id = league.raced((ann, 100, 100), (bo, 90, 90), (cy, 95, 95))
    assert league.standings()[:3] == [("Bo", 1, 10), ("Cy", 2, 6), ("Ann", 3, 4)]
    ok(league.correct(round_id, bo, "seconds", "0:15"))
    assert league.standings()[:3] == [("Cy", 1, 10), ("Bo", 2, 6), ("Ann", 3, 4)]
    ok(league.put(round_id, ann, 80, 80))
    assert league.standings()[:3] == [("Ann", 1, 10), ("Cy", 2, 6), ("Bo", 3, 4)]
    ok(league.correct(round_id, ann, "excluded"))
    assert league.standings()[:2] == [("Cy", 1, 10), ("Bo", 2, 6)]
    ok(ann.form(f"/clubs/{league.club}/members/{league.member(cy)}/remove", strike="yes"))
    assert league.places(round_id) == {"Bo": (1, 10), "Cy": (None, 0), "Ann": (None, 0)}
    for person in ann, bo:
        ok(league.correct(round_id, person, "lifted"))
    assert league.standings()[:2] == [("Ann", 1, 10), ("Bo", 2, 6)]
    assert league.lines(round_id)["Bo"]["seconds"] == 180
    assert "Cy" not in ok(ann.get(f"/clubs/{league.club}/ratings")).text


def test_a_late_joiner_is_not_shown_as_absent_from_earlier_rounds(league):
    first = league.raced((league.ann, 100, 100))
    league.office.run_for(1)
    late = league.join("Late")
    league.raced((late, 100, 100))
    rows = ok(league.ann.get(f"/seasons/{league.season}/results.csv")).text.splitlines()
    assert rows[1:4] == ["1,Ann,10,DNS,,10", "1,Late,,10,,10", ",Bo,DNS,DNS,,0"]
    assert "Did not start: Bo, Cy, Di." in ok(league.ann.get(f"/rounds/{first}")).text


def test_a_seasons_tie_goes_to_more_wins_and_is_then_shared(league):
    ann, bo, cy, di = league.people
    league.raced((ann, 1, 1), (bo, 2, 2), (cy, 3, 3), (di, 3, 3))
    league.raced((cy, 1, None), (di, 1, None))
    league.season, first = league.new_season(points=[4, 2]), league.standings()
    assert first == [("Ann", 1, 10), ("Bo", 2, 6), ("Cy", 3, 4), ("Di", 3, 4)]
    league.raced((cy, 1, 1), (bo, 2, 2))
    league.raced((di, 1, 1), (bo, 2, 2))
    assert league.standings()[:3] == [("Cy", 1, 4), ("Di", 1, 4), ("Bo", 3, 4)]


def test_a_run_counts_only_under_the_course_and_options_that_it_began_with(league):
    ann, bo, *_ = league.people
    round_id = league.round(options={"sisu": False})
    first = league.table(ann.start(round_id)).match
    assert "has been raced in" in refusal(ann.post(f"/rounds/{round_id}/organise/delete"))
    other = league.table(bo.start(league.round("first-gear"))).match
    assert (other.course, other.options) != (first.course, first.options)
    second = league.table(bo.start(round_id)).match
    assert (second.course, second.options) == (first.course, first.options)
    assert (second.options.sisu, second.rules_version) == (False, first.rules_version)
    assert second.dice.commitment != first.dice.commitment


def test_a_close_keeps_its_hour_across_daylight_saving(league):
    zone = "Europe/Paris"
    league.season = league.new_season(zone=zone)
    fields = {"course-first-gear": "on", "generated": "1", "first": "2026-03-18T20:00", "days": "7"}
    ok(league.ann.form(f"/seasons/{league.season}/rounds/rallyman", **fields))
    copied = ok(league.ann.form(f"/seasons/{league.season}/copy", season="Next year"))

    def closes(season):
        with league.host.store.clubs.reading() as books:
            return sorted(each.closes for each in books.rounds.all(season_id=season))

    assert closes(league.season) == [instant("2026-03-25 19:00"), instant("2026-04-01 18:00")]
    next_year = closes(copied.url.path.rpartition("/")[2])
    assert [local(each, zone) for each in next_year] == ["Wed 24 Mar 20:00", "Wed 31 Mar 20:00"]


def test_a_round_closes_once_and_on_time_after_downtime_with_two_processes(league):
    bo, office = league.people[1], league.office
    round_id = league.round(hours=1)
    table_id = league.drive(bo, round_id, until=a_stage_done)
    closes = league.ann.get(f"/api/rounds/{round_id}").json()["closes"]
    office.sleep(30)
    hosts = office.host, office.another()
    with ThreadPoolExecutor() as threads:
        list(threads.map(schedule.advance_due, hosts * 2))
    league.close(round_id)
    league.settle(round_id)
    assert league.ann.get(f"/api/rounds/{round_id}").json()["closes"] == closes
    told = [remark.text for remark in league.table(table_id).remarks]
    assert told == ["Time is up, and the race is unfinished."]
    assert "early" not in league.ann.get(f"/clubs/{league.club}").text


@pytest.mark.parametrize("course", ["first-gear", "county-fair"])
def test_two_taps_on_start_make_one_attempt(league, course):
    bo, round_id = league.people[1], league.round(course)
    hosts = league.host, league.office.another()
    with league.host.store.clubs.reading() as books:
        driver = books.drivers.one(id=bo.id)
    with ThreadPoolExecutor() as threads:
        drives = list(threads.map(lambda host: starting.start(host, round_id, driver), hosts * 3))
    assert {drive.table_id for drive in drives} == {bo.start(round_id)}
    assert len(league.host.listings()) == 1
