"""Nothing is lost to a double tap, a typing slip or a restart."""

import json
import re
from random import Random

import pytest
from fastapi.testclient import TestClient

from pacenote.core.record import read_record
from pacenote.kit.registry import find_game
from pacenote.web.app import create_app
from tests.games.cirque.ui.console.refereeing import JSON
from tests.hosts import as_operator, open_host


def test_a_repeated_or_stale_tap_changes_nothing(race):
    referee = race()
    first_card, time = referee.control("First card"), referee.control("Call time")
    assert referee.use(first_card).status_code == 200
    steps = len(referee.match.steps)
    assert [referee.use(each).status_code for each in (first_card, time)] == [409, 409]
    assert len(referee.match.steps) == steps


def test_undo_names_each_tap_and_is_a_recorded_ruling(race):
    referee = race()
    assert not any("Undo" in label for label in referee.labels)
    referee.until("Ann")
    choosing = referee.state
    referee.tap("Steam ahead")
    moving, shown = referee.state, referee.outcome
    referee.tap("Moved", "Undo the end of Ann’s move")
    assert (referee.state, referee.outcome) == (moving, shown)
    referee.tap("Undo Ann: Steam ahead")
    assert referee.state == choosing
    record = referee.client.get(f"/tables/{referee.id}/record").json()
    assert record["steps"][-3:] == ["referee: undo"] * 3


@pytest.mark.parametrize(
    ("faces", "message"),
    [
        ("", "This roll is 2d6, not 0d6. Type 2 figures from 1 to 6."),
        ("356", "This roll is 2d6, not 3d6"),
        ("37", "No die shows '7'"),
        ("3²", "No die shows '²'"),
        ("<b", "No die shows '<'"),
    ],
)
def test_bad_dice_are_refused(race, faces, message):
    assert message in race(typed_dice="on").refused("Enter", faces=faces)


def test_typed_dice_are_marked_undone_and_mixed_with_the_programs(race):
    referee = race(typed_dice="on")
    referee.dice("11")
    low = referee.pilot("Ann").energy
    referee.tap("Undo the dice 1 1")
    referee.dice("6+6")
    assert referee.pilot("Ann").energy == low + 10
    referee.tap("Roll for me")
    assert (referee.phase, referee.state.phase.seat) == ("Fuelling", 2)
    referee.tap("Roll all that are due")
    assert referee.phase == "Pausing"
    assert referee.typed_rolls == [("1", "1"), ("6", "6")]


@pytest.mark.parametrize(("typed", "phase"), [(True, "MoveRolling"), (False, "Moving")])
def test_a_device_that_takes_over_goes_on_with_the_same_kind_of_dice(race, typed, phase):
    referee = race(typed_dice="on")
    if typed:
        referee.dice("11")
    referee.tap("Roll all that are due")
    referee.client.cookies.delete("typed_dice")
    referee.close()
    referee.tap("First card")
    referee.use(next(each for each in referee.controls if "3d6" in each[0]))
    assert referee.phase == phase


NEVER_OFFERED = (
    "fly",
    "undo",
    "roll",
    "dice?faces=1",
    "moved",
    "mend?seat=0",
    "act?seat=0&action=Stoke",
    "act?seat=x",
    "check?seat=3&called=easy",
    "check?seat=-1&called=easy",
    "check?seat=0&called=tricky",
    "ram?seat=0&target=0&forced=no",
    "attack?seat=0&target=99&part=pilot",
    "gift?seat=0&energy=-4",
    "amend?seat=0&box=status&value=1",
    "spoiler?spoiler=-1&target=0",
    "withdraw?seat=-1",
    "enter?seat=0",
    "rank?order=a",
    "latecomer",
    "next?version=soon",
)


def test_a_request_that_the_page_never_offered_is_refused(race):
    referee = race()
    _, _, fields = referee.control("First card")
    before = len(referee.match.steps)
    for address in NEVER_OFFERED:
        response = referee.client.post(f"{referee.path}/{address}", data=fields, headers=JSON)
        assert (response.status_code, len(referee.match.steps)) == (400, before), address


def test_an_address_left_over_from_another_moment_still_opens(race):
    referee = race()
    for look in ("ask=ram&seat=29", "ask=spoiler&spoiler=99", "order=7+1+1", "ask=keys"):
        assert referee.client.get(f"{referee.path}?{look}").status_code == 200


def test_a_screen_that_is_up_to_date_is_sent_nothing(race):
    referee = race()
    version = referee.control("First card")[2]["version"]
    paths = [f"{referee.path}{page}?seen={version}" for page in ("", "/projector")]
    assert [referee.client.get(path).status_code for path in paths] == [204, 204]
    referee.tap("First card")
    assert [referee.client.get(path).status_code for path in paths] == [200, 200]


def test_a_restart_keeps_the_race_the_waiting_dice_and_the_undo(race, server_database):
    referee = race()
    referee.until("Ann")
    referee.tap("Steam ahead", "Latecomer")
    referee.tap("Deal a card", name="Di")
    before = referee.state
    referee.real_dice()
    referee.tap("Hard check")
    waiting, page = referee.state, referee.page
    referee.host = open_host(server_database)
    with TestClient(create_app(referee.host), base_url="http://127.0.0.1") as referee.client:
        as_operator(referee.client)
        referee.real_dice()
        referee.close()
        assert (referee.state, referee.page) == (waiting, page)
        referee.tap("Undo Ann’s check")
        assert referee.state == before


def test_a_downloaded_record_is_raced_on_with_real_dice(client, race):
    referee = race()
    referee.until("Ann")
    record = client.get(f"/tables/{referee.id}/record").content
    uploaded = client.post("/records", files={"file": ("race.json", record)}).url.path
    copy = client.post(uploaded.replace("replay", "practice"))
    referee.id, referee.page = copy.url.path.rpartition("/")[2], copy.text
    referee.real_dice()
    referee.tap("Stoke")
    with referee.host.table(referee.id) as table:
        assert table.waits_for_typed_roll()


@pytest.mark.parametrize(("seed", "taps"), [(1, 60), pytest.param(2, 400, marks=pytest.mark.slow)])
def test_any_tapping_can_be_undone_a_tap_at_a_time_and_replays(client, race, seed, taps):
    chance, options = Random(seed), {"option-fortune": "true", "option-lightning": "true"}
    referee = race("\n".join("ABCDEFG"), **options)
    undone = 0
    for _ in range(taps):
        if chance.random() < 0.1:
            referee.real_dice(chance.random() < 0.4)
        rare = ("Finishes", "Withdraw", "Call time", "Undo", "Keys", "Amend", "Latecomer")
        controls = [each for each in referee.controls if not any(w in each[0] for w in rare)]
        prompted = [each for each in controls if each[2] is controls[0][2]]
        if not controls or referee.match.finished:
            referee.close()
            continue
        control = chance.choice(prompted if chance.random() < 0.7 else controls)
        before, dice = referee.state, len(getattr(referee.match.pending, "dice", ()))
        typed = (
            {"faces": "".join(chance.choices("123456", k=dice))} if control[0] == "Enter" else {}
        )
        response = referee.use(control, **typed)
        assert response.status_code in (200, 400), control
        if response.status_code == 400:
            # The rules may refuse what the page offers, but no field of its own is unreadable.
            assert not re.match(r"\w+: |the key", response.json()["error"], re.I), control
            assert referee.state == before
            referee.close()
        elif control[2] and "Roll" not in control[0] and chance.random() < 0.3:
            referee.tap("Undo")
            assert referee.state == before, control
            undone += 1
    assert undone > taps // 10
    assert referee.state.turn > taps // 100
    record = client.get(f"/tables/{referee.id}/record").text
    assert read_record(json.loads(record), find_game).state == referee.match.state
    last = len(referee.match.steps)
    for page in ("replay", "results", "sheet", f"page/replay?step={last}&shown=0"):
        assert client.get(f"/tables/{referee.id}/{page}").status_code == 200
