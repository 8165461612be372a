"""A whole season, with each driver in a browser of their own, against a real server."""

import socket
from contextlib import ExitStack

import pytest
from playwright.sync_api import expect

from tests.browser.conftest import FAST_CLOCK
from tests.browser.driving import PHONE, assert_accessible, click, idle, offered
from tests.by_post import instant
from tests.hosts import course_text, served

NAMES = "Ann", "Bo", "Cy", "Di", "Ed", "Zoë"
ROUNDS = "Monte", "Sweden", "Corsica"
ROAD = "{ straight = 5 }"


class Server:
    def __init__(self, database):
        with socket.create_server(("127.0.0.1", 0)) as free:
            self._arguments = "--db", database, "--port", free.getsockname()[1]
        self._running = ExitStack()
        self.restart()

    def restart(self):
        self.stop()
        _, self.address = self._running.enter_context(served(*self._arguments))

    def stop(self):
        self._running.close()


@pytest.fixture
def server(tmp_path):
    server = Server(tmp_path / "club.db")
    yield server
    server.stop()


@pytest.fixture
def device(browser, server):
    faults, contexts = [], []

    def device(address="/", size=PHONE):
        view = {"width": size[0], "height": size[1]}
        settings = {"base_url": server.address, "viewport": view, "reduced_motion": "reduce"}
        contexts.append(context := browser.new_context(**settings))
        context.add_init_script(FAST_CLOCK)
        page = context.new_page()
        page.set_default_timeout(60_000)
        page.on("pageerror", lambda error: faults.append(str(error)))
        page.on("console", lambda said: "Security Policy" in said.text and faults.append(said.text))
        page.goto(address)
        return page

    yield device
    for context in contexts:
        context.close()
    assert faults == []


def press(page, name, confirm=False):
    with page.expect_navigation():
        page.get_by_role("button", name=name).or_(page.get_by_role("link", name=name)).first.click()
        if confirm:
            page.click("dialog .danger")


def drive(page, gears, until=".flag"):
    """Each turn, roll those of these gears that are allowed."""
    idle(page)
    while not page.locator(until).count():
        if page.locator("#panel .answer").count():
            click(page, "#panel .answer.primary")
            continue
        for gear in map(str, gears):
            if offered(page, die := f".tray button[data-key='{gear}']"):
                click(page, die)
        click(
            page,
            "#drive" if offered(page, "#drive") else "#roll" if offered(page, "#roll") else "#stop",
        )


def start(page):
    page.goto("/")
    press(page, "To the start")
    press(page, "Start my attempt")


def organise(page, season, name):
    page.goto(season)
    press(page, name)
    press(page, "Organise")


def rows(page, table):
    cells = page.locator(f"{table} tbody tr").evaluate_all(
        "rows => rows.map(row => [...row.cells].map(cell => cell.innerText.trim()))"
    )
    return {row[1].split("\n")[0]: row[:1] + row[2:] for row in cells}


def test_a_season_of_three_rounds_for_six_drivers(device, server, tmp_path):
    ann = device(size=(1280, 800))
    press(ann, "Start a club")
    ann.fill("[name=club]", "Thursday Club")
    ann.fill("[name=name]", "Ann")
    press(ann, "Start the club")
    invitation = ann.input_value("#link-invitation")
    press(ann, "New season")
    ann.fill("[name=season]", "Winter Cup")
    ann.click("text=Classic, top six")
    assert_accessible(ann)
    press(ann, "Next: the rounds")
    files = [tmp_path / f"{name}.toml" for name in ROUNDS]
    for file in files:
        file.write_text(course_text(ROAD, file.stem, stages=2))
    ann.set_input_files("[name=courses]", files)
    ann.check("[name=option-shakedown][type=checkbox]")
    ann.check("text=Paste a calendar")
    calendar = "\n".join(f"{name}\t2020-01-0{n}" for n, name in enumerate(ROUNDS, 1))
    ann.fill("[name=calendar]", calendar)
    expect(ann.locator(".previewed")).to_contain_text("Cell B1: that has passed")
    ann.check("text=One after another")
    expect(ann.locator(".previewed tbody tr")).to_have_count(3)
    assert_accessible(ann)
    with ann.expect_navigation():
        ann.dblclick("text=Add the rounds")
    expect(ann.locator(".calendar li")).to_have_count(3)
    season, drivers = ann.url, {"Ann": ann}

    for name in NAMES[1:]:
        page = drivers[name] = device(invitation)
        page.fill("[name=name]", name)
        page.reload()
        expect(page.locator("h1")).to_have_text("Thursday Club")
        press(page, "Join the club")
    assert_accessible(page)
    _, bo, cy, di, ed, zoe = drivers.values()

    # In the first round Bo changes device, the server restarts, and Zoë drives on her own board.
    start(bo)
    drive(bo, (1, 2, 3), until="#standing")
    expect(bo.locator("#standing")).to_contain_text("1st of 1")
    bo.goto("/driver")
    tablet = device(bo.input_value("#link-driver"), (800, 1000))
    expect(tablet.locator("h1")).to_have_text("Bo")
    server.restart()
    tablet.goto("/")
    assert_accessible(tablet)
    press(tablet, "Drive on")
    drive(tablet, (1, 2, 3))
    for page, gears in (ann, (1, 2, 3, 4)), (cy, (1, 2)), (di, (1, 2)), (ed, (1,)):
        start(page)
        drive(page, gears)
    press(ed, "See the results")
    expect(ed.locator(".verdict")).to_contain_text("5th so far")
    zoe.goto("/")
    press(zoe, "To the start")
    zoe.click("text=I drove it on my own board")
    zoe.fill("[name=stage-1]", "0'15")
    zoe.fill("[name=stage-2]", "16")
    expect(zoe.locator(".previewed")).to_contain_text("which makes 0:31")
    assert_accessible(zoe)
    press(zoe, "Send my times")
    ann.goto("/")
    press(ann, "Check the times")
    press(ann, "Accept")
    ann.select_option("[name=member]", label="Ann")
    ann.fill("[name=amount]", "30:00")
    ann.fill("#penalty [name=reason]", "Cut the hairpin")
    assert_accessible(ann)
    press(ann, "Record the decision")
    press(ann, "Organise")
    press(ann, "Close the round now", confirm=True)
    bo.goto(ann.url)
    expect(bo.locator("#decisions")).to_contain_text("Ann: Penalty of 30:00. Cut the hairpin")
    places = {name: row[0] for name, row in rows(bo, "#overall").items()}
    assert places == {"Zoë": "1", "Bo": "2", "Cy": "3", "Di": "3", "Ed": "5", "Ann": "6"}
    expect(bo.locator("#overall tr", has_text="Zoë")).to_contain_text("real board")
    while not bo.locator("#luck tbody tr").count():
        bo.reload()
    assert_accessible(bo)
    press(bo, "Replay Ed’s race")
    idle(bo)

    # Di misses the second round.
    for name, starters in zip(ROUNDS[1:], ("Ann Bo Cy Ed Zoë", "Ann Bo Cy Di Ed Zoë"), strict=True):
        organise(ann, season, name)
        ann.fill("[name=opens]", "2020-01-01T00:00")
        ann.get_by_role("button", name="Save").click()
        expect(ann.locator("form:has([name=opens]) .error")).to_contain_text("over a year")
        ann.fill("[name=opens]", ann.evaluate("new Date(Date.now() - 864e5).toJSON().slice(0, 16)"))
        press(ann, "Save")
        for starter in starters.split():
            start(drivers[starter])
            drive(drivers[starter], {"Ann": (1, 2, 3, 4), "Bo": (1, 2, 3)}.get(starter, (1, 2)))
        organise(ann, season, name)
        press(ann, "Close the round now", confirm=True)

    di.goto(season)
    assert rows(di, "#standings") == {
        "Ann": ["1", "21", "1", "10", "10"],
        "Zoë": ["2", "18", "10", "4", "4"],
        "Bo": ["3", "18", "6", "6", "6"],
        "Cy": ["4", "12", "4", "4", "4"],
        "Ed": ["5", "10", "2", "4", "4"],
        "Di": ["6", "8", "4", "DNS", "4"],
    }
    assert_accessible(di)
    stranger = device(season)
    expect(stranger.locator("main")).to_contain_text("This club is private")


def test_a_guest_drives_the_daily_stage_and_is_then_a_driver(open_page, host):
    host.now = lambda: instant("2026-03-02 12:00")  # Or midnight could bring another stage.
    page = open_page(size=PHONE, operator=False, color_scheme="dark")
    press(page, "The daily stage")
    expect(page.locator(".course .thumbnails svg")).to_be_visible()
    assert_accessible(page)
    page.fill("[name=name]", "Ann")
    press(page, "Start my attempt")
    idle(page)
    expect(page.locator("#hint")).to_have_count(0)
    page.go_back()
    expect(page.get_by_role("button", name="Drive on")).to_be_visible()
    press(page, "Ann")
    assert_accessible(page)
