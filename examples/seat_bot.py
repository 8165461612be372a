"""Drives one seat of any game through the JSON API, from another process.

    python examples/seat_bot.py 'http://127.0.0.1:8000/tables/ID/join#SECRET' Robbie

Give it the invitation, and it claims the first free seat; or a seat's own link.
"""

import json
import random
import secrets
import sys
import time
from urllib.error import HTTPError
from urllib.request import Request, urlopen

from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect


def ask(url: str, secret: str, body: dict | None = None) -> dict:
    headers = {"Authorization": f"Bearer {secret}", "Content-Type": "application/json"}
    with urlopen(Request(url, body and json.dumps(body).encode(), headers)) as answer:
        return json.load(answer)


def choose(seat: str, secret: str, choices: list[str]) -> str:
    """Your own idea goes here. This one looks at three moves and makes the safest."""
    few = random.sample(choices, min(3, len(choices)))
    return min(few, key=lambda move: ask(f"{seat}/preview", secret, {"moves": [move]})["risk"])


def race(table: str, number: int, secret: str) -> None:
    seat = f"{table}/seats/{number}"
    with connect(f"ws{table.removeprefix('http')}/socket") as socket:
        while (news := json.loads(socket.recv()))["status"] not in ("finished", "closed"):
            if number in news["awaited"] and (asked := ask(seat, secret))["your_turn"]:
                move = choose(seat, secret, asked["choices"])
                ask(f"{seat}/moves", secret, {"version": asked["version"], "move": move})


def main(link: str, name: str = "Robbie") -> None:
    address, _, secret = link.partition("/join#")
    table = address.replace("/tables/", "/api/tables/")
    state = ask(table, secret)
    free = [seat["seat"] for seat in state["seats"] if seat["vacant"]]
    if not (mine := state["you"]["seats"] or free):
        sys.exit("There is no free seat at that table.")
    if mine[0] in free:
        claim = {"name": name, "entropy": secrets.token_hex(16)}
        seat_link = ask(f"{table}/seats/{mine[0]}/claim", secret, claim)
        secret = seat_link["secret"]
        print("To start it again, give it", seat_link["url"], flush=True)
    while True:
        try:
            race(table, mine[0], secret)
            break
        except (OSError, ConnectionClosed) as error:
            if isinstance(error, HTTPError) and error.code not in (409, 429, 503):
                sys.exit(json.load(error)["error"])
            time.sleep(1)  # A new connection begins with the table as it stands.
            if isinstance(error, ConnectionClosed) and error.rcvd and error.rcvd.code >= 4000:
                sys.exit(error.rcvd.reason)
    for row in ask(table, secret)["standings"]:
        print(row["place"], row["name"])


if __name__ == "__main__":
    main(*sys.argv[1:])
