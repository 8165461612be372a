"""The co-driver and training in the pseudo-language, on a phone."""

from playwright.sync_api import expect

from pacenote.games.rallyman.game import GAME
from pacenote.hosting.meta import HOST
from pacenote.web.training.address import shipped_grid
from tests.browser.driving import PHONE, click, idle
from tests.browser.test_training import opened, tap
from tests.browser.translation import assert_translated
from tests.consulting import prepared, raced
from tests.following import in_fifth_on_space_eight
from tests.hosts import new_match


def names_in(match):
    roads = match.rules.setup.roads
    corners = {space.part.name for road in roads for space in road.places if space.part}
    zones = {zone.name for road in roads for zone in road.zones}
    places = corners | zones | {road.name for road in roads}
    return [match.course.name, *match.names, *filter(None, places)]


def test_the_analysis_board_a_puzzle_and_a_lesson(open_page, pseudo):
    names = names_in(shipped_grid(GAME, "first-gear"))
    at = "first-gear?at=space=18,gear=1,markers=2,tyres=asphalt"
    page = opened(open_page(f"/games/rallyman/analysis/{at}", PHONE, locale="fr-FR"))
    assert_translated(page, *names)
    for control in "#view-heat", "#view-targets", "#view-", "#play-1":
        tap(page, control)
        assert_translated(page, *names)

    page.goto(f"/games/rallyman/puzzle/{at}")
    assert_translated(opened(page), *names)
    for control in "#die-2", "#die-3", "#drive":
        tap(page, control)
    expect(page.locator("#option-2 .why")).to_be_visible()
    assert_translated(page, *names)

    page.goto("/games/rallyman/lesson/1")
    assert_translated(opened(page), *names)
    for control in "#die-1", "#die-2", "#drive":
        tap(page, control)
    expect(page.locator(".trace.played.shown .trace-route")).to_have_count(1)
    assert_translated(page, *names)


def test_a_review_the_notes_and_a_drivers_form(open_page, host, pseudo):
    match = raced(new_match(("Ann", "bot:club")), "novice")
    with host.table(host.create(match)) as table:
        link = f"/tables/{table.id}/join#{table.meta.links[HOST]}"
    page = open_page(link, PHONE, operator=False, locale="fr-FR")
    page.wait_for_url(lambda url: "join" not in url)
    for path, last in (
        (f"/tables/{table.id}/review", "#sum-title"),
        (f"/tables/{table.id}/notes", ".curve"),
        ("/games/rallyman/training", ".habits"),
    ):
        page.goto(path)
        page.wait_for_selector(last)
        assert_translated(page, *names_in(match))


def test_a_hint_is_never_shown_in_another_viewers_language(open_page, host, pseudo):
    match = in_fifth_on_space_eight(0)
    path = f"/tables/{prepared(host, host.create(match, hints=True))}"
    french = open_page(path, PHONE, locale="fr-FR")
    idle(french)
    click(french, "#hint")
    expect(french.locator("#tip-1")).to_be_visible()
    assert_translated(french, *names_in(match))
    english = open_page(path)
    idle(english)
    expect(english.locator("#tip-1")).to_have_count(0)
    click(english, "#hint")
    expect(english.locator("#tip-1")).to_contain_text("in all")
