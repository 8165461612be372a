"""A club's members, powers, seasons, calendar and alerts."""

import re
from collections import Counter
from datetime import datetime
from functools import partial
from html import unescape
from threading import get_ident

import pytest
from fastapi.routing import iter_route_contexts
from icalendar import Calendar
from sqlalchemy import MetaData, event, select

from pacenote.clubs import limits
from pacenote.hosting.alerts.sender import AlertSender
from pacenote.hosting.alerts.settings import Settings
from pacenote.store.backup import back_up, restore
from pacenote.web.app import create_app
from pacenote.web.rate_limits import Limits
from tests.by_post import Office
from tests.hosts import course_text
from tests.league import RALLY, SITE, League, Person, a_stage_done, ok, refusal

FOR_ANY_MEMBER = "start", "claim", "claim/preview", "sit-out", "leave", "print", "practice", "join"
FOR_THE_INVITED = "/clubs/{club_id}/join", "/api/clubs/{club_id}/members"


def everything(league):
    (tables := MetaData()).reflect(league.host.store.engine)
    return {t.name: league.host.store.rows(select(t)) for t in tables.sorted_tables}


def requests(league, round_id):
    """Give every route about a club, with a request that would work for its organiser."""
    bo = league.people[1]
    known = {"club_id": league.club, "season_id": league.season, "round_id": round_id}
    known |= {"member_id": league.member(bo), "driver_id": bo.id, "name": "rallyman", "kind": "csv"}
    known["table_id"] = bo.start(round_id)
    bodies = {
        "seasons": {"name": "S", "points": [1]},
        "rounds": {"course": RALLY, "closes": league.in_hours(1)},
        "{driver_id}": {"stage_seconds": [1, 1], "reason": "So"},
    }
    form = {"club": "C", "season": "S", "points": "1", "round": "R", "on": "yes", "generated": "1"}
    for route in iter_route_contexts(league.app.routes):
        if re.search("club_id|season_id|round_id", route.path):
            path = re.sub(r"\{(\w+)}", lambda part: known.get(part[1], "x"), route.path)
            body = bodies.get(route.path.rpartition("/")[2])
            sent = {"json": body} if path.startswith("/api") else {"data": form}
            for method in route.methods if not route.path.startswith(FOR_THE_INVITED) else ():
                yield method, path, {} if method == "GET" else sent


def test_no_member_or_stranger_does_an_organisers_job_or_reads_a_private_club(league):
    tried = list(requests(league, league.round()))
    outsiders = Person(league.app, "Stranger"), league.browser()
    assert len(tried) > 45
    before = everything(league)
    for method, path, sent in tried:
        for outsider in outsiders:
            assert outsider.request(method, path, **sent).status_code in (403, 404), path
        organisers = method != "GET" or re.search("organise|new|edit|rallyman", path)
        if organisers and not path.endswith(FOR_ANY_MEMBER):
            assert league.people[2].request(method, path, **sent).status_code == 403, path
    assert everything(league) == before


def test_a_published_club_shows_results_and_no_secret(league):
    round_id = league.raced((league.ann, 60, 60))
    ok(league.ann.form(f"/clubs/{league.club}/edit", club="Open", published="on"))
    stranger, club = league.browser(), f"/clubs/{league.club}"
    for path in club, f"{club}/ratings", f"/seasons/{league.season}", f"/rounds/{round_id}":
        page = ok(stranger.get(path)).text
        assert league.invitation not in page
        assert ".ics" not in page
    assert league.invitation not in league.people[1].get(f"{club}/members").text
    refusal(stranger.get(f"{club}/members"), 403)
    before = everything(league)
    for method, path, sent in requests(league, league.round()):
        if method != "GET" and not path.endswith(("print", "practice")):
            assert stranger.request(method, path, **sent).status_code == 403, path
    assert everything(league)["members"] == before["members"]


def test_a_guest_joins_by_the_invitation_until_it_is_replaced(league):
    path, guest = f"/clubs/{league.club}/join", league.browser()
    assert "Thursday Club" not in ok(guest.get(path)).text
    assert "Thursday Club" in guest.form(f"{path}/preview", invitation=league.invitation).text
    refusal(guest.form(path, invitation=league.invitation, name="ANN"))
    assert "Become a driver" in guest.get("/").text
    for _ in range(2):
        ok(guest.form(path, invitation=league.invitation, name="Eve", colour="pink"))
    assert [name for name, *_ in league.standings()] == ["Ann", "Bo", "Cy", "Di", "Eve"]
    ok(league.ann.post(f"/clubs/{league.club}/invitation"))
    refusal(league.browser().form(path, invitation=league.invitation, name="Flo"), 403)


def test_a_second_organiser_takes_over(league):
    ann, bo, *_ = league.people
    ok(ann.form(f"/clubs/{league.club}/members/{league.member(bo)}/organiser", on="yes"))
    ok(ann.post(f"/clubs/{league.club}/leave"))
    ok(bo.get(f"/seasons/{league.season}/edit"))
    refusal(ann.get(f"/seasons/{league.season}"), 403)


def test_points_stay_with_the_team_that_earned_them(league):
    ann, bo, cy, _ = league.people

    def teams(**named):
        fields = {
            f"team-{league.member(p)}": named[p.name] for p in league.people if p.name in named
        }
        ok(ann.form(f"/clubs/{league.club}/teams", **fields))
        rows = ann.get(f"/api/seasons/{league.season}").json()["teams"]
        return {row["team"]: row["points"] for row in rows}

    league.round(hours=500)
    league.raced((ann, 1, 1), (bo, 2, 2), (cy, 3, 3))
    assert teams(Ann="Red", Bo="red", Cy="Blue") == {"Red": 16, "Blue": 4}
    assert teams(Ann="Blue") == {"Red": 16, "Blue": 4}
    league.raced((ann, 1, 1))
    assert teams() == {"Red": 16, "Blue": 14}


def test_a_member_simply_joins_an_open_table(league):
    host, guest = map(league.browser, league.people[:2])
    fields = {"pace": "live", "driver-1": "person", "driver-2": "person", "club": league.club}
    table = ok(host.form("/games/grandprix/tables", **fields)).url.path.removesuffix("/seats")
    join = f"/clubs/{league.club}{table}/join"
    assert join in guest.get(f"/clubs/{league.club}").text
    assert 'value="Bo"' in ok(guest.post(join)).text
    for browser, name in (guest, "Bo"), (host, "Ann"):
        ok(browser.form(f"{table}/claim", name=name, entropy="x"))
    assert join not in guest.get(f"/clubs/{league.club}").text
    assert "full" in refusal(league.people[2].post(join))


def test_a_season_is_filled_from_shipped_uploaded_and_generated_courses_in_one_step(league):
    path = f"/seasons/{league.season}/rounds/rallyman"
    calendar = "Round\tCourse\tCloses\nMonte\tmine.toml\t20 March\n\trandom\t4 April\nLast\t\t1 May"
    fields = {"dates": "pasted", "calendar": calendar, "course-first-gear": "on", "once": "1"}
    files = [("courses", (f"{name}.toml", course_text(name=name))) for name in ("Mine", "Other")]
    ok(league.ann.get(path))
    preview = ok(league.ann.post(f"{path}/preview", data=fields, files=files)).json()["html"]
    for _ in range(2):
        ok(league.ann.post(path, data=fields, files=files))
    ids = league.ann.get(f"/api/seasons/{league.season}").json()["rounds"]
    rounds = [league.ann.get(f"/api/rounds/{each}").json() for each in ids]
    assert [(r["name"], r["course"]) for r in rounds[::2]] == [
        ("Monte", "Mine"),
        ("Last", "First Gear"),
    ]
    assert rounds[1]["course"] in unescape(preview)
    assert [r["opens"] for r in rounds[1:]] == [r["closes"] for r in rounds[:2]]
    bad = fields | {"calendar": calendar + "\nOops\tMien\t9 June", "once": "2"}
    assert "cell B5: there is no course 'Mien'" in refusal(
        league.ann.post(path, data=bad, files=files)
    )
    assert league.ann.get(f"/api/seasons/{league.season}").json()["rounds"] == ids


@pytest.mark.parametrize(
    ("sent", "fault"),
    [
        ({"hours": -1}, "closes: that time has passed"),
        ({"closes": "Friday"}, "closes: 'Friday' is not a time"),
        ({"hours": 24 * 400}, "over a year"),
        ({"course": "county-fair", "kind": "solo"}, "cannot be raced alone"),
        ({"kind": "heats", "heat_size": 9}, "Give 2 to 4"),
        ({"rejoin": 7}, "rejoin: 7 s is not offered"),
        ({"options": {"sissu": False}}, "'sisu'"),
    ],
)
def test_a_bad_round_is_refused_with_its_cure(league, sent, fault):
    assert fault in refusal(league.ask_for_round(**sent))


def test_a_close_can_be_moved_until_it_has_come_and_a_round_cancelled_after(league):
    round_id = league.round(hours=1)
    path = f"/rounds/{round_id}/organise"
    ok(league.ann.form(f"{path}/dates", round="Longer", closes="2026-03-09T12:00"))
    league.office.wait(24)
    league.drive(league.ann, round_id)
    league.close(round_id)
    assert "has closed" in refusal(league.ann.form(f"{path}/dates", round="L", closes="2026-04-01"))
    assert league.standings()[0] == ("Ann", 1, 10)
    ok(league.ann.form(f"{path}/cancel", on="yes"))
    assert league.standings()[0] == ("Ann", None, 0)
    assert "raced in" in refusal(league.ann.post(f"/seasons/{league.season}/delete"))


def test_the_front_page_leads_a_driver_to_what_waits(league):
    bo, round_id = league.people[1], league.round(name="Monte")
    browser = league.browser(bo)
    assert f'href="/rounds/{round_id}">To the start' in browser.get("/").text
    league.drive(bo, round_id, until=a_stage_done)
    assert f'action="/rounds/{round_id}/start"' in browser.get("/").text
    league.drive(bo, round_id)
    assert "Waiting for you" not in browser.get("/").text


def test_the_calendar_feed_has_every_round(league):
    league.round(name="Monte, Carlo;", opens=league.in_hours(24))
    feed = re.search(r"/clubs/\w+/calendar/[^\"]+", league.ann.get(f"/clubs/{league.club}").text)[0]
    (event,) = Calendar.from_ical(ok(league.browser().get(feed)).content).walk("VEVENT")
    assert event["summary"] == "Thursday Club: Monte, Carlo;"
    assert [event[key].dt.isoformat() for key in ("dtstart", "dtend")] == [
        league.in_hours(24),
        league.in_hours(48),
    ]
    refusal(league.browser().get(feed.replace(".ics", "x.ics")), 404)


class Mailbox:
    service = "email"

    def __init__(self):
        self.letters = []

    def send(self, letter, address):
        self.letters.append((address, letter))


def test_members_hear_once_that_a_round_opens_and_unless_done_that_it_closes(league):
    office, mailbox = league.office, Mailbox()
    hosts = office.host, office.another()
    senders = [AlertSender(each, Settings(mailbox), SITE, lambda: office.now) for each in hosts]
    league.app.state.alert_sender = senders[0]

    def mail(hours):
        office.wait(hours)
        for sender in senders * 2:
            sender.go_round()
        found, mailbox.letters = mailbox.letters, []
        return sorted((address[:2], letter.subject, letter.body) for address, letter in found)

    for person in league.people[:3]:
        ok(person.form("/driver/alerts", address=f"{person.name}@example.org", zone="Asia/Tokyo"))
    secrets = [re.search(r"confirm#(\S+)", body)[1] for *_, body in mail(0)]
    for person, secret in zip(league.people[:2], secrets, strict=False):
        ok(person.post("/alerts/confirm", json={"secret": secret}))
    round_id = league.round(name="Monte", opens=league.in_hours(1), hours=24 * 7)
    assert mail(0.5) == []
    opened = mail(1)
    assert [each[:2] for each in opened] == [("An", "Monte is open"), ("Bo", "Monte is open")]
    assert "Monday 9 March at 21:00, Tokyo time" in opened[0][2]
    league.drive(league.ann, round_id)
    assert [each[:2] for each in mail(24 * 6)] == [("Bo", "Monte closes soon")]
    ok(league.browser().post("/alerts/stop", json={"secret": secrets[1], "table": "rounds"}))
    league.round("county-fair", terms={"turn_hours": 12}, hours=100)
    subjects = [each[:2] for each in mail(0.1) + mail(0.1)]
    assert ("An", "County Fair is open") in subjects
    assert {who for who, _ in subjects} == {"An"}
    assert any("County Fair" in subject and "is open" not in subject for _, subject in subjects)


def test_new_drivers_clubs_and_members_have_limits(league, monkeypatch):
    app = create_app(league.host, limits=Limits(drivers_a_day=1, clubs_a_day=1))
    person = Person(app, "Eve")
    assert "1 new drivers a day" in refusal(person.post("/api/drivers", json={"name": "Flo"}), 429)
    ok(person.post("/api/clubs", json={"name": "One"}))
    refusal(person.post("/api/clubs", json={"name": "Two"}), 429)
    monkeypatch.setattr(limits, "MEMBERS", 4)
    sent = {"invitation": league.invitation}
    assert "4 members" in refusal(person.post(f"/api/clubs/{league.club}/members", json=sent))


def test_a_backup_holds_a_season_under_way(league, tmp_path):
    ann, bo, *_ = league.people
    ok(league.correct(league.raced((ann, 60, 60), (bo, 61, 61)), ann, "seconds", "10"))
    round_id = league.round()
    table_id = league.drive(bo, round_id, until=a_stage_done)
    standings = league.standings()
    back_up(league.office.database, tmp_path / "backup.db")
    restore(tmp_path / "backup.db", restored := str(tmp_path / "restored.db"))
    office = Office(restored)
    office.now, league.host = league.office.now, office.host
    ann.app = bo.app = ann._transport.app = bo._transport.app = create_app(office.host)
    assert (league.standings(), league.drive(bo, round_id)) == (standings, table_id)
    office.close()


def test_the_daily_stage_has_one_attempt_practice_results_and_a_streak(office):
    league = League(office, ("Ann",))
    guest, ann = league.browser(), league.browser(league.ann)
    before = everything(league)
    first = ok(guest.get("/daily")).url.path
    assert "Drive today’s stage" in guest.get("/").text
    assert everything(league) == before
    table = ok(guest.form(f"{first}/start", name="Ann", colour="red")).url.path
    assert ok(guest.post(f"{first}/start")).url.path == table
    refusal(guest.post(f"{first}/practice"))
    refusal(ann.get(table), 403)
    table_id = ok(ann.post(f"{first}/start")).url.path.rpartition("/")[2]
    league.drive(league.ann, first.rpartition("/")[2])
    assert "Ann (2)" in league.table(table_id).match.names
    assert ok(ann.post(f"{first}/practice")).url.path != f"/tables/{table_id}"
    ok(ann.get(f"/tables/{table_id}/review"))
    office.wait(24)
    second = ok(ann.get("/daily")).url.path
    assert "1 day in a row" in ann.get("/").text
    assert f'href="{first}">Yesterday’s results' in ann.get("/").text
    today = ok(ann.post(f"{second}/start")).url.path.rpartition("/")[2]
    assert league.table(today).match.course != league.table(table_id).match.course
    assert "2 days in a row" in ann.get("/").text
    office.wait(48)
    assert "in a row" not in ann.get("/").text


def dates_in(league, season_id):
    rounds = league.ann.get(f"/api/seasons/{season_id}").json()["rounds"]
    states = (league.ann.get(f"/api/rounds/{each}").json() for each in rounds)
    return [[datetime.fromisoformat(each[key]) for key in ("opens", "closes")] for each in states]


def test_a_round_that_was_closed_early_keeps_its_place_and_is_copied_whole(league):
    rounds = [league.round(hours=24), league.round(hours=168)]
    league.close(rounds[1])
    assert league.ann.get(f"/api/seasons/{league.season}").json()["rounds"] == rounds
    copy = league.ann.form(f"/seasons/{league.season}/copy", season="Next").url.path.split("/")[-1]
    assert [(closes - opens).days for opens, closes in dates_in(league, copy)] == [1, 7]


def test_more_rounds_follow_those_that_a_season_has(league):
    for _ in range(2):
        ok(league.ann.form(f"/seasons/{league.season}/rounds/bobsleigh", generated="1"))
    (_, closes), (opens, last) = dates_in(league, league.season)
    assert (opens, (last - opens).days) == (closes, 7)


def test_no_page_holds_two_connections(league):
    """A crowd of such requests would take the whole pool, and each wait for the others."""
    closed, browser = league.raced((league.ann, 100, 100)), league.browser(league.ann)
    table_id = league.ann.start(round_id := league.round())
    held, most, club = Counter(), [], f"/clubs/{league.club}"

    def count(change, *_):
        held[get_ident()] += change
        most.append(held[get_ident()])

    for name, change in ("checkout", 1), ("checkin", -1):
        event.listen(league.host.store.engine, name, partial(count, change))
    season, member = f"/seasons/{league.season}", f"{club}/members/{league.member(league.ann)}"
    rounds = f"/rounds/{closed}", f"/rounds/{round_id}", f"/rounds/{round_id}/organise", "/daily"
    for path in "/", "/driver", club, member, season, *rounds, f"/tables/{table_id}":
        ok(browser.get(path))
        assert max(most) == 1, path
