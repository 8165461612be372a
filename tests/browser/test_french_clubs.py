"""Every page of a club, in the pseudo-language, on a phone."""

import pytest
from playwright.sync_api import expect

from pacenote.files.courses import own_courses
from pacenote.kit.registry import find_game
from tests.browser.driving import PHONE
from tests.browser.translation import assert_translated
from tests.league import League, ok

NAMES = "Ann", "Thursday Club", "Winter Cup", "Lane", "Larch Hollow", "County Fair", "Red"
KNOWN = *NAMES, "CSV", "Markdown", "BBCode"


@pytest.fixture
def host(office):
    return office.host


@pytest.fixture
def league(office, pseudo):
    return League(office, best_of=1, stage_win=1, power_stage=[2, 1])


def signed_in(open_page, person):
    page = open_page(f"/driver/join#{person.secret}", PHONE, operator=False, locale="fr-FR")
    page.wait_for_url("**/driver")
    return page


def check(page, path, *names):
    page.goto(path)
    expect(page.locator("[data-waiting] progress")).to_have_count(0)
    assert_translated(page, *KNOWN, *names)


def test_results_and_standings(league, open_page):
    ann, bo, cy, di = league.people
    ok(ann.form(f"/clubs/{league.club}/teams", **{f"team-{league.member(bo)}": "Red"}))
    solo = league.round(splits=False, rejoin=1800)
    league.drive(ann, solo)
    for person, *seconds in (bo, 60, 70), (bo, 60, 71), (cy, 50, None), (di, 80, 80):
        ok(league.put(solo, person, *seconds))
    for kind, amount in ("seconds", "5"), ("points", "2"):
        ok(league.correct(solo, bo, kind, amount, reason="Red"))
    league.close(solo)
    league.settle(solo)
    league.raced((bo, 60, 60), (ann, 61, 61))
    ok(di.post("/driver/delete"))
    heats = league.round("county-fair", terms={"turn_hours": 12}, final=True)
    league.office.wait(0.01)
    page, club = signed_in(open_page, ann), f"/clubs/{league.club}"
    season, member = f"/seasons/{league.season}", f"{club}/members/{league.member(ann)}"
    for path in club, f"{club}/members", f"{club}/ratings", member, season, f"{season}/edit":
        check(page, path)
    for path in f"/rounds/{heats}", "/driver", "/clubs/new", f"/rounds/{solo}":
        check(page, path)
    expect(page.locator(".unfinished")).to_contain_text("Cy")


def test_filling_a_calendar(league, open_page):
    page = signed_in(open_page, league.ann)
    page.goto(f"/seasons/{league.season}/rounds/bobsleigh")
    page.check("[name=dates][value=pasted]")
    page.fill("[name=calendar]", "Manche;Clôture\nRed;3 avril à 20h\nRed;31 juin")
    expect(page.locator(".previewed")).to_contain_text("3 avr. 2026, 20:00")
    courses = own_courses(find_game("bobsleigh")).values()
    assert_translated(page, *KNOWN, *(course.name for course in courses))


def test_joining_and_times_from_a_real_board(league, open_page):
    round_id = league.round("larch-hollow", options={"runs": 2})
    invitation = f"/clubs/{league.club}/join#{league.invitation}"
    page = open_page("/driver", PHONE, operator=False, locale="fr-FR")
    assert_translated(page)
    page.goto(invitation)
    expect(page.locator("h1")).to_have_text("Thursday Club")
    assert_translated(page, *KNOWN)
    page.fill("[name=name]", "Ed")
    page.click("button.primary")
    page.wait_for_url(f"**/clubs/{league.club}")
    page.goto(f"/rounds/{round_id}")
    page.click("#real-board summary")
    page.fill("[name=stage-1]", "44,52")
    page.fill("[name=stage-2]", "45,1")
    expect(page.locator(".previewed")).to_contain_text("1:29,62")
    with page.expect_navigation():
        page.click("#real-board button")
    page = signed_in(open_page, league.ann)
    check(page, f"/rounds/{round_id}/organise")
    page.fill("[name=times]", "2027\nBo;44,52;ab\nCy;44,5")
    expect(page.locator(".previewed .error")).to_contain_text("C3")
    assert_translated(page, *KNOWN)
