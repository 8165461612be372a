import html
import re
from random import Random

import pytest

from tests.hosts import NO_HAZARDS, finished_match, new_match, settle


class Page:
    """Asks what the table's script asks."""

    def __init__(self, client, host, match, **how):
        self.client, self.host = client, host
        self.id = host.create(match, **how)

    def frame(self, **query):
        settle(self.host, self.id)
        return self.client.get(f"/tables/{self.id}/page/frame", params=query).json()

    def post(self, path, **body):
        body = {"version": self.frame()["version"]} | body
        url = f"/tables/{self.id}/page/{path}"
        return self.client.post(url, json=body, headers={"accept": "application/json"})

    def move(self, *moves):
        for move in moves:
            assert self.post("move", seat=self.frame()["seat"], move=move).status_code == 204


def test_bots_turns_come_one_at_a_time_and_only_the_last_frame_is_live(client, host):
    page = Page(client, host, new_match(("Ann", "bot:novice", "bot:club"), **NO_HAZARDS))
    page.move("tyres asphalt", "1", "stop", "2")
    frames = [page.frame()]
    page.move("stop")
    while len(frames) == 1 or frames[-1]["behind"]:
        frames.append(page.frame(shown=frames[-1]["step"], version=frames[-1]["version"]))
    assert len(frames) > 2
    assert [frame["seat"] for frame in frames[1:]] == [None] * (len(frames) - 2) + [0]
    for frame in frames[1:]:
        assert len({beat["piece"] for beat in frame["beats"] if beat["kind"] == "drive"}) <= 1


def test_the_board_is_sent_only_when_the_page_lacks_it(client, host):
    page = Page(client, host, new_match())
    assert page.frame(board=page.frame()["board"]["key"])["board"] is None


def test_a_plan_lapses_with_the_turn(client, host):
    page = Page(client, host, new_match(**NO_HAZARDS))
    page.move("tyres asphalt", "1")
    before = page.frame(plan=["2"])
    page.move("stop")
    after = page.frame(plan=["2"], shown=before["step"], version=before["version"])
    assert (before["scene"]["plan"], after["scene"]["plan"]) == (["2"], [])


def test_nothing_is_animated_across_a_take_back(client, host):
    page = Page(client, host, new_match(("Ann", "bot:novice")))
    page.move("tyres snow")
    page.post("take-back")
    page.move("tyres asphalt", "1")
    assert page.frame(shown=2, version=2)["beats"] == []


@pytest.mark.parametrize(
    ("body", "status", "message"),
    [
        ({"version": 7}, 409, "moved on"),
        ({"move": "3"}, 400, "tyres asphalt"),
        ({"move": "fly"}, 400, "not a move"),
        ({"seat": "one"}, 400, "seat"),
    ],
)
def test_a_refused_move_says_why_and_changes_nothing(client, host, body, status, message):
    page = Page(client, host, new_match())
    response = page.post("move", **({"seat": 0, "move": "tyres snow"} | body))
    assert (response.status_code, message in response.json()["error"]) == (status, True)
    assert page.frame()["version"] == 0


@pytest.mark.slow
def test_every_step_of_a_replay_can_be_shown_and_none_offers_a_move(client, host):
    match = finished_match(stages=2, weather="variable", start_order="lot")
    url = f"/tables/{host.create(match)}/page/replay"
    for step in range(len(match.steps) + 1):
        frame = client.get(url, params={"step": step, "shown": max(step - 1, 0)}).json()
        assert (frame["step"], frame["seat"]) == (step, None)
        assert "data-move" not in frame["scene"]["panel"] + frame["actions"]


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(2))
def test_whatever_the_page_offers_is_accepted_and_leads_to_the_end(client, host, seed):
    chance = Random(seed)
    deck = {"clean": 1, "dirt": 2, "flat": 3}
    match = new_match(("Ann", "Bo"), stages=2, seed=seed, shortcut_cards=deck, weather="variable")
    page, plan = Page(client, host, match), []
    for _ in range(2000):
        frame = page.frame(plan=plan, board="none")
        if frame["seat"] is None:
            break
        scene = html.unescape(frame["scene"]["panel"] + frame["scene"]["overlay"])
        moves = re.findall(r'data-move="([^"]+)"(?: data-then="([^"]*)")?', scene)
        plans = re.findall(r'data-plan="([^"]+)"', scene)
        if moves and (not plans or chance.random() < 0.8):
            move, then = chance.choice(moves)
            page.move(move)
            plan = then.split("|") if then else []
        else:
            plan = chance.choice(plans).split("|")
            assert page.frame(plan=plan)["scene"]["plan"] == plan
    assert "See the results" in frame["actions"]
