"""Nothing typed or picked is lost by a reload, Back, a slow answer or a dropped connection."""

import pytest
from playwright.sync_api import expect

from pacenote.games.bobsleigh.desk.adjudication import adjudicate
from pacenote.games.cirque.phases import Acting, Dashing
from pacenote.hosting import deadlines
from pacenote.kit.terms import Terms
from tests.browser.driving import click, idle, press
from tests.browser.network import hold_answers, offline, slow
from tests.browser.test_cirque import plotting
from tests.browser.test_console import opened
from tests.by_post import shipped_match
from tests.distance import THE_HOST, seated
from tests.games.bobsleigh.desk.desks import EISKANAL, LINES, PLAIN, competition
from tests.games.cirque.ui.web.ring import sprint
from tests.games.grandprix.table import new_match as duel
from tests.games.grandprix.table import track
from tests.hosts import bob_match, new_match, settle


def reload(page):
    page.reload()


def rules_and_back(page):
    page.click("nav >> text=Rules")
    page.wait_for_url("**/rules")
    page.go_back()


def returns(page):
    """Leave the table and come back to it, in each way."""
    for way in reload, rules_and_back:
        way(page)
        idle(page)
        yield


def at_table(open_page, host, match, **how):
    page = open_page(f"/tables/{host.create(match, **how)}")
    idle(page)
    return page


def at_seat(open_page, table, seat=0):
    page = open_page(f"/tables/{table.id}/join#{table.seats[seat]}")
    idle(page)
    return page


def move_of(page, button="#seal"):
    return page.get_attribute(button, "data-move")


def stored(page):
    return page.evaluate("JSON.stringify([{...localStorage}, {...sessionStorage}])")


def lightning():
    match = sprint("Ann", "Bo")
    match.play_text("referee: Lightning next turn")
    while not isinstance(match.state.phase, Dashing):
        move = "manhandle" if isinstance(match.state.phase, Acting) else "pass"
        match.play_text(f"seat {match.pending.seats[0] + 1}: {move}")
        list(match.run())
    return match


def go_tight(page):
    click(page, "#tight-1", "#tight-2")


def test_unsealed_and_withdrawn_orders_are_kept(open_page, host):
    table = seated(host, bob_match(["Ann", "Bo"]))
    page = at_seat(open_page, table)
    usual = move_of(page)
    click(page, "#push-cut-2", "#tight-1", "#pick-2-6")
    orders = move_of(page)
    assert orders != usual
    for _ in returns(page):
        assert move_of(page) == orders
    click(page, "#seal", "#take-back")
    for _ in returns(page):
        assert move_of(page) == orders
    assert move_of(at_seat(open_page, table)) == orders
    assert move_of(at_seat(open_page, table, 1)) == usual


def test_picks_outlast_a_dropped_connection_and_a_reload_before_the_answer(open_page, host):
    page = at_table(open_page, host, bob_match(["Ann"]))
    with offline(page):
        page.click("#tight-1")
        expect(page.locator("#notice")).to_contain_text("cannot be reached")
        page.click("#tight-2")
    idle(page)
    expect(page.locator("[id^=tight-][aria-pressed=true]")).to_have_count(2)
    expect(page.locator("#notice")).to_be_empty()
    hold_answers(page)
    page.click("#push-cut-1")
    page.reload()
    expect(page.locator("#push-cut-1")).to_have_attribute("aria-pressed", "true")


@pytest.mark.parametrize(
    ("match", "cover", "choose", "seal"),
    [
        (lambda: bob_match(["Ann", "Bo"]), "#open-sheet", go_tight, "#seal"),
        (lightning, "#open-plot", lambda page: page.fill("#angle-1", "35"), "#go"),
    ],
    ids=["bobsleigh", "cirque"],
)
def test_at_one_screen_orders_are_kept_under_cover_and_for_their_owner_alone(
    open_page, host, match, cover, choose, seal
):
    page = at_table(open_page, host, match())
    click(page, cover)
    usual = move_of(page, seal)
    choose(page)
    idle(page)
    orders = move_of(page, seal)
    assert orders != usual
    for _ in returns(page):
        expect(page.locator("#panel")).to_contain_text("Pass to Ann")
        assert orders not in page.content()
        click(page, cover)
        assert move_of(page, seal) == orders

    # A second tab has her orders open as she seals them in the first.
    other = page.context.new_page()
    other.goto(page.url)
    click(other, cover)
    click(page, seal)
    expect(other.locator("#panel")).to_contain_text("Pass to Bo")
    for _ in returns(page):
        expect(page.locator("#panel")).to_contain_text("Pass to Bo")
        click(page, cover)
        assert move_of(page, seal) == usual
        assert orders not in page.content() + stored(page)


def test_taking_back_at_one_screen_asks_first_and_shows_nobodys_orders(open_page, host):
    page = at_table(open_page, host, bob_match(["Ann", "Bo"]))
    click(page, "#open-sheet")
    usual = move_of(page)
    go_tight(page)
    click(page, "#seal", "#open-sheet", "#push-cut-1")
    bos = move_of(page)
    page.click("#take-back")
    expect(page.locator("#confirm")).to_contain_text("thrown away unseen")
    click(page, "#confirm .danger", "#open-sheet")
    assert move_of(page) == usual
    page.reload()
    click(page, "#open-sheet", "#seal", "#open-sheet")
    assert move_of(page) == bos


def test_two_seats_on_one_device_are_not_shown_what_the_other_has_saved(open_page, host):
    table = seated(host, bob_match(["Ann", "Bo"]), "correspondence")
    with host.table(table.id) as held:
        deadlines.set_terms(held, THE_HOST, Terms(24))
    ann = at_seat(open_page, table)
    click(ann, "#push-cut-2", "#tight-1", "#tight-2", "#plan-save")
    page = at_seat(open_page, table, 1)
    page.goto(f"/tables/{table.id}/join#{table.seats[0]}")
    expect(page.locator("#panel")).to_contain_text("Pass to Ann")
    assert "3T 3T" not in page.content()
    click(page, "#open-sheet", "#plan-open")
    assert move_of(page) == "P2 3T 3T"


def test_a_rallyman_line_is_kept_before_it_is_driven_and_between_real_dice(open_page, host):
    page = at_table(open_page, host, new_match(), typed_dice=True)
    press(page, *"12g3")
    for _ in returns(page):
        expect(page.locator(".line-dice .die")).to_have_text(["1", "2", "gas", "3"])
    click(page, "#drive")
    page.reload()
    click(page, "[name=face][value=clear]")
    expect(page.locator(".line-dice .die")).to_have_text(["2", "gas", "3"])


def test_a_grand_prix_roll_and_sticker_are_kept(open_page, host):
    page = at_table(open_page, host, duel(track(), 2, grid="seats"), typed_dice=True)
    page.check("[name=die-1][value='5']")
    for _ in returns(page):
        expect(page.locator("[name=die-1][value='5']")).to_be_checked()
    page.check("[name=die-2][value='1']")
    click(page, "text=Enter the roll", "#sticker-controlled")
    for _ in returns(page):
        assert move_of(page, "#sticker-controlled") == "controlled"
    click(page, "#sticker-controlled")
    expect(page.locator("[data-roll] :checked")).to_have_count(0)


def test_a_cirque_plot_and_the_referees_drawer_are_kept(open_page, host):
    page = at_table(open_page, host, plotting()[0])
    page.click("#drawer summary")
    page.fill("#latecomer", "Gus")
    with offline(page):
        page.fill("#angle-1", "40")
        expect(page.locator("#notice")).to_contain_text("cannot be reached")
    idle(page)
    plot = move_of(page, "#go")
    assert "40" in plot
    for _ in returns(page):
        assert move_of(page, "#go") == plot
        expect(page.locator("#latecomer")).to_have_value("Gus")
    click(page, "#let-in")
    page.reload()
    expect(page.locator("#latecomer")).to_have_value("")


def test_a_home_built_conveyance_is_kept_but_not_for_the_next_pilot(open_page, host):
    page = at_table(open_page, host, sprint(entered=""))
    page.click("text=Build your own")
    page.fill(".workshop [name=name]", "The Teapot")
    page.select_option(".workshop [name=size]", "large")
    for _ in returns(page):
        expect(page.locator(".workshop [name=name]")).to_have_value("The Teapot")
        expect(page.locator(".workshop [name=size]")).to_have_value("large")
    click(page, "#suggest")
    expect(page.locator(".workshop [name=name]")).to_have_value("")


def test_a_plan_and_a_message_are_kept_until_they_are_sent(open_page, host):
    table = seated(host, shipped_match("county-fair", grid="seats"), "correspondence")
    settle(host, table.id)
    page = at_seat(open_page, table, 1)
    page.click("#planning summary")
    page.select_option("#plan-speed", "controlled")
    page.click("#chat-toggle")
    page.fill("#say input", "Good lu")
    page.reload()
    expect(page.locator("#plan-speed")).to_be_visible()
    expect(page.locator("#plan-speed")).to_have_value("controlled")
    page.click("#chat-toggle")
    expect(page.locator("#say input")).to_have_value("Good lu")
    page.click("#say button")
    expect(page.locator("#say input")).to_have_value("")
    page.reload()
    idle(page)
    expect(page.locator("#say input")).to_have_value("")


@pytest.mark.parametrize("way", [reload, rules_and_back])
def test_the_set_up_form_is_kept_with_its_file(open_page, way):
    page = open_page("/games/bobsleigh/setup")
    page.click("text=Random")
    seed = page.input_value("[name=seed]")
    page.click("text=From a file")
    page.set_input_files("#setup [name=file]", EISKANAL)
    expect(page.locator("#preview")).to_contain_text("Eiskanal")
    page.fill("[name=name-1]", "Zoë")
    page.check("[name=hints]")
    page.select_option("[name=option-crash]", "penalty")
    page.click("text=Add a seat")
    page.keyboard.type("Nine")
    way(page)
    expect(page.locator("#preview")).to_contain_text("Eiskanal")
    expect(page.locator("[name=name-9]")).to_be_visible()
    wanted = {"name-1": "Zoë", "name-9": "Nine", "driver-9": "person", "option-crash": "penalty"}
    for name, value in (wanted | {"seed": seed}).items():
        expect(page.locator(f"[name={name}]")).to_have_value(value)
    expect(page.locator("[name=hints]")).to_be_checked()

    page.click("text=Start the race")
    idle(page)
    expect(page.locator("#standings")).to_contain_text("Zoë")
    page.go_back()
    page.reload()
    expect(page.locator("[name=name-1]")).to_have_value("Zoë")
    page.go_forward()
    page.goto("/games/bobsleigh/setup")
    expect(page.locator("[name=name-1]")).to_have_value("")


def test_a_choice_of_paper_survives_a_reload_before_its_answer(open_page, host):
    page = open_page(f"/tables/{host.create(bob_match(['Ann']))}/print")
    hold_answers(page)
    page.check("[name=paper][value=letter]")
    page.reload()
    expect(page.locator("[name=paper][value=letter]")).to_be_checked()


def test_the_desk_keeps_pasted_emails_and_what_is_pasted_during_an_answer(open_page, host):
    match = competition(["Ann", "Bo"])
    adjudicate(match, lines=LINES, force=True)
    page = open_page(f"/tables/{host.create(match)}")
    typed = {"orders-text": f"Ann: {PLAIN}", "run-deadline": "8 May", "amend-text": "Bo: 3S"}
    for field, text in typed.items():
        page.fill(f"#{field}", text)
    page.click("text=My own dice")
    page.reload()
    for field, text in typed.items():
        expect(page.locator(f"#{field}")).to_have_value(text)
    expect(page.locator("#run-typed")).to_be_checked()

    with slow(page):
        page.click("text=Read the orders")
        page.fill("#orders-text", f"Bo: {PLAIN}")
    expect(page.locator("#missing li")).to_have_text(["Bo"])
    expect(page.locator("#orders-text")).to_have_value(f"Bo: {PLAIN}")
    page.click("text=Read the orders")
    expect(page.locator("#missing li")).to_have_count(0)
    page.reload()
    expect(page.locator("#orders-text")).to_have_value("")
    expect(page.locator("#run-deadline")).to_have_value("8 May")


def test_amend_keeps_a_typed_box_when_another_is_written(open_page, host):
    page = opened(open_page)
    click(page, "#prompt .onward", ".field a:has-text('Ann')", "#ask >> text=Amend")
    page.fill("#box-energy", "7")
    page.fill("#box-wear", "2")
    click(page, "[aria-label='Write Wear']")
    expect(page.locator("#box-energy")).to_have_value("7")
    expect(page.locator(".unwritten:visible")).to_have_count(1)
    page.reload()
    expect(page.locator("#box-energy")).to_have_value("7")
    with slow(page):
        for button in "#more-wear", "[aria-label='Write Energy']", "#more-wear":
            page.click(button)
    expect(page.locator("#box-wear")).to_have_value("4")
    expect(page.locator(".unwritten:visible")).to_have_count(0)
    with host.table(page.url.partition("?")[0].rpartition("/")[2]) as table:
        ann = table.match.state.pilots[0]
    assert (ann.energy, ann.wear) == (7, 4)


def test_the_console_keeps_half_a_roll_and_a_latecomer(open_page):
    page = opened(open_page)
    press(page, "Space", "d")
    click(page, "#prompt .basic >> nth=0", "[data-face='5']", "text=Latecomer")
    page.fill("#ask [name=name]", "Di")
    page.reload()
    expect(page.locator("#ask [name=name]")).to_have_value("Di")
    expect(page.locator("#faces")).to_have_value("5")
