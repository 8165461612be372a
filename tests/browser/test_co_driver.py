import re

import pytest
from playwright.sync_api import expect

from pacenote.analysis.hints import tips
from pacenote.analysis.review import review
from pacenote.core.fairness import verify
from pacenote.core.match import Dice, Match, Seat
from pacenote.files.courses import shipped_course
from tests.browser.driving import PHONE, assert_accessible, click, idle, press
from tests.consulting import prepared, quick_match, race_on, raced, steps_of
from tests.following import assert_cost_only, in_fifth_on_space_eight, somewhere, turn_goes_on
from tests.hosts import NO_HAZARDS, course_text, new_match
from tests.shipped import NAMES


def test_a_hint_is_taken_pointed_at_and_followed(open_page, host):
    match = new_match(("Ann", "bot:best"), time_attack=False, **NO_HAZARDS)
    table_id = prepared(host, host.create(match, hints=True))
    page = open_page(f"/tables/{table_id}")
    idle(page)
    page.mouse.move(0, 0)
    press(page, "1", "r", "i")
    expect(page.locator("#tip-1")).to_be_focused()
    expect(page.locator("#log li").first).to_have_text("Ann takes a hint.")
    expect(page.locator(".tip-1")).to_be_visible()
    page.hover("#tip-2")
    expect(page.locator(".tip-2")).to_be_visible()
    expect(page.locator(".tip-1")).to_be_hidden()
    assert_accessible(page)

    line = page.locator("#tip-1").get_attribute("data-plan").split("|")
    click(page, "#tip-1")
    expect(page.locator(".line-dice li")).to_have_count(len(line))
    press(page, "l")
    expect(page.locator("#overlay .ideal-line")).to_be_visible()
    press(page, "d")
    expect(page.locator("#tip-1")).to_have_count(0)
    steps = [step for step in steps_of(host, table_id) if "seat 1" in step]
    assert steps[2:] == ["hint: seat 1", *(f"seat 1: {move}" for move in line)]


def offered_first(page):
    return page.locator("#seal, [data-first][data-move]").first


@pytest.mark.parametrize("size", [(1366, 768), PHONE])
def test_a_time_attack_keeps_the_order_of_its_hint_through_a_reload(open_page, host, size):
    table_id = prepared(host, host.create(in_fifth_on_space_eight(0), hints=True))
    page = open_page(f"/tables/{table_id}", size)
    idle(page)
    click(page, "#hint")
    page.dblclick("#tip-1")
    idle(page)
    page.reload()
    idle(page)
    expect(page.locator("#tips")).to_contain_text("In this order: 5, 4, gas")
    assert_accessible(page)
    click(page, "#drive")
    played = [step.removesuffix(" hazard") for step in steps_of(host, table_id)[-4:]]
    assert played == [f"seat 1: {die}" for die in ("5", "4", "gas", "gas")]
    expect(page.locator("#tip-1")).to_have_count(0)


@pytest.mark.parametrize(
    ("name", "seed"), [*((name, 0) for name in NAMES), *(("rallyman", n) for n in range(1, 6))]
)
def test_following_a_hint_to_the_end_of_its_turn_loses_nothing_more(open_page, host, name, seed):
    match = somewhere(name, seed)
    since, found = len(match.steps), tips(match.coach, match.view(0))
    number = seed % len(found)
    table_id = prepared(host, host.create(match, hints=True))
    page = open_page(f"/tables/{table_id}")
    idle(page)
    click(page, "#hint", f"#tip-{number + 1}")
    for _ in range(9):
        with host.table(table_id) as table:
            match = table.snapshot()
        if not turn_goes_on(match, since):
            break
        offered_first(page).click()
        idle(page)
    assert not turn_goes_on(match, since)
    assert_cost_only(found[number], match, since)


def test_a_whole_rally_on_hints_alone_loses_nothing_and_checks_out(open_page, host):
    course = shipped_course("tour-des-vignes")
    match = Match(
        course, course.definition.options({}), [Seat("Ann")], Dice.seeded(4), "2026-01-02"
    )
    page = open_page(f"/tables/{prepared(host, host.create(match, hints=True))}")
    idle(page)
    while not page.locator(".flag").count():
        if not page.locator("#tip-1").count():
            click(page, "#hint", "#tip-1")
        if page.locator("#tip-1").count():
            offered_first(page).click()
            idle(page)
    page.click("text=Review the race")
    expect(page.locator("main")).to_contain_text("Luck")
    with host.table(page.url.split("/")[-2]) as table:
        match = table.snapshot()
    (account,) = review(match)
    assert (match.rules_version, match.pending.standings[0].finished) == (2, True)
    assert account.lost == pytest.approx(0, abs=1e-6)
    assert verify(match).fair


def test_a_review_is_opened_and_its_worst_mistake_played_again(open_page, host):
    table_id = host.create(raced(new_match(("Ann", "bot:club")), "random"))
    page = open_page(f"/tables/{table_id}/results")
    page.click("text=Review the race")
    worst = page.locator(".lesson").first
    expect(worst.locator("figure")).to_have_count(2)
    assert_accessible(page)
    step = int(worst.locator("[name=step]").input_value())
    worst.get_by_role("button", name="Play again from here").click()
    idle(page)
    expect(page.locator(".masthead .tag")).to_have_text("Practice copy")
    expect(page.locator("#hint")).to_be_visible()
    assert steps_of(host, page.url.split("/")[-1]) == steps_of(host, table_id)[:step]


def test_a_time_trial_is_run_against_the_ghost_of_the_best_time(open_page, host, tmp_path):
    (tmp_path / "lane.toml").write_text(course_text(road="{ straight = 7 }"))
    page = open_page()
    page.click("text=Time trial")
    page.click("text=From a file")
    page.set_input_files("[name=file]", tmp_path / "lane.toml")
    page.click("text=Shakedown")
    page.click("text=On to the start line")
    expect(page.locator(".par-time")).to_be_visible()
    page.get_by_label("Driver").fill("Bo")
    page.click("text=Start the run")
    idle(page)
    race_on(host, page.url.split("/")[-1], "best")
    page.click("text=Best times, and another run")
    expect(page.get_by_label("This server’s best")).to_be_checked()
    assert_accessible(page)

    page.get_by_label("Driver").fill("Ann")
    page.click("text=Start the run")
    idle(page)
    ghost = page.locator("[data-piece=ghost]")
    at_the_start = ghost.get_attribute("transform")
    click(page, "#space-3", "#drive", "#stop")
    expect(ghost).not_to_have_attribute("transform", at_the_start)
    expect(page.locator("#gap")).to_contain_text("behind")
    assert_accessible(page)
    click(page, "#space-8", "#drive")
    expect(page.locator(".trial-verdict")).to_contain_text(re.compile(r"The ghost wins by \d+ s"))
    page.click("text=Best times, and another run")
    expect(page.locator("[aria-labelledby=fastest-title] a")).to_have_text(["Bo", "Ann"])


@pytest.mark.parametrize(
    ("name", "rivals", "scheme"),
    [
        ("rallyman", 1, "dark"),
        ("grandprix", 3, "light"),
        ("bobsleigh", 23, "dark"),
        ("cirque", 1, "light"),
    ],
)
def test_every_games_hints_review_and_notes_pass_axe_on_a_phone(
    open_page, host, name, rivals, scheme
):
    match = quick_match(name, ("W" * 60, *["bot:novice"] * rivals))
    steps = 1 if name == "grandprix" else 60
    table_id = prepared(host, host.create(raced(match, "random", steps), hints=True))
    page = open_page(f"/tables/{table_id}", PHONE, color_scheme=scheme)
    idle(page)
    click(page, "#hint")
    assert_accessible(page)
    for path, shown in (("review", ".chart"), ("notes", ".drawing, .stage-map")):
        page.goto(f"/tables/{table_id}/{path}")
        page.wait_for_selector(shown)
        assert_accessible(page)
