import html
import re

import pytest
from fastapi.testclient import TestClient

from pacenote.games.bobsleigh.game import GAME
from pacenote.games.bobsleigh.turns import TURNS
from pacenote.games.bobsleigh.ui.browser import BROWSER
from pacenote.games.bobsleigh.ui.timekeeping import running_order
from pacenote.kit.printing.interface import Printout
from pacenote.web.app import create_app
from tests.games.bobsleigh.ice import Ice
from tests.hosts import HOSTILE

TWO = ("Ann", "Bo")


class Page:
    """A seat's panel, and the plan that the page would hold."""

    def __init__(self, ice, seat=0, plan=()):
        self.ice, self.seat = ice, seat
        self.scene = BROWSER.table.scene(ice, ice.view(seat), plan)

    def attribute(self, control, name):
        tag = re.search(rf'<button id="{control}"[^>]*>', self.scene.panel)[0]
        found = re.search(rf'{name}="([^"]*)"', tag)
        return found and html.unescape(found[1])

    def press(self, *controls):
        page = self
        for control in controls:
            page = Page(self.ice, self.seat, page.attribute(control, "data-plan").split("|"))
        return page

    def text(self, element):
        inside = re.search(rf'<(\w+)[^>]* id="{element}"[^>]*>(.*?)</\1>', self.scene.panel, re.S)
        return " ".join(html.unescape(re.sub("<[^>]*>", " ", inside[2])).split())

    @property
    def move(self):
        return self.attribute("seal", "data-move")


def test_points_odds_and_time_follow_the_picks():
    page = Page(Ice("standard easy")).press("push-cut-2", "pick-1-3", "pick-1-1", "tight-1")
    assert page.move == "P2 1T 3S"
    assert page.text("points-left") == "10 of 15"
    assert page.text("odds-1") == "gain 17% loss 67% crash 17%"
    assert page.text("crash-risk") == "16.7%"
    assert page.text("expected") == "16.629 s"
    assert page.text("pick-2-4") == "4 33%"


@pytest.mark.parametrize(
    ("control", "why"), [("push-cut-4", "cost 16 points"), ("pick-1-3", "has no number")]
)
def test_orders_that_cannot_be_sealed_say_why(control, why):
    page = Page(Ice()).press(control)
    assert page.move is None
    assert why in page.attribute("seal", "data-why")
    assert why in page.text("why-not")


def test_a_fault_in_a_bob_that_is_not_showing_still_stops_the_seal():
    page = Page(Ice()).press("enter-bob", "push-permanent-2", "pick-1-3", "bob-1")
    assert page.text("why-not").startswith("Bob 2: ")


def test_bobs_are_entered_and_withdrawn_in_the_first_run_only():
    page = Page(Ice()).press("enter-bob", "tight-1", "enter-bob")
    assert (page.move, page.text("points-left")) == ("3S; bob 2 3T; bob 3 3S", "11 of 12")
    assert page.press("bob-2", "withdraw-bob").move == "3S; bob 3 3S"
    later = Page(Ice().race("6", "3S; bob 2 3S")).press("open-sheet", "bob-2")
    for each in (page, later):
        assert "enter-bob" not in each.scene.panel
    assert "withdraw-bob" not in later.scene.panel


def test_every_ease_can_be_reached():
    assert Page(Ice()).press(*(f"push-ease-{n}" for n in range(1, 21))).move == "E20 3S"


def test_a_run_starts_from_the_last_ones_orders_with_its_results_in_sight():
    page = Page(Ice().race("5", "P1! 25T")).press("open-sheet")
    assert page.move == page.press("safe-1", "reset").move == "P1! 2T"
    assert "is fixed" in page.attribute("pick-1-5", "data-why")
    assert "9.97" in page.text("run-1")


def test_the_next_person_sees_nothing_of_the_last_ones_plan_or_orders():
    ice = Ice(seats=TWO)
    anns = Page(ice).press("open-sheet", "pick-1-6", "tight-1")
    covered = Page(ice.send(anns.move), 1, anns.scene.plan).scene
    assert "Pass to Bo" in covered.panel
    assert covered == Page(Ice(seats=TWO).send("1S"), 1).scene


@pytest.mark.parametrize(
    "plan",
    [
        ["bob 1 corner 0"],
        ["bob 1 corner 1", "3T"],
        ["bob 2 corner 0", "3T"],
        ["bob 2 corner 0", "bob 2 3T"],
        ["bob 1 corner 0", "3T; bob 7 3T"],
        ["bob 1 corner 0", "3T 3T"],
        ["bob 1 corner 0", "P99 3T"],
        ["bob 1 corner 0", "<b>"],
    ],
)
def test_a_damaged_plan_gives_a_fresh_sheet(plan):
    assert Page(Ice(), plan=["seat 0 run 0", *plan]).move == "3S"


def test_a_bot_sealing_does_not_begin_a_turn():
    ice = Ice(seats=TWO).race("3", "3S", "3S")
    assert TURNS.begins(ice.state)
    assert not TURNS.begins(ice.send("3S", 1).state)


def test_sleds_slide_together_and_a_wreck_spins():
    ice = Ice("standard standard", TWO).race("6", "1T 3S", "6S 3S")
    step = ice.steps[-1]
    beats = BROWSER.table.beats(ice, step, step.events[0])
    assert [(beat.kind, beat.piece, beat.together) for beat in beats] == [
        ("dice", "", False),
        ("drive", "sled-0-1", True),
        ("drive", "sled-1-1", False),
        ("spin", "sled-0-1", False),
    ]


def test_splits_count_earlier_runs_and_a_penalty_but_no_corner_to_come():
    ice = Ice("standard standard standard", TWO, crash="penalty")
    ice.race("4 4 4", "3T 3T 3T", "3S 3S 3S").race("6", "1T 3S 3S", "3S 3S 3S")
    for clock in (3002, 3502):
        rows = running_order(ice.state)
        assert [(row.seat, row.clock, row.gap) for row in rows] == [
            (1, clock, 0),
            (0, clock + 1001, 1001),
        ]
        ice.rolled("3")


def crowd():
    ice = Ice("standard combination", [HOSTILE, *(f"P{n}" for n in range(499))], True, runs=1)
    return ice.race("6 1+2", *["6T 12S; bob 2 1T 3S; bob 3 4S 3S"] * 500)


def left_early():
    ice = Ice("standard standard", (HOSTILE, "Bo")).race("3 3", "3S 3S", "3S 3S")
    return ice.race("6", "1T 3S", "3S 3S").send("resign", 1)


def resigned_in_a_run():
    ice = Ice("standard standard", (HOSTILE, "Bo"), runs=2)
    return ice.race("3", "3S 3S", "3S 3S").send("resign").rolled("3").race("3 3", None, "3S 3S")


@pytest.mark.parametrize(
    "make", [lambda: Ice(seats=(), postal=True), crowd, left_early, resigned_in_a_run]
)
def test_the_replay_sheet_and_results_show_any_competition(host, make):
    ice = make()
    table, last = f"/tables/{host.create(ice)}", len(ice.steps)
    with TestClient(create_app(host), base_url="http://127.0.0.1:8000") as client:
        for path in ("sheet", "results", "replay"):
            response = client.get(f"{table}/{path}")
            assert response.status_code == 200
            assert "<img src=x" not in response.text
        for step in range(max(last - 8, 1), last + 1):
            frame = client.get(f"{table}/page/replay?step={step}&shown={step - 1}&board=run").json()
            assert frame["scene"]["overlay"].count("data-piece") <= 8
            assert "<img src=x" not in frame["scene"]["panel"] + frame["scene"]["standings"]
            assert len(str(frame)) < 40_000


def test_the_printed_parts_have_the_players_words_for_labels():
    printing = BROWSER.printing
    parts = printing.parts(Printout(Ice("standard easy"), TWO, True, printing.sizes[0]))
    assert [part.label for part in parts] == [
        "Course sheet",
        "Dice key and charts",
        "Order forms",
        "The GM’s time sheet",
        "Bobs",
    ]


def test_the_horn_starts_and_ends_each_run():
    ice = Ice(runs=2).race("3", "3S").race("3", "3S")
    horns = [beat.text for beat in GAME.ui.table.replayed_beats(ice, ice.steps) if beat.sound]
    assert [text[:10] for text in horns] == ["Run 1 of 2", "Ann is fas", "Run 2 of 2", "Ann wins, "]
