"""Rounds of heats, and rounds that a game master runs."""

import pytest

from pacenote.core.dice import throw
from tests.by_post import open_desk
from tests.league import League, ok, refusal

NAMES = "Ann", "Bo", "Cy", "Di", "Ed", "Flo", "Gus"
BY_POST = {"turn_hours": 12}
TRACK = "format = 1\ngame = 'grandprix'\nname = 'Dash'\nlength = 30\n"
"""It has no hazard, and is too long to be won on doubles alone in any likely race."""


@pytest.fixture(autouse=True)
def no_crashes(monkeypatch):
    """A failed check on passing could put a car out."""

    def passing(key, number, roll):
        return ("1", "2") if roll.what == "check" else throw(key, number, roll)

    monkeypatch.setattr("pacenote.core.match.throw", passing)


@pytest.fixture
def league(office):
    return League(office, NAMES)


def tables(league, round_id, final=False):
    with league.host.store.clubs.reading() as books:
        return sorted(
            {d.table_id for d in books.drives.all(round_id=round_id, final=final)} - {None}
        )


def fields(league, round_id, final=False):
    return [league.table(each).match.names for each in tables(league, round_id, final)]


def test_the_field_is_drawn_into_even_heats_as_the_round_opens(league):
    round_id = league.round(TRACK, opens=league.in_hours(1), heat_size=4, terms=BY_POST)
    ok(league.ann.form(f"/rounds/{round_id}/sit-out", out="yes"))
    league.office.wait(0.5)
    assert tables(league, round_id) == []
    league.office.wait(1)
    drawn = fields(league, round_id)
    assert (list(map(len, drawn)), sorted(sum(drawn, ()))) == ([3, 3], sorted(NAMES[1:]))
    assert league.table(league.people[1].start(round_id)).deadline is not None
    late = league.join("Late")
    assert "everyone else has a heat" in refusal(late.post(f"/api/rounds/{round_id}/start")).lower()
    assert league.join("Later").start(round_id) == late.start(round_id)


@pytest.mark.parametrize("course", ["first-gear", "larch-hollow", "dry-gulch"])
def test_every_game_has_heats(league, course):
    round_id = league.round(course, kind="heats", terms=BY_POST)
    table = league.table(league.ann.start(round_id))
    assert (table.status, bool(table.awaited())) == ("racing", True)
    ok(league.ann.get(f"/rounds/{round_id}"))


def test_the_best_of_the_heats_race_a_final_and_its_finishers_come_first(league):
    round_id = league.round(TRACK, heat_size=3, terms=BY_POST, final=True)
    league.office.wait(0.01)
    heats = tables(league, round_id)
    for table_id in heats:
        assert tables(league, round_id, final=True) == []
        league.race(table_id)
    winners = {name for name, (place, _) in league.places(round_id).items() if place == 1}
    league.office.wait(0.01)
    assert (len(heats), set(*fields(league, round_id, final=True))) == (3, winners)
    (final,) = tables(league, round_id, final=True)
    assert next(p for p in league.people if p.name in winners).start(round_id) == final
    league.race(final)
    league.close(round_id)
    match = league.table(final).match
    order = [match.names[row.seat] for row in match.pending.standings if not row.reason]
    assert list(league.places(round_id))[: len(order)] == order
    assert set(list(league.places(round_id))[:3]) == winners
    assert "in the final" in league.ann.get(f"/rounds/{round_id}").text


@pytest.mark.parametrize("rule", ["bots", "void"])
def test_an_unfinished_heat_is_settled_by_the_stated_rule(office, rule):
    league = League(office, NAMES[:2])
    options = {"grid": "seats"}
    round_id = league.round(TRACK, terms=BY_POST, unfinished=rule, options=options)
    table_id = league.ann.start(round_id)
    (seat,) = league.table(table_id).awaited()
    mover = league.table(table_id).match.names[seat]
    ok(league.move(next(p for p in league.people if p.name == mover), table_id, seat))
    stated = "finished by bots" if rule == "bots" else "counts for nobody"
    assert stated in league.ann.get(f"/rounds/{round_id}").text
    league.close(round_id)
    league.settle(round_id)
    places = league.places(round_id)
    assert places.pop(mover) == ((1, 10) if rule == "bots" else (None, 0))
    assert list(places.values()) == [(None, 0)]


def test_a_live_heat_starts_when_all_have_come_or_an_organiser_says_so(office):
    league = League(office, NAMES[:3])
    ann, bo, _ = league.people
    round_id = league.round(TRACK)
    table_id = ann.start(round_id)
    assert (bo.start(round_id), league.table(table_id).status) == (table_id, "gathering")
    assert "Waiting for Cy" in ann.get(f"/rounds/{round_id}/organise").text
    ok(ann.post(f"/rounds/{round_id}/organise/heats/{table_id}/start"))
    league.race(table_id)
    assert league.lines(round_id)["Cy"]["status"] == "absent"
    ok(league.correct(round_id, bo, "place", "1"))
    assert league.places(round_id)["Bo"] == (1, 10)
    assert league.places(round_id)["Ann"][0] != 1


def test_a_heat_goes_on_when_a_member_leaves_it(office):
    league = League(office, NAMES[:2])
    _, bo = league.people
    round_id = league.round(TRACK, terms=BY_POST)
    table_id = bo.start(round_id)
    ok(bo.post(f"/clubs/{league.club}/leave"))
    refusal(bo.get(f"/api/tables/{table_id}"), 403)
    league.race(table_id)
    assert league.places(round_id) == {"Ann": (1, 10), "Bo": (None, 0)}


def test_only_heats_have_a_final(league):
    assert "only a round of heats" in refusal(league.ask_for_round(final=True))


def test_a_lone_heat_has_until_the_close(office):
    league = League(office)
    round_id = league.round(TRACK, terms={"turn_hours": 100}, final=True, unfinished="void")
    for hours in 0.01, 33, 0.01:
        office.wait(hours)
    assert [league.table(each).status for each in tables(league, round_id)] == ["racing"]
    late = league.join("Ed").post(f"/api/rounds/{round_id}/start")
    assert "heats are over" in refusal(late)


def test_a_void_heat_is_over_for_its_drivers_and_is_not_rated(office):
    league, terms = League(office), {"turn_hours": 100}
    round_id = league.round(TRACK, heat_size=2, terms=terms, final=True, unfinished="void")
    office.wait(0.01)
    raced, void = tables(league, round_id)
    league.race(raced)
    office.wait(33)
    for person in league.people:
        if person.name in league.table(void).match.names:
            assert league.lines(round_id)[person.name]["status"] == "unfinished"
            assert f"/rounds/{round_id}" not in league.browser(person).get("/").text
    league.close(round_id)
    assert league.ratings().keys() == set(league.table(raced).match.names)


def test_a_penalty_in_a_heat_is_not_carried_into_the_final(office):
    league = League(office)
    round_id = league.round(kind="heats", heat_size=2, terms=BY_POST, final=True)
    office.wait(0.01)
    for table_id in tables(league, round_id):
        league.race(table_id)
    for person in league.people:
        ok(league.correct(round_id, person, "seconds", "60"))
    office.wait(0.01)
    league.race(*tables(league, round_id, final=True))
    lines = league.lines(round_id).values()
    assert [line["seconds"] - sum(line["stage_seconds"]) for line in lines] == [0, 0, 60, 60]


def test_a_postal_competition_counts_as_a_round(league):
    ann, bo, *_ = league.people
    round_id, browser = league.round("larch-hollow", kind="outside"), league.browser(ann)
    desk = open_desk(browser, league.office, "ann, Bob, Guest")
    path = f"/rounds/{round_id}/organise"
    chosen = {"table": desk.id, "seat-0": league.member(ann), "seat-1": league.member(bo)}
    assert "not over" in refusal(browser.form(f"{path}/outside", **chosen))
    for run in range(1, 5):
        orders = (f"{name}: P{cut} 34S 34S 34S 34S 34S" for name, cut in (("ann", 1), ("Bob", 2)))
        desk.paste("\n".join((*orders, "Guest: 34S 34S 34S 34S 34S")))
        ok(desk.post("run", run=run, force="on", version=league.table(desk.id).version))
    for why, other in {
        "another course": league.round("widows-stair", kind="outside"),
        "not opened": league.round("larch-hollow", kind="outside", opens=league.in_hours(9)),
    }.items():
        assert why in refusal(browser.form(f"/rounds/{other}/organise/outside", **chosen))
    assert desk.id in browser.get(path).text
    assert f'value="{league.member(ann)}" selected' in browser.get(f"{path}?table={desk.id}").text
    ok(browser.form(f"{path}/outside", **chosen))
    league.close(round_id)
    rows = league.table(desk.id).match.pending.standings
    seconds = {name: line["seconds"] for name, line in league.lines(round_id).items()}
    assert seconds == {("Ann", "Bo")[row.seat]: row.seconds for row in rows if row.seat < 2}
    ok(browser.post(f"/tables/{desk.id}/delete"))
    assert {name: line["seconds"] for name, line in league.lines(round_id).items()} == seconds
