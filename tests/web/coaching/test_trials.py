import re

import pytest
from sqlalchemy import update

from pacenote.analysis.review import review
from pacenote.core.protocol import Decision, StandIn
from pacenote.core.record import write_record
from pacenote.hosting import moves
from pacenote.hosting.table import Table
from pacenote.kit.times import clock
from pacenote.store.schema import tables, trials
from tests.consulting import JSON, prepared, quick_match, race_on, raced, waited, words
from tests.hosts import HOSTILE, course_text, eventually, new_match, open_host

FRAME = "/tables/{}/page/frame"


def start_line(client, stages=1, **fields):
    files = {"file": ("lane.toml", course_text(stages=stages))}
    data = {"source": "file", **fields}
    return client.post("/games/rallyman/trial", data=data, files=files).url.path


def start(client, path, files=None, **fields):
    return client.post(path, data=fields, files=files).url.path.split("/")[2]


def runs(host):
    """Once each has been reviewed."""

    def timed():
        return [run for run in host.attempts.runs("rallyman") if run.seconds is not None]

    eventually(lambda: all(run.luck is not None for run in timed()))
    return timed()


def test_a_run_sets_a_time_raw_and_with_luck_removed(client, host, monkeypatch):
    assert 'href="/games/rallyman/trial"' in client.get("/").text
    path = start_line(client)
    table_id = start(client, path, name=HOSTILE)
    race_on(host, table_id, "best")
    with host.table(table_id) as table:
        (account,) = review(table.snapshot())
    (run,) = runs(host)
    assert (run.seconds, run.luck, run.hinted) == (account.actual, account.luck, False)
    assert run.seconds - run.luck == pytest.approx(account.expected)

    monkeypatch.delattr(Table, "catch_up")  # Listing replays nothing.
    for page in (client.get(path).text, client.get("/games/rallyman/trial").text):
        assert "<img src=x" not in page
        assert clock(run.seconds) in page
        assert clock(account.expected) in page
    assert clock(account.expected) in waited(client, f"{path}/par").text


def test_a_hinted_run_is_marked_and_is_not_reviewed_on_the_way(client, host):
    path = start_line(client)
    table_id = prepared(host, start(client, path, hints="on"))
    client.post(f"/tables/{table_id}/page/hint", json={"version": 0, "seat": 0})
    assert client.get(f"/tables/{table_id}/review").status_code == 400
    race_on(host, table_id)
    assert [run.hinted for run in runs(host)] == [True]
    assert ">hints</span>" in client.get(path).text


def test_real_dice_copies_uploads_bots_and_resignations_set_no_time(client, host):
    path = start_line(client)
    race_on(host, start(client, path, typed_dice="on"))
    resigned = start(client, path)
    race_on(host, host.practise(resigned))
    client.post(f"/tables/{resigned}/page/move", json={"version": 0, "seat": 0, "move": "resign"})
    assert "sets no time" in client.get(FRAME.format(resigned)).json()["tips"]
    client.post("/records", files={"file": ("race.json", write_record(raced(new_match())))})
    with host.table(resigned) as table:
        race_on(host, host.create(new_match(("bot:club",)), origin="trial", attempt=table.attempt))
    assert runs(host) == []
    assert "Nobody has set a time" in client.get(path).text


def test_a_run_with_a_stand_ins_move_sets_no_time(client, host):
    with host.table(table_id := start(client, start_line(client))) as table:
        tyres = table.match.rules.read_move("tyres asphalt")
        moves.play(table, table.version, Decision(0, tyres, StandIn("handed", "club")))
    race_on(host, table_id)
    assert runs(host) == []


def test_no_bot_may_drive_a_part_of_a_run(client):
    table_id = start(client, start_line(client))
    answer = client.post(f"/tables/{table_id}/stand-in", data={"seat": 0, "bot": "best"})
    assert (answer.status_code, "your own driving" in answer.text) == (400, True)


@pytest.mark.parametrize("damage", [{}, {"drivers": ""}])
def test_a_damaged_run_spoils_no_list_of_times(client, host, damage):
    table_id = start(client, path := start_line(client))
    with host.store.writer.begin() as connection:
        connection.execute(update(tables).values(finished=True, sitting="{", revision=9, **damage))
    assert client.get(f"/tables/{table_id}").status_code == 422
    assert client.get(path).status_code == 200


def test_times_are_kept_apart_by_the_options_that_a_lone_car_feels(client, host):
    race_on(host, start(client, start_line(client), name="Ann"))
    assert "Ann" in client.get(start_line(client, **{"option-traffic": "false"})).text
    other = client.get(start_line(client, **{"option-sisu": "false"})).text
    assert "Ann" not in other
    assert "Sisu off" in other


def test_the_ghost_takes_a_turn_for_each_of_the_drivers_and_the_gap_is_shown(client, host):
    path = start_line(client, stages=2).removesuffix("1") + "2"
    first = start(client, path, name="Bo")
    race_on(host, first, "best")
    assert f'name="ghost" value="{first}"' in client.get(path).text
    second = start(client, path, name="Ann", ghost=first)
    ghost_time = runs(host)[0].seconds
    host.delete(first)
    assert "has been deleted" in client.post(path, data={"ghost": first}, headers=JSON).text

    def move(*moves):
        for text in moves:
            seen = client.get(FRAME.format(second)).json()
            body = {"version": seen["version"], "seat": 0, "move": text}
            assert client.post(f"/tables/{second}/page/move", json=body).status_code == 204
        query = {"shown": seen["step"], "version": seen["version"]}
        frame = client.get(FRAME.format(second), params=query).json()
        return frame, [beat for beat in frame["beats"] if beat.get("piece") == "ghost"]

    assert move("tyres asphalt", "1")[1] == []
    frame, (drive,) = move("stop")
    x, y = re.search(
        r'"ghost" transform="translate\((\S+) (\S+?)\)', frame["scene"]["overlay"]
    ).groups()
    assert (float(x), float(y)) == pytest.approx(drive["points"][-1], abs=20)
    assert re.search(r"Ghost: Bo .* Gap \d+ s behind", words(frame["scene"]["standings"]))
    race_on(host, second)
    gap = runs(host)[0].seconds - ghost_time
    assert f"by {abs(gap):.0f} s" in client.get(FRAME.format(second)).json()["tips"] or not gap


def test_a_ghost_is_the_fastest_run_over_that_road_in_an_uploaded_record(client, host):
    path = start_line(client)

    def upload(match):
        files = {"file": ("race.json", write_record(match))}
        return client.post(path, data={"ghost": "file"}, files=files, headers=JSON)

    match = raced(new_match(("bot:club", "bot:novice"), name="Another name", stages=2))
    fastest = min(time.seconds for car in match.state.cars for time in car.times)
    frame = client.get(FRAME.format(upload(match).url.path.split("/")[2])).json()
    assert clock(fastest) in frame["scene"]["standings"]
    assert "nobody in it finishes Lane" in upload(raced(new_match(road="{ straight = 9 }"))).text
    assert "nobody in it finishes Lane" in upload(new_match()).text
    assert "Choose a Rallyman record" in upload(quick_match("grandprix", ("A", "B"))).text
    assert client.get(path.removesuffix("1") + "0").status_code == 404


def test_a_time_that_a_stopped_server_did_not_take_is_taken_later(client, host, tmp_path):
    race_on(host, start(client, start_line(client)))
    before = runs(host)
    with host.store.engine.begin() as connection:
        connection.execute(update(trials).values(seconds=None, hinted=None, luck=None))
    restarted = open_host(tmp_path / "tables.db")
    assert runs(restarted) == before
    restarted.close()
