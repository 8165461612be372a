"""The main journeys in Firefox and WebKit, in a phone's window unless they need a desk."""

from contextlib import ExitStack
from io import BytesIO

import httpx2
import pytest
from pypdf import PdfReader

from pacenote.games.bobsleigh.desk.adjudication import adjudicate
from pacenote.hosting.meta import HOST
from pacenote.kit.registry import find_game
from tests.browser.engines import Firefox, WebKit, eventually
from tests.browser.spoiling import FAULTS, spoil
from tests.browser.visiting import IDLE, Visitor
from tests.consulting import prepared, race_on, steps_of
from tests.distance import seated
from tests.games.bobsleigh.desk.desks import LINES, competition
from tests.hosts import NO_HAZARDS, new_match
from tests.shipped import NAMES

PHONE, DESKTOP = (390, 800), (1300, 860)
PAPERS = {"a4": (210, 297), "letter": (215.9, 279.4)}


@pytest.fixture(scope="module")
def engines(tmp_path_factory):
    """Each is started when it is first wanted."""
    started = {}
    with ExitStack() as running:

        def engine(kind):
            if kind not in started:
                folder = tmp_path_factory.mktemp(kind.__name__)
                started[kind] = running.enter_context(kind.started(folder))
            return started[kind]

        yield engine


@pytest.fixture
def visit(engines, address):
    """Fails the test on a script's error, or if its last page is wider than the window."""
    visitors = []
    with ExitStack() as windows:

        def visit(kind, path, size=PHONE):
            windows.enter_context(engines(kind).window(*size))
            visitors.append(visitor := Visitor(engines(kind), address))
            visitor.goto(path)
            return visitor

        yield visit
        assert [visitor.faults() for visitor in visitors] == [""] * len(visitors)


@pytest.fixture(params=[Firefox, WebKit])
def kind(request):
    return request.param


def as_host(host, table_id):
    with host.table(table_id) as table:
        return f"/tables/{table_id}/join#{table.meta.links[HOST]}"


def table_of(visitor):
    return visitor.ask("() => location.pathname.split('/')[2]")


def make_a_choice(visitor):
    """The one that the panel offers first, with no rash question asked."""
    visitor.see(IDLE)
    choices = "dialog[open] .danger", "#seal", "#action-2", "#panel [data-first]"
    choices = (f"{each}:not([aria-disabled])" for each in choices)
    visitor.play(next(filter(visitor.has, choices)))


@pytest.mark.parametrize("name", NAMES)
def test_a_quick_race(visit, kind, host, name):
    ann = visit(kind, "/")
    ann.click(f"[action='/games/{name}/quick-race'] button")
    ann.see("#art path")
    for _ in range(14):
        ann.see(IDLE)
        if not ann.has(".flag"):
            make_a_choice(ann)
    assert sum("seat 1:" in step for step in steps_of(host, table_of(ann))) >= 4
    ann.see("#standings")


def test_two_people_race_to_the_flag_from_different_browsers(visit, host):
    table = seated(host, new_match(("Ann", "Bo"), "{ straight = 3 }", **NO_HAZARDS))
    ann = visit(Firefox, f"/tables/{table.id}/join#{table.seats[0]}", DESKTOP)
    bo = visit(WebKit, f"/tables/{table.id}/join#{table.seats[1]}", DESKTOP)
    for each in ann, bo:
        each.play("#chat-toggle")
    bo.type("#say input", "Good luck")
    bo.click("#say button")
    ann.see("#chat", "Good luck")
    for each in ann, bo:
        each.click("#chat-close")
    while True:
        with host.table(table.id) as now:
            if now.match.finished:
                break
            seat, steps = now.match.pending.seats[0], len(now.match.steps)
        mover = (ann, bo)[seat]
        mover.see("#turn.yours")
        while len(steps_of(host, table.id)) == steps:
            mover.see("#panel [data-first]")
            make_a_choice(mover)
    for each in ann, bo:
        each.see(".flag")


def test_a_hint_is_followed_and_the_race_reviewed(visit, kind, host):
    match = new_match(("Ann", "bot:club"), time_attack=False, **NO_HAZARDS)
    table_id = prepared(host, host.create(match, hints=True))
    ann = visit(kind, as_host(host, table_id))
    ann.play("#hint", "#tip-1")
    make_a_choice(ann)
    steps = steps_of(host, table_id)
    assert any(step.startswith("seat 1:") for step in steps[steps.index("hint: seat 1") :])
    race_on(host, table_id, "random")
    ann.goto(f"/tables/{table_id}/results")
    ann.click("main a[href$='/review']")
    ann.see(".chart")
    ann.see(".lesson")


def test_a_puzzle_is_answered(visit, kind):
    ann = visit(
        kind, "/games/rallyman/puzzle/first-gear?at=space=18,gear=1,markers=2,tyres=asphalt"
    )
    for die in "die-1", "die-2", "die-3", "die-4", "die-5", "gas-1", "attack":
        ann.see("#table[data-shown]")
        before = ann.ask("() => document.querySelector('#table').dataset.shown")
        ann.click(f"#{die}")
        ann.see(f'#table:not([data-shown="{before}"])')
    ann.see("#verdict", "As good")


def test_a_club_is_joined_by_its_invitation(visit, kind, address):
    with httpx2.Client(base_url=address, trust_env=False, timeout=60) as ann:
        secret = ann.post("/api/drivers", json={"name": "Ann"}).json()["secret"]
        ann.headers["Authorization"] = f"Bearer {secret}"
        club = ann.post("/api/clubs", json={"name": "Thursday Club"}).json()
        bo = visit(kind, f"/clubs/{club['id']}/join#{club['invitation']['secret']}")
        bo.see(".previewed", "Thursday Club")
        bo.type("[name=name]", "Bodil")
        bo.click("form[action$='/join'] .primary")
        bo.see("main:not(:has(.previewed))", "Thursday Club")
        assert "Bodil" in ann.get(f"/clubs/{club['id']}").text


def test_a_run_is_edited_on_its_board_and_the_edit_undone(visit, kind):
    ann = visit(kind, "/games/bobsleigh/editor")
    ann.see("#study .danger-spot")

    def corners(number):
        count = "() => document.querySelectorAll('#handles > [data-pick]').length"
        eventually(lambda: ann.ask(count) == number, f"{number} corners")
        ann.see('#editor[aria-busy="false"]')

    corners(5)
    ann.click("#handles > [data-edit]")
    corners(6)
    ann.click("#undo")
    corners(5)


def test_a_drag_pans_the_board_and_selects_none_of_its_text(visit, kind, host):
    ann = visit(kind, as_host(host, host.create(new_match())), DESKTOP)
    ann.play("#zoom-all", "#zoom-in")
    where = "() => document.querySelector('#world').style.transform"
    before, (x, y) = ann.ask(where), ann.point("#board")
    ann.drag((x - 200, y - 150), (x + 250, y + 150))
    eventually(lambda: ann.ask(where) != before, "the board to move")
    assert ann.ask("() => String(getSelection())") == ""
    style = "() => getComputedStyle(document.querySelector('#board')).webkitUserSelect"
    assert ann.ask(style) == "none"


def test_the_desk_copies_its_report(visit, kind, host):
    match = competition()
    adjudicate(match, lines=LINES, force=True)
    gm = visit(kind, as_host(host, host.create(match)), DESKTOP)
    gm.click("#report [data-copy]")
    gm.see("#report [data-copy]", "Copied")
    assert "Eiskanal" in gm.pasted("#orders-text")


def test_a_page_whose_scripts_fail_says_so(visit, kind, address, host, monkeypatch):
    path = f"/tables/{host.create(new_match())}"
    ann = visit(kind, path)
    ann.see(IDLE)
    assert ann.ask("() => document.querySelector('#unstarted').offsetHeight") == 0
    for fault in FAULTS:
        with monkeypatch.context() as patch:
            spoil(patch, fault)
            ann.ask("() => document.querySelector('#unstarted').remove()")
            ann.engine.goto(address + path)
            ann.see("#unstarted")
    ann.ask("() => sessionStorage.clear()")


def kit_of(address, name):
    course = {"course": find_game(name).courses[0]}
    laid_out = httpx2.post(
        f"{address}/games/{name}/print", data=course, trust_env=False, timeout=60
    )
    return laid_out.headers["location"]


@pytest.mark.parametrize("paper", PAPERS)
@pytest.mark.parametrize("name", NAMES)
def test_firefox_prints_the_pages_that_a_kit_promises(visit, address, name, paper):
    size = min(find_game(name).ui.printing.sizes, key=lambda each: each.scale).name
    query = f"?paper={paper}&size={size}&ink=saving"
    ann = visit(Firefox, kit_of(address, name) + query, DESKTOP)
    promised = int(ann.see("#page-count").split()[0])
    pages = PdfReader(BytesIO(ann.engine.printed(*PAPERS[paper]))).pages
    assert [number for number, page in enumerate(pages, 1) if not page.extract_text().strip()] == []
    assert len(pages) == promised


def test_a_kit_is_chosen_and_sent_to_the_printer(visit, kind, address):
    ann = visit(kind, kit_of(address, "grandprix") + "?size=compact")
    ann.click("[name=paper][value=letter]")
    ann.see("#page-count", "pages of Letter")
    ann.ask("() => { window.print = () => document.body.dataset.printed = '' }")
    ann.click("[data-print]")
    ann.see("body[data-printed] .tile")
