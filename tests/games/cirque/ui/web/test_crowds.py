"""One person among many bots: what the table shows, and stopping the bots to rule."""

import pytest
from fastapi.testclient import TestClient

from pacenote.core.protocol import Decision
from pacenote.games.cirque import events
from pacenote.games.cirque.phases import Acting
from pacenote.games.cirque.pose import Pose
from pacenote.games.cirque.ui.browser import BROWSER
from pacenote.games.cirque.ui.web import crowds
from pacenote.hosting import controls
from pacenote.web.app import create_app
from tests.distance import THE_HOST, bearer, seated
from tests.games.cirque.ui.web.ring import sprint, words
from tests.hosts import as_operator, settle


def to_the_next_card(match):
    """Ann stays put. Gives the first step of the wait."""
    first = len(match.steps)
    match.play_text("seat 1: manhandle")
    list(match.run())
    while not isinstance(match.state.phase, Acting):
        match.play_text("seat 1: pass")
        list(match.run())
    return first


@pytest.fixture(scope="module")
def crowd():
    match = sprint("Ann", *["bot:random"] * 11)
    to_the_next_card(match)
    return match


def test_every_model_gets_there_but_only_a_persons_dice_are_shown(crowd):
    live, replayed = (
        BROWSER.table.live_beats(crowd, crowd.steps),
        BROWSER.table.replayed_beats(crowd, crowd.steps),
    )
    journeys = [[(b.piece, b.poses) for b in beats if b.piece] for beats in (live, replayed)]
    assert journeys[0] == journeys[1]
    moves = [beat for beat in live if beat.piece]
    assert sum(beat.together for beat in moves) > len(moves) / 2
    assert not any(beat.together for beat in moves if beat.piece == "model-0")
    assert not any(beat.together for beat in replayed)
    cards = [words(beat.html) for beat in live if "<svg" in beat.html and "Bot" in beat.html]
    assert cards == []


@pytest.mark.parametrize(("target", "shown"), [(0, ["say", "dice"]), (2, [])])
def test_a_blow_is_dwelt_on_only_if_it_touches_a_person(crowd, target, shown):
    step = crowd.steps[-1]
    blow = events.Fought(1, target, "wheels", "cane", (3,), (4,), "nothing")
    beats = BROWSER.table.live_beats(
        crowd, [type(step)(step.before, step.pending, step.given, [blow])]
    )
    assert [beat.kind for beat in beats] == shown


@pytest.mark.parametrize(("inches", "together"), [(3, False), (20, True)])
def test_a_move_that_ends_beside_a_person_is_shown_alone(crowd, inches, together):
    step = crowd.steps[-1]
    ann = step.before.pilots[0].pose
    move = events.Drove(1, (Pose(0, 0, 90), Pose(ann.x + 100 * inches, ann.y, 90)))
    beats = BROWSER.table.live_beats(
        crowd, [type(step)(step.before, step.pending, step.given, [move])]
    )
    assert beats[-1].together == together


def test_a_frame_runs_through_several_activations(crowd, monkeypatch):
    def frames():
        step, number = 0, 0
        while step < len(crowd.steps):
            step, number = BROWSER.table.next_redraw(crowd, step), number + 1
        return number

    abridged = frames()
    monkeypatch.setattr(crowds, "CROWD", 12)
    assert abridged < frames() / 2


@pytest.fixture
def client(host):
    accept = {"Accept": "application/json"}
    with TestClient(create_app(host), base_url="http://127.0.0.1", headers=accept) as client:
        yield as_operator(client)


def stop(client, table_id, shown, **how):
    version = client.get(f"/tables/{table_id}/page/frame", **how).json()["version"]
    return client.post(f"/tables/{table_id}/stop", json={"version": version, "shown": shown}, **how)


def give(client, table_id, **how):
    frame = client.get(f"/tables/{table_id}/page/frame", **how).json()
    assert "Race on" in frame["scene"]["rulings"]
    fields = {"ruling": "gift", "seat": "1", "energy": "4"}
    path = f"/games/cirque/tables/{table_id}/ruling"
    return client.post(path, json={"version": frame["version"], "fields": fields}, **how)


def told(host, table_id):
    settle(host, table_id)
    with host.table(table_id) as table:
        return [table.match.text(step) for step in table.match.steps]


def test_bots_that_have_run_to_the_finish_are_stopped_where_the_screen_is(client, host):
    match = sprint("bot:random", "bot:random", turn_limit=3)
    shown = [n for n, step in enumerate(match.steps) if isinstance(step.before.phase, Acting)][2]
    table_id = host.create(match)
    whole = told(host, table_id)
    assert [stop(client, table_id, step).status_code for step in (shown, 0)] == [204, 204]
    assert told(host, table_id) == whole[:shown]
    client.post(f"/tables/{table_id}/resume")
    assert told(host, table_id) == whole

    stop(client, table_id, shown)
    assert give(client, table_id).status_code == 204
    assert told(host, table_id) == [*whole[:shown], "referee: give seat 2 4 EP"]
    client.post(f"/tables/{table_id}/resume")
    settle(host, table_id)
    assert stop(client, table_id, 10_000).json()["error"].startswith("This race is over")


def test_stopping_never_takes_back_a_persons_move(client, host):
    match = sprint("Ann", *["bot:random"] * 4)
    to_the_next_card(match)
    decided = [n for n, step in enumerate(match.steps) if isinstance(step.given, Decision)]
    last = max(n for n in decided if match.steps[n].given.seat == 0)
    table_id = host.create(match)
    stop(client, table_id, 0)
    assert len(told(host, table_id)) == next(n for n in decided if n > last)


def test_at_a_distance_only_the_referee_stops_the_race_and_nothing_is_undone(client, host):
    made = seated(host, sprint("Ann", *["bot:random"] * 4))
    with host.table(made.id) as table:
        referee = bearer(controls.reissue(table, THE_HOST, "referee"))
    before = told(host, made.id)
    for link in made.host, made.seats[0]:
        assert stop(client, made.id, 0, headers=bearer(link)).status_code == 403
    assert stop(client, made.id, 0, headers=referee).status_code == 204
    assert give(client, made.id, headers=referee).status_code == 204
    assert told(host, made.id) == [*before, "referee: give seat 2 4 EP"]
    assert client.post(f"/tables/{made.id}/resume", headers=referee).status_code == 204
