"""People at separate browsers, at one table."""

import re

import pytest
from playwright.sync_api import expect

from pacenote.core.match import Dice, Match, Seat
from pacenote.files.courses import shipped_course
from pacenote.hosting import controls
from pacenote.hosting.meta import REFEREE
from tests.browser.conftest import FAST_CLOCK
from tests.browser.driving import PHONE, assert_accessible, click, idle
from tests.distance import THE_HOST, move, seated
from tests.hosts import HOSTILE, NO_HAZARDS, SNOWY, bob_match, course_text, new_match, served

PLAIN_HTTP = """
    Object.defineProperty(window, "isSecureContext", { value: false });
    for (const name of ["clipboard", "share", "locks", "serviceWorker"])
        delete Navigator.prototype[name];
    delete Crypto.prototype.randomUUID;
"""
HIDDEN_TAB = """
    Object.defineProperty(document, "hidden", { value: true });
    window.notified = [];
    window.Notification = class {
        static permission = "granted";
        static requestPermission = async () => "granted";
        constructor(title) { notified.push(title); }
        close() {}
    };
"""


@pytest.fixture
def device(browser):
    """A browser with its own cookies. Requests may fail here, but no script may."""
    faults, contexts = [], []

    def device(link, script="", size=(900, 640)):
        viewport = {"width": size[0], "height": size[1]}
        contexts.append(browser.new_context(viewport=viewport, reduced_motion="reduce"))
        contexts[-1].add_init_script(f"{FAST_CLOCK};{script}")
        page = contexts[-1].new_page()
        page.set_default_timeout(60_000)
        page.on("pageerror", lambda error: faults.append(str(error)))
        page.goto(link)
        return page

    yield device
    for context in contexts:
        context.close()
    assert faults == []


@pytest.fixture
def joined(device, address):
    def joined(table, secret, script="", **settings):
        page = device(f"{address}/tables/{table.id}/join#{secret}", script, **settings)
        idle(page)
        return page

    return joined


def say(page, text):
    page.fill("#say input", text)
    page.press("#say input", "Enter")


def test_friends_finish_a_race_across_a_restart_of_the_server(device, tmp_path):
    database = ("--db", tmp_path / "tables.db")
    with served(*database) as (server, address):
        ann = device(f"{address}/healthz")
        road = course_text("{ straight = 3 }").encode()
        form = {"pace": "live", "driver-1": "person", "driver-2": "person", "source": "file"}
        form["file"] = {"name": "lane.toml", "mimeType": "text/plain", "buffer": road}
        made = ann.request.post(f"{address}/games/rallyman/tables", multipart=form, timeout=60_000)
        ann.goto(made.url)
        expect(ann.locator("#invite")).to_contain_text("pacenote serve --lan")
        invitation = ann.input_value("#link-invitation")
        ann.fill("#claim [name=name]", "Ann")

        bo = device(invitation, PLAIN_HTTP, PHONE)
        bo.fill("#claim [name=name]", "Bo")
        assert "#" not in bo.url
        expect(bo.locator("[name=entropy]")).to_have_value(re.compile("^[0-9a-f]{32}$"))
        bo.click("text=also stirs the dice")
        bo.fill("[name=entropy]", "my lucky socks")
        assert_accessible(bo)
        with bo.expect_navigation():
            bo.click("text=Sit down")
        expect(bo.locator("#notify-note")).to_contain_text("need HTTPS")
        bo.click("text=Copy the link")
        expect(bo.locator("#invite")).to_contain_text("Copied")
        expect(ann.locator("#seat-0")).to_contain_text("Bo")
        ann.click("text=Sit down")  # With the name that she typed before he came.
        expect(bo.locator("#die-1")).to_be_visible()
        expect(bo.locator("#turn .to-move")).to_have_text("Your turn")
        expect(ann.locator("#turn .to-move")).to_have_text("Waiting for Bo")
        idle(bo)
        while bo.locator("#turn.yours").count():
            take_any_turn(bo)
        expect(ann).to_have_title(re.compile("Your turn"))
        expect(ann.locator("#turn .to-move")).to_have_text("Your turn")
        server.kill()
        for page in (ann, bo):
            expect(page.locator("#connection")).to_contain_text("connection is lost")

    with served(*database, "--port", address.rpartition(":")[2]):
        for page in (ann, bo):
            expect(page.locator("#connection")).to_be_empty()
        while not ann.locator(".flag").count():
            for page in (ann, bo):
                idle(page)
                if page.locator("#turn.yours").count():
                    take_any_turn(page)
        expect(bo.locator(".flag")).to_contain_text("win")
        assert "my lucky socks" in ann.request.get(f"{ann.url}/record").text()
        ann.click("text=Rematch")
        bo.click("text=Join the rematch")
        expect(bo.locator("#claim [name=name]")).to_have_value("Bo")
        assert bo.url == ann.url


def take_any_turn(page):
    for choice in ("#roll", "#stop", "#drive", "#die-1", "#panel [data-move]"):
        if (open_to_us := page.locator(f"{choice}:not([aria-disabled])")).count():
            open_to_us.first.click()
            return idle(page)
    raise AssertionError(page.inner_text("#panel"))


def test_a_cut_link_says_so_and_the_whole_one_leaves_no_trace(device, address, host):
    table = seated(host, new_match(("Ann", "Bo")))
    link = f"{address}/tables/{table.id}/join#{table.seats[1]}"
    page = device(link[:-4])
    expect(page.locator("#refusal")).to_contain_text("cut short")
    page.goto(link)
    expect(page.locator("#turn .role")).to_contain_text("Bo")
    assert not any("#" in url for url in page.evaluate("navigation.entries().map((e) => e.url)"))


def test_half_made_orders_survive_a_rivals_and_a_lost_connection(joined, host):
    table = seated(host, bob_match(["Ann", "Bo", "Cy"]))
    ann = joined(table, table.seats[0], size=PHONE)
    click(ann, "#tight-1")
    ann.click("#tight-2", trial=True)
    ann.hover("#tight-2")
    ann.mouse.down()
    move(host, table.id, 1, "3S 3S")
    expect(ann.locator("#sealers")).to_contain_text("Bo ✓")
    ann.mouse.up()
    chosen = ann.locator("[id^=tight-][aria-pressed=true]")
    expect(chosen).to_have_count(2)

    ann.context.set_offline(True)
    expect(ann.locator("#connection")).to_contain_text("connection is lost")
    click(ann, "#seal")
    expect(ann.locator("#notice")).to_contain_text("cannot be reached")
    ann.context.set_offline(False)
    expect(ann.locator("#notice")).to_be_empty()
    idle(ann)
    expect(chosen).to_have_count(2)
    click(ann, "#seal")
    expect(ann.locator("#sealed code")).to_contain_text(re.compile(r"\dT \d+T"))
    expect(ann.locator("#turn .to-move")).to_have_text("Waiting for Cy")
    assert_accessible(ann)
    click(ann, "#take-back")
    expect(chosen).to_have_count(2)


def test_half_filled_forms_survive_what_others_do(joined, host):
    course = shipped_course("emerald-hell")
    seats = [Seat("Ann"), Seat("Bo")]
    match = Match(course, course.definition.options({}), seats, Dice.seeded(1))
    table = seated(host, match)
    with host.table(table.id) as held:
        link = controls.reissue(held, THE_HOST, REFEREE)
    ann, referee = joined(table, table.seats[0]), joined(table, link)
    ann.click("text=Build your own")
    ann.fill(".workshop [name=name]", "The Teap")
    referee.click("#drawer summary")
    referee.fill("#latecomer", "Cy")
    move(host, table.id, 1, ann.get_attribute("#suggest", "data-move"))
    expect(ann.locator("#panel")).to_contain_text("taken")
    ann.keyboard.type("ot")
    click(ann, "#build")
    expect(referee.locator("#log")).to_contain_text("The Teapot")
    expect(referee.locator("#gift")).to_be_visible()
    expect(referee.locator("#latecomer")).to_have_value("Cy")


def test_chat_is_counted_until_read_and_the_hosts_doings_reach_everybody(joined, host):
    table = seated(host, new_match(("Ann", "Bo"), SNOWY))
    move(host, table.id, 0, "tyres snow")
    bo, boss = joined(table, table.seats[1], size=PHONE), joined(table, table.host)
    bo.click("#chat-toggle")
    expect(bo.locator("#messages")).to_contain_text("Ann takes seat 1")
    bo.click("#chat-close")
    boss.click("nav >> text=Seats")
    say(boss, HOSTILE)
    boss.click("text=Pause the race")
    expect(bo.locator("#turn")).to_contain_text("Paused by the host")
    expect(bo.locator("#unread")).to_have_text("2")
    bo.click("#chat-toggle")
    expect(bo.locator("#messages")).to_contain_text(HOSTILE)
    expect(bo.locator("#unread")).to_be_empty()
    say(bo, "12 secs")
    expect(boss.locator("#messages")).to_contain_text("Bo 12 secs")
    assert_accessible(bo)

    boss.click("text=Resume the race")
    expect(bo).to_have_title(re.compile("Your turn"))
    boss.click("#manage-1 summary")
    boss.click("#manage-1 >> text=Make a new link")
    boss.click("dialog .danger")
    expect(boss.locator("#new-link")).to_contain_text("Bo’s seat")
    assert_accessible(boss)
    expect(bo.locator("#turn .role")).to_have_text("Watching")
    expect(bo).not_to_have_title(re.compile("Your turn"))
    boss.click("text=Done")
    boss.click("text=Delete this table")
    boss.click("dialog .danger")
    expect(bo.locator("#connection")).to_contain_text("deleted")


def test_a_hidden_tab_is_told_of_its_turn_even_if_sockets_are_blocked(joined, host, address):
    table = seated(host, new_match(("Ann", "Bo"), **NO_HAZARDS))
    move(host, table.id, 0, "tyres snow")
    move(host, table.id, 1, "tyres snow")
    blocked = (
        "{ const Real = WebSocket; WebSocket = function (url) { return new Real(url + 'x') } }"
    )
    bo = joined(table, table.seats[1], HIDDEN_TAB + blocked)
    bo.check("#notify")
    assert bo.evaluate("notified") == []
    move(host, table.id, 0, "1", "stop", "2", "stop")
    expect(bo).to_have_title(re.compile("Your turn"))
    expect(bo.locator("link[rel=icon]")).to_have_attribute("href", "/static/icon-turn.svg")
    expect(bo.locator("#turn .to-move")).to_have_text("Your turn")
    assert bo.evaluate("notified") == ["Your turn"]
    bo.goto(address)
    expect(bo.locator("#turns")).to_have_text("Your turn at 1 table")


def test_setting_up_for_friends_leaves_real_dice_behind_and_bots_can_fill_in(device, address):
    page = device(f"{address}/games/grandprix/setup")
    page.check("[name=typed_dice]")
    page.select_option("[name=driver-2]", "person")
    page.check("[name=pace][value=live]")
    expect(page.locator("[name=typed_dice]")).to_be_hidden()
    page.click("text=Invite the others")
    page.fill("#claim [name=name]", "Ann")
    with page.expect_navigation():  # The socket may show the seat taken before the page is left.
        page.click("text=Sit down")
    expect(page.locator("#seat-0")).to_contain_text("Ready")
    page.click("text=Fill the free seats")
    expect(page.locator("#turn .role")).to_contain_text("Ann")
