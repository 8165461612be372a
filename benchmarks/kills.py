"""Kills a busy server 100 times, and checks that nothing is lost, doubled or stuck.

    python benchmarks/kills.py [--kills N] [--db URL]

Twelve tables of the four games play flat out, two of them against bots. After each start every
table must take a move, and at a random moment after that the server gets SIGKILL. A move that had
no answer is sent again, as a page would. At the end each log must hold exactly the moves that were
acknowledged, each where its answer said. It exits with 1 if not.
"""

import argparse
import asyncio
import subprocess
import sys
import tempfile
import time
from collections import Counter
from contextlib import closing
from dataclasses import dataclass, field
from pathlib import Path
from random import Random

from _serving import SERVE, Client, started

from pacenote.files.plugins import game_names
from pacenote.store.database import open_database
from pacenote.store.store import Store

LINE_UPS = [(game, [{}, {}]) for game in (*game_names(), *game_names(), "rallyman", "bobsleigh")]
LINE_UPS += [("rallyman", [{}, {"bot": "novice"}, {"bot": "random"}])] * 2
PATIENCE_SECONDS = 180


@dataclass
class Table:
    id: str
    links: dict[int, str]
    acknowledged: list[tuple[int, int, str]] = field(default_factory=list)
    """The versions before and after each move, and its step."""
    unanswered: tuple[int, dict] | None = None


class Players:
    """They play one table after another."""

    def __init__(self, number: int, tally: Counter) -> None:
        self.game, self.seats = LINE_UPS[number]
        self.tables: list[Table] = []
        self._table: Table | None = None
        self._chance, self._tally = Random(number), tally

    async def _open(self, client: Client) -> Table:
        made = await client.ask("/api/tables", sent={"course": self.game, "seats": self.seats})
        table = Table(made["id"], {})
        for seat in (number for number, each in enumerate(self.seats, 1) if not each):
            path = f"/api/tables/{table.id}/seats/{seat}/claim"
            claim = {"name": f"Player {seat}", "entropy": "luck"}
            table.links[seat] = (await client.ask(path, made["host"]["secret"], claim))["secret"]
        self.tables.append(table)
        return table

    async def move(self, client: Client) -> None:
        while True:
            table = self._table = self._table or await self._open(client)
            path, again = f"/api/tables/{table.id}", table.unanswered is not None
            if again:
                break
            state = await client.ask(f"{path}?since={10**9}")
            if state["status"] == "finished":
                self._table = None
                self._tally["finished"] += 1
            elif state["awaited"]:
                seat = state["awaited"][0]
                asked = await client.ask(f"{path}/seats/{seat}", table.links[seat])
                move = self._chance.choice(asked["choices"])
                table.unanswered = seat, {"version": asked["version"], "move": move}
                break
            else:
                await asyncio.sleep(0.01)
        seat, sent = table.unanswered
        stored = await client.ask(f"{path}/seats/{seat}/moves", table.links[seat], sent)
        step = f"seat {seat}: {sent['move']}"
        table.acknowledged.append((sent["version"], stored["version"], step))
        table.unanswered = None
        self._tally.update(moves=1, retried=again, already_stored=stored["repeated"])


async def one_life(server: subprocess.Popen, port: int, crowd: list[Players], last: bool) -> None:
    moved, killed = [asyncio.Event() for _ in crowd], False

    async def play(players: Players, has_moved: asyncio.Event) -> None:
        try:
            async with Client(port) as client:
                while not (last and has_moved.is_set()):
                    await players.move(client)
                    has_moved.set()
        except (OSError, asyncio.IncompleteReadError):
            if not killed:
                raise

    async with asyncio.timeout(PATIENCE_SECONDS), asyncio.TaskGroup() as playing:
        for players, has_moved in zip(crowd, moved, strict=True):
            playing.create_task(play(players, has_moved))
        for has_moved in moved:
            await has_moved.wait()
        if not last:
            await asyncio.sleep(Random().uniform(0, 0.2))
            killed = True
            server.kill()


def faults_in(store: Store, table: Table) -> list[str]:
    log = [entry.text for entry in store.news(table.id).entries]
    faults = [
        f"{table.id}: {step!r} is not in entries {before} to {after}"
        for before, after, step in table.acknowledged
        if step not in log[before:after]
    ]
    people = tuple(f"seat {seat}:" for seat in table.links)
    stored = [entry for entry in log if entry.startswith(people)]
    if stored != [step for _, _, step in table.acknowledged]:
        faults.append(f"{table.id}: {len(stored)} moves stored, {len(table.acknowledged)} answered")
    return faults


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--kills", type=int, default=100)
    parser.add_argument("--db", help="a scratch database; by default, a new SQLite file")
    given, tally, began = parser.parse_args(), Counter(), time.perf_counter()
    crowd = [Players(number, tally) for number in range(len(LINE_UPS))]
    with tempfile.TemporaryDirectory() as folder:
        database = given.db or str(Path(folder, "races.db"))
        for life in range(given.kills + 1):
            with started(SERVE, database) as (server, port):
                asyncio.run(one_life(server, port, crowd, last=life == given.kills))
        tables = [table for players in crowd for table in players.tables]
        with closing(Store(open_database(database))) as store:
            faults = [fault for table in tables for fault in faults_in(store, table)]
    print(f"{given.kills} kills in {time.perf_counter() - began:.0f} s")
    print(f"{len(tables)} tables, of which {tally['finished']} finished and the rest went on")
    print(
        f"{tally['moves']:,} moves acknowledged; {tally['retried']} had to be sent again, ", end=""
    )
    print(f"of which {tally['already_stored']} had been stored")
    print(*faults, f"{len(faults)} lost or doubled", sep="\n")
    sys.exit(bool(faults))


if __name__ == "__main__":
    main()
