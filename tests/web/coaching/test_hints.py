import html
import re
from types import SimpleNamespace

import pytest

from pacenote.core.errors import BadInput
from pacenote.games.rallyman.solver.coach import RallyCoach
from pacenote.games.rallyman.state import Attacking
from pacenote.hosting import moves
from pacenote.hosting.bot_turns import BotTurns
from pacenote.kit.registry import find_game
from tests.consulting import prepared, quick_match, raced, steps_of, waited, words
from tests.hosts import bob_match, eventually, new_match, open_host, settle
from tests.shipped import NAMES
from tests.web.test_frames import Page


def hinting(client, host, match):
    page = Page(client, host, match, hints=True)
    prepared(host, page.id)
    return page


def control(frame, name):
    found = re.search(rf'id="{name}" data-(plan|move)="([^"]*)"', frame["tips"])
    return found[1], html.unescape(found[2])


@pytest.mark.parametrize("name", NAMES)
def test_a_hint_is_recorded_once_then_shown_and_can_be_followed(client, host, name):
    match = raced(quick_match(name, ("Ann", "bot:club")), steps=30 if name == "cirque" else 1)
    page = hinting(client, host, match)
    assert "tip-1" not in str(page.frame())
    for _ in range(2):
        assert page.post("hint", seat=0).status_code == 204
    assert steps_of(host, page.id).count("hint: seat 1") == 1
    frame = page.frame()
    assert "Ann takes a hint." in frame["log"]
    risks = {"rallyman": "to lose control", "grandprix": "not to arrive", "bobsleigh": "to crash"}
    facts = rf"Best .*% {risks.get(name, 'risk')} · (exact|estimated \()"
    assert re.search(facts, words(frame["tips"]))
    assert "trace tip tip-1" in frame["scene"]["overlay"]
    kind, wanted = control(frame, "tip-1")
    if kind == "plan":
        assert page.frame(plan=wanted.split("|"))["scene"]["plan"] == wanted.split("|")
    else:
        page.move(wanted)
        assert "The co-driver says" not in page.frame()["tips"]


def test_the_first_hint_is_the_coachs_best_and_the_rest_say_what_they_cost(client, host):
    match = new_match()
    match.play_text("seat 1: tyres asphalt")
    best, second = match.coach.advise(match.view(0), 2)
    page = hinting(client, host, match)
    page.post("hint", seat=0)
    frame = page.frame()
    assert control(frame, "tip-1")[1].split("|")[0] == match.rules.write_move(best.move)
    cost = match.coach.worded(second.value.amount - best.value.amount, signed=True)
    assert cost in frame["tips"]
    assert best.reason in words(frame["tips"])


def test_with_hints_off_nothing_advises_until_the_race_is_over(client, host):
    page = Page(client, host, raced(new_match(), steps=5))
    before = steps_of(host, page.id)
    assert (page.frame()["ask"], page.frame()["tips"]) == ("", "")
    for route in ("hint", "line"):
        assert "does not allow hints" in page.post(route, seat=0).json()["error"]
    assert steps_of(host, page.id) == before
    record = client.get(f"/tables/{page.id}/record").content
    uploaded = client.post("/records", files={"file": ("race.json", record)}).url.path.split("/")[2]
    copies = [
        client.post(f"/tables/{page.id}/again", data={"step": 5, "seat": 0}),
        client.post(f"/tables/{uploaded}/practice"),
    ]
    for table_id in (page.id, uploaded, *(copy.url.path.split("/")[2] for copy in copies)):
        for path in ("review", "notes"):
            assert client.get(f"/tables/{table_id}/{path}").status_code == 400
    page.move("resign")
    for path in ("review", "notes"):
        assert waited(client, f"/tables/{page.id}/{path}").status_code == 200


def test_a_hint_is_only_for_a_person_who_has_to_decide(client, host):
    page = hinting(client, host, new_match(("Ann", "Bo", "bot:club")))
    page.move("tyres asphalt", "tyres asphalt")
    for seat in (1, 2, 3, -1):
        assert page.post("hint", seat=seat).status_code == 400
    assert page.post("hint", seat=0, version=0).status_code == 409
    assert not any(step.startswith("hint") for step in steps_of(host, page.id))


def test_a_hint_stays_with_the_seat_that_asked_while_orders_are_sealed(client, host):
    page = hinting(client, host, bob_match(["Ann", "Bo"]))
    page.post("hint", seat=1)
    assert "tip-1" not in str(page.frame())
    page.post("hint", seat=0)
    assert "tip-1" in page.frame()["tips"]
    assert "tip-1" not in client.get(f"/tables/{page.id}/page/replay?step=2").text
    page.move("3S 3S")
    frame = page.frame()
    assert frame["seat"] == 1
    assert "tip-1" in frame["tips"]  # Bo's own, kept while Ann took hers.


def test_the_ideal_line_is_switched_on_as_a_hint_and_off_again(client, host):
    page = hinting(client, host, raced(new_match(), steps=1))
    page.post("line", seat=0)
    eventually(lambda: "ideal-line" in page.frame()["scene"]["overlay"])
    page.post("line", seat=0)
    assert "ideal-line" not in page.frame()["scene"]["overlay"]
    assert steps_of(host, page.id).count("hint: seat 1") == 1


def test_the_race_goes_on_while_the_solver_works_and_club_drives_for_best(client, host, held):
    go = held("rallyman")
    page = Page(client, host, new_match(("bot:best", "Ann")), hints=True)
    page.move("tyres asphalt")
    eventually(lambda: "Solving slowly" in page.frame()["tips"])
    assert "Until then the club bot drives for best" in page.frame()["tips"]
    assert "still making notes" in page.post("hint", seat=1).json()["error"]
    club = new_match(("bot:club", "Ann"))
    assert steps_of(host, page.id) == [club.text(step) for step in raced(club, steps=3).steps]
    go.set()
    prepared(host, page.id)
    assert re.search(r"club bot made \d+ moves for Bot 1, while", page.frame()["tips"])
    assert page.post("hint", seat=1).status_code == 204


def test_best_waits_for_its_coach_while_a_persons_sealed_orders_are_awaited(client, host, held):
    go = held("bobsleigh")
    page = Page(client, host, quick_match("bobsleigh", ("Ann", "bot:best")))
    assert page.frame()["seat"] == 0
    assert steps_of(host, page.id) == []
    go.set()
    prepared(host, page.id)
    assert len(steps_of(host, page.id)) == 1
    assert page.frame()["tips"] == ""


def test_a_failing_solve_says_why_and_leaves_the_table_playable(client, host, monkeypatch):
    def refuse(self):
        raise BadInput("this stage is too long", "Split it")

    monkeypatch.setattr(RallyCoach, "prepare", refuse)
    page = hinting(client, host, new_match(("Ann", "bot:best")))
    assert "This stage is too long. Split it. The club bot drives" in words(page.frame()["tips"])
    assert "too long" in page.post("hint", seat=0).json()["error"]
    page.move("resign")
    assert "wins" in page.frame()["actions"]
    assert "too long" in waited(client, f"/tables/{page.id}/review").text


def test_after_a_restart_hints_are_still_allowed_and_the_coach_is_prepared_again(tmp_path):
    host = open_host(tmp_path / "restarted.db")
    table_id = host.create(new_match(), hints=True)
    host.close()
    host = open_host(tmp_path / "restarted.db")
    settle(host, table_id)
    with host.table(table_id) as table:
        eventually(lambda: table.coaching.prepare().result)
        moves.take_hint(table, table.version, 0)
    assert steps_of(host, table_id) == ["hint: seat 1"]
    host.close()


def test_hints_are_on_for_a_quick_race_and_a_switch_at_set_up(client, host):
    def allowed(path, **fields):
        table_id = client.post(f"/games/rallyman/{path}", data=fields).url.path.split("/")[2]
        with host.table(table_id) as table:
            return table.hints

    seat = {"driver-1": "person", "course": "first-gear"}
    assert allowed("quick-race")
    assert allowed("tables", hints="on", **seat)
    assert not allowed("tables", **seat)


def test_time_spent_compiling_is_not_held_against_a_bot(tmp_path, held, monkeypatch):
    go = held("cirque")
    match = quick_match("cirque", ("bot:club", "Ann"))
    wanted = match.rules.choices(match.view(0))[-1]

    def choose(view, chance):
        go.wait()
        return wanted

    monkeypatch.setitem(match.game.bots, "club", lambda rules: SimpleNamespace(choose=choose))
    host = open_host(tmp_path / "cold.db", BotTurns(thinking_seconds=0.5))
    table_id = host.create(match)
    steps_of(host, table_id)
    with host.table(table_id) as table:
        job = table.coaching.prepare()
    eventually(lambda: job.doing == "Solving slowly")
    assert not job.over.wait(0.7)
    assert steps_of(host, table_id) == []
    go.set()
    settle(host, table_id)
    assert steps_of(host, table_id) == [f"seat 1: {match.rules.write_move(wanted)}"]
    host.close()


def test_the_plan_of_a_hint_in_a_time_attack_is_the_best_order():
    ui, orders = find_game("rallyman").ui.coaching, 0
    for seed in range(12):
        match = raced(new_match(seed=seed), "best")
        for number, step in enumerate(match.steps):
            if isinstance(step.before.phase, Attacking):
                view = match.rules.view(step.before, 0)
                plan = ui.trace(match, view, step.given.move, None).plan
                played = [match.text(later) for later in match.steps[number:][: len(plan)]]
                if all(text.startswith("seat") and "sisu" not in text for text in played):
                    assert played == [f"seat 1: {move}" for move in plan]
                    orders += {"gas", "gas hazard"} <= set(plan)
    assert orders
