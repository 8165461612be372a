"""Two servers hold one table, alike but for its secrets. Nobody else can tell them apart."""

import re
import sqlite3
from contextlib import closing
from random import Random

import pytest
from fastapi.testclient import TestClient

from pacenote.core import dice
from pacenote.core.protocol import Decision, Ruling
from pacenote.games.bobsleigh.orders import Postal
from pacenote.web.app import create_app
from tests.consulting import prepared, quick_match, raced, steps_of, waited
from tests.distance import bearer, move, seated
from tests.hosts import open_host

SEED, OTHER_SEED = "the first seed", "another seed altogether"
PEOPLE = ("Ann", "Bo", "Cy")


def at_sealed_orders(game, **options):
    match = quick_match(game, PEOPLE, SEED, **options)
    bot, chance = match.game.bots["random"](match.rules), Random(1)
    while True:
        list(match.run())
        if match.pending.sealed and match.rolls:
            return match
        seat = match.pending.seats[0]
        match.play(Decision(seat, bot.choose(match.view(seat), chance)))


def by_post():
    match = quick_match("bobsleigh", PEOPLE, SEED)
    match.play(Ruling(Postal()))
    return match


RACES = {
    "rallyman": lambda: raced(quick_match("rallyman", PEOPLE, SEED), steps=12),
    "grandprix": lambda: raced(quick_match("grandprix", PEOPLE[:2], SEED), steps=12),
    "bobsleigh": lambda: at_sealed_orders("bobsleigh"),
    "postal": by_post,
    "cirque": lambda: at_sealed_orders("cirque", lightning=True),
}


def twin(tmp_path, swaps):
    with (
        closing(sqlite3.connect(tmp_path / "tables.db")) as original,
        closing(sqlite3.connect(tmp_path / "twin.db")) as copy,
    ):
        original.backup(copy)
        with copy:
            for old, new in swaps:
                copy.execute("UPDATE tables SET opening = replace(opening, ?, ?)", (old, new))
                copy.execute(
                    "UPDATE log SET step = ? WHERE step = ? AND number = "
                    "(SELECT max(number) FROM log)",
                    (new, old),
                )
    return open_host(tmp_path / "twin.db")


def all_that_is_told(client, routes, table_id, game, link, seat):
    """Pages, frames, exports, errors, a hint, a copy and the socket."""
    host, told = client.app.state.host, {}
    client.headers = bearer(link)
    prepared(host, table_id)
    version, steps = (client.get(f"/api/tables/{table_id}").json()["version"], 10_000)
    base, asked = f"/tables/{table_id}", {"version": version, "seat": seat}
    for path, body in [("hint", asked), ("move", asked | {"move": "nonsense"})]:
        told[path] = client.post(f"{base}/page/{path}", json=body).text
    for method, path in routes:
        for number in (1, 2) if "{seat}" in path else (1,):
            if method == "GET":
                filled = path.format(table_id=table_id, name=game, seat=number, form="text")
                told[filled] = waited(client, f"{filled}?step={steps}&shown=0").text
    for number in (1, 2):
        told["review", number] = waited(client, f"{base}/review?seat={number}").text
    for path, form in [("practice", {}), ("again", {"step": steps, "seat": 0})]:
        copy = client.post(f"{base}/{path}", data=form, follow_redirects=False)
        told[path] = str(steps_of(host, copy.headers["location"].split("/")[-1]))
    with client.websocket_connect(f"ws://127.0.0.1/api/tables/{table_id}/socket?since=0") as socket:
        told["socket"] = socket.receive_text()
    commitments = "|".join(map(dice.commitment, (SEED, OTHER_SEED)))
    return {key: re.sub(commitments, "", text) for key, text in told.items()}


@pytest.mark.parametrize(
    "race",
    [race if race == "postal" else pytest.param(race, marks=pytest.mark.slow) for race in RACES],
)
def test_the_seed_and_sealed_orders_change_nothing_that_others_are_told(
    client, host, table_routes, tmp_path, race
):
    match = RACES[race]()
    made = seated(host, match, hints=True)
    swaps = [(SEED, OTHER_SEED), (dice.commitment(SEED), dice.commitment(OTHER_SEED))]
    if match.pending.sealed:
        first, *_, last = map(match.rules.write_move, match.rules.choices(match.view(0)))
        move(host, made.id, 0, first)
        swaps.append((f"seat 1: {first}", f"seat 1: {last}"))
    with TestClient(create_app(twin(tmp_path, swaps)), base_url=client.base_url) as other:

        def told(link, seat):
            arguments = table_routes, made.id, match.game.name, link, seat
            return [all_that_is_told(each, *arguments) for each in (client, other)]

        rival = 1 if match.pending.sealed else match.pending.seats[0]
        for link in ("", made.seats[rival], made.host):
            here, there = told(link, rival)
            assert [key for key in here if here[key] != there[key]] == []
            others = {made.host, *made.seats.values()} - {link}
            assert [key for key in here for secret in others if secret in here[key]] == []
        if match.pending.sealed:
            here, there = told(made.seats[0], 0)
            assert here != there, "its own seat is told, so the twins do differ"
