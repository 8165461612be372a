"""Le Grand Cirque's digital table, driven as a person would."""

from math import dist

import pytest
from playwright.sync_api import expect

from pacenote.games.cirque.phases import Acting, Plotting, Quizzing
from pacenote.games.cirque.pose import Pose
from pacenote.hosting import controls
from pacenote.hosting.meta import ONE_SCREEN
from tests.browser.driving import PHONE, assert_accessible, click, idle, press
from tests.games.cirque.ui.web.ring import sprint
from tests.hosts import settle

LONG_NAME = "Wolfeschlegelsteinhausenbergerdorff" + "x" * 25
GHOST = ".knob.move"


def middle(page, selector):
    box = page.locator(selector).first.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def by_mouse(page, start, end):
    page.mouse.move(*start)
    page.mouse.down()
    page.mouse.move(*end, steps=3)
    page.mouse.up()
    idle(page)


def by_finger(page, start, end):
    screen = page.context.new_cdp_session(page)
    halfway = [(a + b) / 2 for a, b in zip(start, end, strict=True)]
    for kind, *at in (("Start", start), ("Move", halfway), ("Move", end), ("End",)):
        points = [{"x": x, "y": y} for x, y in at]
        screen.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": points})
    screen.detach()
    idle(page)


def shifted(point, across, down):
    return point[0] + across, point[1] + down


def race(page, plot, push):
    """To the end. Gives the number of moves plotted."""
    plots = 0
    while not page.locator(".flag").count():
        if page.locator("#plot-words").count():
            plot()
            plots += 1
        elif page.locator(".action-rows").count():
            go = page.locator("#action-2:not([aria-disabled])").count()
            push("#action-2" if go else "#action-1")
        else:
            push("#panel [data-first]")
    return plots


def state_of(host, page):
    with host.table(page.url.split("/")[4]) as table:
        return table.match.state


def plotting(*names, entered="steam"):
    """The first pilot to act has rolled, in the open at (20, 20), heading right."""
    match = sprint(*names, entered=entered)
    seat = match.pending.seats[0]
    match.play_text(f"referee: move seat {seat + 1} to 20 20 facing 90")
    list(match.run())
    for text in (f"seat {seat + 1}: steam ahead", "roll move: 4, 4, 4"):
        match.play_text(text)
    assert isinstance(match.state.phase, Plotting)
    return match, seat


@pytest.mark.parametrize(
    ("drag", "settings"),
    [
        (by_mouse, {}),
        pytest.param(by_finger, {"size": PHONE, "has_touch": True, "is_mobile": True}),
    ],
    ids=["mouse", "touch"],
)
def test_a_race_is_won_by_dragging_the_ghost_through_the_gates(open_page, host, drag, settings):
    match = sprint(entered="")
    match.play_text("seat 2: resign")
    page = open_page(f"/tables/{host.create(match)}", **settings)
    idle(page)
    click(page, "text=The Kettle Skates", "#zoom-all")

    def through_the_gate():
        drag(page, middle(page, GHOST), middle(page, ".next-gate .label"))
        click(page, "#go")

    assert race(page, through_the_gate, lambda selector: click(page, selector)) >= 3
    expect(page.locator(".flag h2")).to_have_text("Ann wins")
    page.click("text=See the results")
    expect(page.locator(".statistics tbody tr").first).to_contain_text("The finish")


def test_a_newcomer_races_the_bots_by_keyboard_alone(open_page, host):
    match = sprint("Ann", "bot:novice", "bot:club", entered="", jokers=2, fortune=True)
    page = open_page(f"/tables/{host.create(match)}")
    idle(page)
    press(page, "Tab", "Enter", "Tab", "Enter")

    def push(selector):
        press(page, selector[-1] if selector.startswith("#action") else "Enter")

    assert race(page, lambda: press(page, "s", "Enter"), push) >= 2
    expect(page.locator("text=See the results")).to_be_focused()


def test_the_handles_and_the_arrow_keys_shape_the_plot_and_the_board_pans_beside_them(
    open_page, host
):
    match, seat = plotting(entered="small steam")
    page = open_page(f"/tables/{host.create(match)}")
    idle(page)
    plot, model = page.locator(".plot-words span").first, f'[data-piece="model-{seat}"]'
    standing, end = middle(page, model), middle(page, GHOST)
    by_mouse(page, end, aside := shifted(end, -35, 130))
    assert (middle(page, model), dist(middle(page, GHOST), aside) < 12) == (standing, True)
    expect(page.locator("#sketch .template:not(.unused)")).to_have_count(1)

    page.mouse.click(*(tapped := shifted(end, -35, -130)))
    idle(page)
    assert dist(middle(page, GHOST), tapped) < 12

    page.fill("#at-1", "0")
    page.fill("#angle-1", "20")
    idle(page)
    page.focus("#go")
    press(page, "ArrowRight", "ArrowRight", "ArrowUp", "ArrowUp")
    expect(plot).to_have_text("Right 30° after 1″, 12″ in all.")
    expect(page.locator("#spoken p").last).to_contain_text("Right 30° after 1″")

    for knob, by in (("slide", (46, 0)), ("bend", (20, -110)), ("brake", (-46, 20))):
        by_mouse(page, held := middle(page, f".knob.{knob}"), shifted(held, *by))
    made = match.rules.read_move(page.get_attribute("#go", "data-move"))
    assert (made.turns[0].at, made.turns[1].degrees < 0, made.brake_at < 1100) == (300, True, True)

    expect(page.locator("#go")).to_be_focused()

    by_mouse(page, (600, 120), (520, 120))
    assert middle(page, model) == shifted(standing, -80, 0)
    expect(page.locator("#go")).to_have_attribute("data-move", match.rules.write_move(made))


def test_only_the_latest_of_the_drags_made_during_a_request_is_sent(open_page, host):
    page = open_page(f"/tables/{host.create(plotting()[0])}")
    idle(page)
    held = []
    page.route("**/sketch", lambda route: held.append(route), times=1)
    sent = []
    page.on("request", lambda request: request.url.endswith("/sketch") and sent.append(request))
    page.mouse.move(*(end := middle(page, GHOST)))
    page.mouse.down()
    page.mouse.move(*shifted(end, -35, 130), steps=20)
    page.mouse.up()
    page.keyboard.press("g")
    held[0].continue_()
    idle(page)
    assert len(sent) == 2
    assert any(pilot.pose.heading in range(110, 136) for pilot in state_of(host, page).pilots)


def test_11_4_the_referee_rules_from_the_drawer_and_the_plot_is_kept(open_page, host):
    match, seat = plotting()
    page = open_page(f"/tables/{host.create(match)}")
    idle(page)
    page.fill("#angle-1", "60")
    expect(page.locator(".notes")).to_contain_text("easy check")
    page.click("#drawer summary")
    page.select_option("#ruled-seat", str(seat))
    click(page, "#rule-waive", "#rule-gift")
    expect(page.locator(".notes")).to_contain_text("the referee waives the check")
    expect(page.locator("#panel .boxed").last).to_have_text("Gained 3")

    click(page, "#rule-place", "#zoom-all")
    rival = middle(page, f'[data-grip="model {1 - seat}"]')
    by_mouse(page, rival, shifted(rival, 100, 0))
    page.fill("#facing", "45")
    page.fill("#down", "30")
    page.fill("#across", "55")
    click(page, "text=Put it there")
    assert state_of(host, page).pilots[1 - seat].pose == Pose(5500, 3000, 45)
    expect(page.locator("#plot-words")).to_be_visible()

    # Letters that are keys of the table's are only letters here.
    page.locator("#latecomer").press_sequentially("Gus")
    press(page, "Enter")
    expect(page.locator(".field li")).to_have_count(3)
    assert state_of(host, page).pilots[seat].pose == Pose(2000, 2000, 90)


def test_a_handful_of_real_dice_is_typed_or_tapped_and_a_rival_sheet_is_looked_at(open_page, host):
    page = open_page(f"/tables/{host.create(sprint(), typed_dice=True)}")
    idle(page)
    press(page, "4")
    page.keyboard.type("12396")
    page.keyboard.press("Backspace")
    page.click("#face-4")
    page.keyboard.type("566")
    press(page, "Enter")
    expect(page.locator("#panel h2").first).to_contain_text("has 27″ to drive")
    page.click(".field li:not([aria-current]) button")
    expect(page.locator(".peek .printed-actions")).to_contain_text("Steam ahead")


def test_a_model_drives_along_its_path_and_the_replay_shows_it_again(open_page, host):
    match, seat = plotting()
    page = open_page(f"/tables/{host.create(match)}", reduced_motion="no-preference")
    idle(page)
    page.evaluate("""() => {
      window.seen = new Set();
      const watched = { subtree: true, attributeFilter: ["transform"] };
      new MutationObserver(([change]) => seen.add(change.target.getAttribute("transform")))
        .observe(document.querySelector("#overlay"), watched);
    }""")
    page.fill("#angle-1", "40")
    page.fill("#at-1", "6")
    press(page, "g")
    seen = page.evaluate("[...seen]")
    assert len(seen) > 3
    assert all(" 460.00) rotate(90.00)" in each or "rotate(90.00)" not in each for each in seen)
    page.click("nav >> text=Replay")
    idle(page)
    expect(page.locator("#drawer")).to_be_hidden()
    page.locator("#scrubber").press("End")
    expect(page.locator(f'[data-piece="model-{seat}"]')).to_have_attribute(
        "transform", "translate(672 537.2) rotate(130)"
    )


@pytest.mark.parametrize(
    ("size", "scheme"), [((1366, 768), "light"), (PHONE, "dark")], ids=["desktop", "phone"]
)
def test_axe_finds_nothing_serious_and_nothing_overflows(open_page, host, size, scheme):
    def visit(match, path="", **how):
        page.goto(f"/tables/{host.create(match, **how)}{path}")
        if path in ("", "/replay"):
            idle(page)

    page = open_page("/games/cirque/rules", size=size, color_scheme=scheme)
    visit(sprint(LONG_NAME, *(f"Pilot {number}" for number in range(2, 31)), entered=""))
    page.click("text=Build your own")
    assert_accessible(page)

    match, seat = plotting(LONG_NAME, LONG_NAME.upper()[1:])
    match.play_text(f"referee: move seat {2 - seat} to 30 20 facing 90")
    list(match.run())
    visit(match, typed_dice=True)
    page.click("#drawer summary")
    for selector in ("#rule-place", "#never-mind", "#go", "#attack-pilot", "#look-0"):
        click(page, selector)
        assert_accessible(page)

    match = sprint(LONG_NAME, "Bo")
    visit(match)
    assert_accessible(page)
    match.play_text("referee: Lightning next turn")
    while not isinstance(match.state.phase, Quizzing):
        move = "manhandle" if isinstance(match.state.phase, Acting) else "pass"
        match.play_text(f"seat {match.pending.seats[0] + 1}: {move}")
        list(match.run())
    for path in ("", "/sheet", "/results", "/replay"):
        visit(match, path)
        assert_accessible(page)


@pytest.mark.parametrize("control", ["#stop-to-rule", "#rule-gift"])
def test_11_4_the_referee_stops_bots_that_have_already_finished(open_page, host, control):
    match = sprint("bot:random", "bot:random", "bot:random", entered="", turn_limit=4)
    table_id = host.create(match)
    settle(host, table_id)
    # A page that opens on a finished race shows its end, so this one is opened on a stopped one.
    with host.table(table_id) as table:
        controls.stop(table, ONE_SCREEN, table.version, 0)
    page = open_page(f"/tables/{table_id}", reduced_motion="no-preference")
    idle(page)
    page.click("#whose >> text=Resume the race")
    settle(host, table_id)
    page.click("#drawer summary")
    page.wait_for_selector("#rule-gift")
    click(page, control)
    expect(page.locator("#whose")).to_contain_text("Paused")
    if control == "#stop-to-rule":
        click(page, "#rule-gift")
    with host.table(table_id) as table:
        assert table.match.text(table.match.steps[-1]) == "referee: give seat 1 3 EP"
        assert table.match.state.turn < 4
    page.click("#rulings >> text=Race on")
    page.click("#hurry")
    expect(page.locator(".flag")).to_be_visible()
