"""Nothing that a player or an operator does by the way changes a table's dice, or shows them."""

import json
from random import Random

import pytest

from pacenote.core.errors import IllegalMove
from pacenote.core.fairness import verify
from pacenote.core.protocol import Decision, Entry, Outcome, Ruling
from pacenote.games.bobsleigh.orders import Amend, Postal
from pacenote.games.cirque.moves import Answer
from pacenote.games.cirque.phases import Dashing, Quizzing
from pacenote.games.cirque.rulings import CallCheck, CallLightning, Gift
from pacenote.games.rallyman.game import GAME
from pacenote.hosting import controls, moves
from pacenote.hosting.meta import TableMeta
from pacenote.hosting.turns import roll_on
from pacenote.kit.web.access import Access
from tests.by_post import shipped_match
from tests.consulting import race_on, steps_of
from tests.distance import THE_HOST, move, seated
from tests.hosts import HOSTILE, NO_HAZARDS, bob_match, new_match, open_host

ANN = Access(seats=(0,))
CHANCY = {"gear_hazards": [3] * 5, "gas_hazards": 3, "stages": 3}


def test_restarts_take_backs_and_copies_leave_the_dice_as_they_would_have_been(host, tmp_path):
    plain, troubled = (seated(host, new_match(**CHANCY)).id for _ in range(2))
    race_on(host, plain)
    for text in steps_of(host, plain):
        if text.startswith("seat 1: "):
            restarted = open_host(tmp_path / "tables.db")
            move(restarted, troubled, 0, text[8:])
            with restarted.table(troubled) as table:
                if again := moves.take_back_point(table, ANN) is not None:
                    moves.take_back(table, table.version, ANN)
            if again:
                host.practise(troubled)
                move(host, troubled, 0, text[8:])
            restarted.close()
    assert steps_of(host, troubled) == steps_of(host, plain)
    with host.table(troubled) as table:
        assert table.log.taken_back_at
        assert verify(table.match).fair
        assert len({s.given for s in table.match.steps if isinstance(s.given, Outcome)}) > 1


def test_a_roll_that_has_been_seen_cannot_be_taken_back(host):
    made = seated(host, new_match())
    move(host, made.id, 0, "tyres asphalt", "1")
    with host.table(made.id) as table:
        with pytest.raises(IllegalMove):
            moves.take_back(table, table.version, ANN)
        with pytest.raises(IllegalMove):
            moves.correct_roll(table, table.version)


def test_the_last_move_stands_since_the_finish_reveals_the_seed(host):
    match = new_match(road="{ straight = 2, damage = [0, 0] },", **NO_HAZARDS)
    made = seated(host, match)
    move(host, made.id, 0, "tyres asphalt", "attack 1 2 gas", "1", "2", "gas")
    with host.table(made.id) as table:
        assert table.match.finished
        with pytest.raises(IllegalMove):
            moves.take_back(table, table.version, ANN)


def test_no_correction_lets_a_race_go_on_with_dice_that_everybody_knows(host):
    match = bob_match(["Ann"])
    match.play(Ruling(Postal()))
    for text in "seat 1: 6T 6T", "referee: close run 1", "roll corner 1: 2", "roll corner 2: 2":
        match.play_text(text)
    safer = Ruling(Amend(1, 0, match.rules.read_move("2S 2S")))
    with host.table(host.create(match, meta=TableMeta("correspondence"))) as table:
        assert table.match.finished
        with pytest.raises(IllegalMove, match="revealed"):
            moves.play(table, table.version, safer)
        assert table.match.finished


def test_a_copy_has_dice_of_its_own_and_changes_nothing(client, host):
    made = seated(host, new_match(**CHANCY))
    move(host, made.id, 0, "tyres asphalt", "1")
    before = steps_of(host, made.id)
    copy = client.post(f"/tables/{made.id}/practice").url.path.split("/")[-1]
    race_on(host, copy)
    revealed = client.get(f"/tables/{copy}/record").json()["dice"]
    assert (len(revealed["seed"]), revealed["first_roll"], revealed.get("entropy")) == (64, 1, None)
    assert steps_of(host, made.id) == before


def test_the_page_keeps_the_seed_until_the_end_and_then_checks_every_roll(client, host):
    made = seated(host, new_match((HOSTILE,), seed="very-secret"))
    path = f"/tables/{made.id}/dice"
    assert "The dice are sealed" in (page := client.get(path).text)
    assert ("very-secret" in page, "luck 0" in page, "<img src=x" in page) == (False, True, False)
    move(host, made.id, 0, "tyres asphalt", "1")
    with host.table(made.id) as table:
        controls.close(table, THE_HOST)
    assert "The dice check out" in (page := client.get(path).text)
    assert "very-secret" in page


def test_the_page_shows_up_an_altered_record(client, host):
    table_id = host.create(new_match())
    race_on(host, table_id)
    record = client.get(f"/tables/{table_id}/record").json()
    record["dice"]["seed"] = "2"
    uploaded = client.post("/records", files={"file": ("race.json", json.dumps(record))})
    page = client.get(uploaded.url.path.replace("replay", "dice")).text
    assert "The record does not check out" in page


def test_the_page_claims_nothing_for_dice_that_were_all_typed(client, host):
    match = new_match()
    while not match.finished:
        if match.person_rolls():
            match.play(Outcome(tuple(die.faces[0] for die in match.pending.dice), typed=True))
        else:
            match.play(
                Decision(0, GAME.bots["novice"](match.rules).choose(match.view(0), Random(1)))
            )
    page = client.get(f"/tables/{host.create(match, typed_dice=True)}/dice").text
    assert "These dice cannot be checked" in page
    assert f"Not checked: {match.rolls} rolls of real dice" in page
    assert "check out" not in page


def test_johnny_lightning_allows_one_answer_and_no_ruling_opens_a_sealed_plot():
    match = shipped_match("dry-gulch", lightning=True)
    roll_on(match)
    while not isinstance(match.state.phase, Quizzing):
        seat = match.pending.seats[0]
        match.play(Decision(seat, match.rules.choices(match.view(seat))[0]))
        if CallLightning() not in (getattr(step.given, "ruling", None) for step in match.steps):
            match.play(Ruling(CallLightning()))
        roll_on(match)
    asked, right = len(match.steps), []
    for answer in match.rules.choices(match.view(0)):
        if isinstance(answer, Answer):
            match.play(Decision(0, answer))
            roll_on(match)
            assert match.take_back_point() is None
            right += [answer] * isinstance(match.state.phase, Dashing)
            match.rewind(asked)
    match.play(Decision(0, *right))
    roll_on(match)
    sealed = match.play(Decision(0, match.rules.choices(match.view(0))[0]))
    for given in Ruling(CallCheck(1, "hard")), Ruling(Gift(1, 1)), Entry("Cy"):
        match.play(given)
        roll_on(match)
        assert all(step is not sealed for step in match.open_steps())
