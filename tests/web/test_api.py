import json
import random

import pytest

from tests.distance import bearer, seated
from tests.hosts import bob_match, course_text, eventually, new_match
from tests.shipped import NAMES


def opened(client, course="first-gear", seats=({}, {"bot": "novice"}), **more):
    made = client.post("/api/tables", json={"course": course, "seats": list(seats), **more}).json()
    client.cookies.clear()
    return f"/api/tables/{made['id']}", made


def claimed(client, table, made, seat=1, name="Ann"):
    invited = bearer(made["invitation"]["secret"])
    body = {"name": name, "entropy": f"luck of {name}"}
    link = client.post(f"{table}/seats/{seat}/claim", json=body, headers=invited).json()
    assert link["url"].endswith(f"/join#{link['secret']}")
    return bearer(link["secret"])


@pytest.mark.parametrize("game", NAMES)
def test_a_program_drives_a_seat_of_any_game(client, game):
    table, made = opened(client, game, ({}, {}))
    links = {n: claimed(client, table, made, n, name) for n, name in [(1, "Ann"), (2, "Bo")]}
    chance = random.Random(1)
    for _ in range(8):
        eventually(lambda: (now := client.get(table).json())["awaited"] or now["standings"])
        if not (awaited := client.get(table).json()["awaited"]):
            break
        seat, link = f"{table}/seats/{awaited[0]}", links[awaited[0]]
        asked = client.get(seat, headers=link).json()
        move = chance.choice(asked["choices"])
        risk = client.post(f"{seat}/preview", json={"moves": [move]}, headers=link).json()["risk"]
        assert 0 <= risk <= 1
        sent = {"version": asked["version"], "move": move}
        assert client.post(f"{seat}/moves", json=sent, headers=link).json()["repeated"] is False
    state = client.get(table, headers=links[2]).json()
    assert (state["game"], state["you"]["seats"]) == (game, [2])
    record = client.get(f"/tables/{made['id']}/record").json()
    assert [step["text"] for step in state["steps"]] == record["steps"] != []


def test_a_retry_is_acknowledged_but_never_answers_the_next_question(client, host):
    made = seated(host, new_match(gear_hazards=[0] * 5, gas_hazards=0))
    path, link = f"/api/tables/{made.id}/seats/1/moves", bearer(made.seats[0])
    version = 0
    for move in ("tyres asphalt", "1", "gas"):
        sent = {"version": version, "move": move}
        first, again = (client.post(path, json=sent, headers=link).json() for _ in range(2))
        assert again == {"version": first["version"], "repeated": True}
        assert client.post(path, json=sent | {"move": "stop"}, headers=link).status_code == 409
        version = first["version"]


def test_sealed_orders_are_shown_to_their_seat_and_can_be_withdrawn(client, host):
    made = seated(host, bob_match(["Ann", "Bo"]))
    seat, link = f"/api/tables/{made.id}/seats/1", bearer(made.seats[0])
    client.post(f"{seat}/moves", json={"version": 0, "move": "3S 4T"}, headers=link)
    asked = client.get(seat, headers=link).json()
    assert (asked["your_turn"], len(asked["sealed"])) == (False, 1)
    assert client.get(seat, headers=bearer(made.seats[1])).status_code == 403
    client.post(f"{seat}/take-back", json={"version": 1}, headers=link)
    asked = client.get(seat, headers=link).json()
    assert (asked["your_turn"], asked["sealed"]) == (True, [])


def test_the_host_runs_the_table_and_closing_it_reveals_the_seed(client):
    table, made = opened(client, course_text(), ({}, {}))
    ann, boss = claimed(client, table, made), bearer(made["host"]["secret"])
    assert client.put(f"{table}/seats/2/bot", json={"bot": "novice"}, headers=boss).is_success
    assert client.put(f"{table}/paused", json={"paused": True}, headers=boss).is_success
    assert client.post(f"{table}/messages", json={"text": "Tea?"}, headers=ann).is_success
    fresh = client.post(f"{table}/links", json={"whose": 1}, headers=boss).json()["secret"]
    assert client.get(f"{table}/seats/1", headers=ann).status_code == 403
    state = client.get(table, headers=bearer(fresh)).json()
    assert (state["status"], state["you"]["seats"]) == ("paused", [1])
    assert ("Ann", "Tea?") in [(said["speaker"], said["text"]) for said in state["messages"]]
    assert "seed" not in client.get(f"/tables/{made['id']}/record").json()["dice"]
    assert client.post(f"{table}/close", headers=boss).is_success
    assert "The dice check out" in client.get(f"/tables/{made['id']}/dice").text
    rematch = client.post(f"{table}/rematch", headers=bearer(fresh)).json()["id"]
    assert client.get(f"/api/tables/{rematch}").json()["status"] == "gathering"
    assert client.delete(table, headers=boss).status_code == 204
    assert client.get(table).status_code == 404


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({"course": "first-gaer"}, "first-gear"),
        ({"course": "pyproject.toml"}, "is no course"),
        ({"course": "format = 1\ngame = 3"}, "course"),
        ({"seats": [{"bot": "examples.seat_bot:main"}]}, "has no bot"),
        ({"seats": [{"name": "A"}, {"name": "a"}]}, "Rename"),
        ({"seats": [{"nmae": "A"}]}, "seats.0.nmae"),
        ({"options": {"sisu": "perhaps"}}, "sisu"),
        ({"course": "cirque", "options": {"pack": "pyproject.toml"}}, "pack"),
        ({"options": {"\ud800": 1}}, ""),
    ],
)
def test_a_bad_table_is_refused_with_its_place(client, host, change, words):
    body = json.dumps({"course": "first-gear", "seats": [{}, {}]} | change)
    answer = client.post("/api/tables", content=body, headers={"content-type": "application/json"})
    assert (answer.status_code, words in answer.json()["error"]) == (400, True)
    assert host.listings() == []
