"""One server process with 500 live tables, a quarter for each game, and a socket for every seat.

    python benchmarks/hosting.py [--tables N] [--db URL]

Moves go through the JSON API with the game's real rules and dice. The yardstick is a bare FastAPI
route that commits one row to the same database, with the same durability and the same client.
"""

import argparse
import asyncio
import gc
import json
import statistics
import tempfile
import time
from collections.abc import Awaitable, Callable, Iterable
from contextlib import closing
from pathlib import Path

import psutil
from _scripts import SEATS, Table, script_for, seated, skip
from _serving import SERVE, Client, started
from websockets.asyncio.client import ClientConnection, connect

from pacenote.files.courses import load_course, parse_course
from pacenote.files.plugins import game_names
from pacenote.hosting.host import Host
from pacenote.store.database import open_database
from pacenote.store.store import Store
from pacenote.web.server import allow_many_sockets

AT_ONCE = 16
SEEDS = 5
STEADY_MOVES = 2
ROUNDS, MOVES_A_ROUND = 3, 8
STAGE = "[[stages]]\nname = 'Stage {}'\nroad = [" + (
    "{{ straight = 8 }}, {{ corner = 'left', inside = 3 }}, "
    "{{ straight = 8 }}, {{ corner = 'right', inside = 2 }}, " * 10 + "{{ straight = 5 }}]\n"
)


class Crowd:
    """Every seat's socket, and how long each took to hear of another seat's move."""

    def __init__(self, port: int) -> None:
        self.port = port
        self.delays: list[float] = []
        self._sent: dict[tuple[str, int], tuple[int, float]] = {}
        self._unheard = 0
        self._sockets: list[ClientConnection] = []
        self._listening: list[asyncio.Task] = []

    async def sit_down(self, table: Table) -> None:
        address = f"ws://127.0.0.1:{self.port}/api/tables/{table.id}/socket"
        for seat in range(SEATS):
            socket = await connect(address, proxy=None, ping_interval=None, open_timeout=120)
            await socket.recv()
            self._sockets.append(socket)
            self._listening.append(asyncio.create_task(self._listen(socket, table, seat)))

    async def _listen(self, socket, table: Table, seat: int) -> None:
        async for text in socket:
            mover, sent = self._sent[table.id, json.loads(text)["version"]]
            self._unheard -= 1
            if mover != seat:
                self.delays.append(time.perf_counter() - sent)

    async def move(self, client: Client, table: Table) -> None:
        move = table.script[table.played]
        table.played += 1
        self._sent[table.id, move.version] = move.seat, time.perf_counter()
        self._unheard += SEATS
        path = f"/api/tables/{table.id}/seats/{move.seat + 1}/moves"
        sent = {"version": move.seen, "move": move.text}
        stored = await client.ask(path, table.links[move.seat], sent)
        assert stored == {"version": move.version, "repeated": False}, stored

    async def all_heard(self) -> None:
        async with asyncio.timeout(60):
            while self._unheard:
                await asyncio.sleep(0.001)
        assert not any(task.done() for task in self._listening), "a socket has closed"

    async def leave(self) -> None:
        await asyncio.gather(*(socket.close() for socket in self._sockets))

    def percentiles(self) -> str:
        cuts, self.delays = statistics.quantiles(self.delays, n=100, method="inclusive"), []
        return f"{cuts[49] * 1000:>9.1f}{cuts[98] * 1000:>9.1f}"


async def side_by_side(port: int, jobs: Iterable, do: Callable[..., Awaitable]) -> None:
    waiting = iter(jobs)

    async def sender() -> None:
        async with Client(port) as client:
            for job in waiting:
                await do(client, job)

    await asyncio.gather(*(sender() for _ in range(AT_ONCE)))


async def steadily(crowd: Crowd, tables: list[Table], moves_a_second: float) -> None:
    """Each table moves by the clock, however long the others are kept waiting."""
    gap = len(tables) / moves_a_second

    async def play(number: int, table: Table) -> None:
        begin = time.perf_counter() + gap * number / len(tables)
        for turn in range(STEADY_MOVES):
            await asyncio.sleep(begin + turn * gap - time.perf_counter())
            async with Client(crowd.port) as client:
                await crowd.move(client, table)

    await asyncio.gather(*(play(number, table) for number, table in enumerate(tables)))
    await crowd.all_heard()


async def flat_out(crowd: Crowd, tables: list[Table]) -> int:
    """A share of what each table has left to play. Gives the number of moves."""

    async def play(client: Client, table: Table) -> None:
        for _ in range(shares[table.id]):
            await crowd.move(client, table)

    shares = {table.id: (len(table.script) - STEADY_MOVES) // ROUNDS for table in tables}
    await side_by_side(crowd.port, tables, play)
    await crowd.all_heard()
    return sum(shares.values())


async def bare(port: int, count: int) -> None:
    row = {"version": 1, "move": "tyres asphalt"}
    await side_by_side(port, range(count), lambda client, _: client.ask("/rows", sent=row))


def cpu(process: psutil.Process) -> float:
    return sum(process.cpu_times()[:2])


async def late_against_early(
    crowd: Crowd, server: psutil.Process, pair: list[Table]
) -> list[float]:
    """The server's CPU time for a move at each of two tables, which take turns."""
    spent, share = [0.0, 0.0], (len(pair[1].script) - pair[1].played) // 4
    async with Client(crowd.port) as client:
        for which in (0, 1, 1, 0) * 2:
            began = cpu(server)
            for _ in range(share):
                await crowd.move(client, pair[which])
            await crowd.all_heard()
            spent[which] += (cpu(server) - began) / share / 4
    return spent


def set_up(database: str, count: int) -> tuple[dict[str, list[Table]], list[Table]]:
    """The tables of each game, and one long rally twice: at its start, and near its end."""
    games: dict[str, list[Table]] = {}
    with closing(Host(Store(open_database(database)))) as host:
        for name in game_names():
            course = load_course(name)
            tables = games[name] = [seated(host, course, n % SEEDS) for n in range(count // 4)]
            most = STEADY_MOVES + ROUNDS * MOVES_A_ROUND
            scripts = [script_for(host, table, most) for table in tables[:SEEDS]]
            for number, table in enumerate(tables):
                table.script = scripts[number % SEEDS]
        stages = "".join(STAGE.format(number) for number in range(max(2, count // 40)))
        rally = parse_course(f"format = 1\ngame = 'rallyman'\nname = 'Long'\n{stages}".encode())
        early, late = (seated(host, rally, 1) for _ in range(2))
        early.script = late.script = script_for(host, early, 10**6)
        skip(host, late, len(late.script) - min(1200, len(late.script) // 5))
    return games, [early, late]


async def measure(games: dict, pair: list[Table], servers: list[psutil.Process], ports: list[int]):
    (server, yardstick), crowd = servers, Crowd(ports[0])
    tables = [table for row in zip(*games.values(), strict=True) for table in row]
    for table in tables + pair:
        await crowd.sit_down(table)
    await bare(ports[1], 200)
    gc.freeze()  # This client's own pauses would count as the server's.
    # A server that has just started is busy for a while with pictures of the courses.
    await asyncio.sleep(5)
    while await asyncio.to_thread(server.cpu_percent, 0.5) > 20:
        pass
    print(f"{len(tables)} tables, {len(tables) * SEATS} sockets")
    print(f"{'':<20}{'moves/s':>9}{'bare/s':>9}{'ratio':>7}", end="")
    print(f"{'CPU ms':>9}{'bare':>7}{'median':>9}{'99th ms':>9}")
    totals, every_delay = [0.0] * 5, []
    for name, own in games.items():
        sums = [0.0] * 5
        for _ in range(ROUNDS):
            began, used = time.perf_counter(), (cpu(server), cpu(yardstick))
            moves = await flat_out(crowd, own)
            between, ours = time.perf_counter(), cpu(server) - used[0]
            await bare(ports[1], moves)
            taken = between - began, time.perf_counter() - between, ours, cpu(yardstick) - used[1]
            sums = [a + b for a, b in zip(sums, (moves, *taken), strict=True)]
        every_delay += crowd.delays
        totals = [a + b for a, b in zip(totals, sums, strict=True)]
        print(row(f"{name}, flat out", *sums) + crowd.percentiles())
    crowd.delays = every_delay
    print(row("all four", *totals) + crowd.percentiles(), "  (aim: a ratio of 0.33)")
    await steadily(crowd, tables, pace := totals[0] / totals[1] / 3)
    print(f"{'at a third of that':<20}{pace:>9.0f}{'':>32}{crowd.percentiles()}")
    print(f"Memory: {server.memory_info().rss / 2**20:.0f} MB resident  (aim: under 1,024)")
    step = pair[1].script[pair[1].played].seen
    early, late = await late_against_early(crowd, server, pair)
    print(f"A move's CPU time in a long rally: {early * 1000:.2f} ms at the start, ", end="")
    print(f"{late * 1000:.2f} ms after {step:,} steps, ratio {late / early:.2f}  (aim: 1)")
    await crowd.leave()


def row(name: str, moves: float, ours: float, theirs: float, our_cpu: float, their_cpu: float):
    rates = f"{moves / ours:>9.0f}{moves / theirs:>9.0f}{theirs / ours:>7.2f}"
    return f"{name:<20}{rates}{our_cpu / moves * 1000:>9.2f}{their_cpu / moves * 1000:>7.2f}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--tables", type=int, default=500)
    parser.add_argument("--db", help="a scratch database; by default, a new SQLite file")
    given = parser.parse_args()
    allow_many_sockets()
    with tempfile.TemporaryDirectory() as folder:
        database = given.db or str(Path(folder, "races.db"))
        games, pair = set_up(database, max(4, given.tables))
        with (
            started(SERVE, database) as (server, port),
            started((str(Path(__file__).with_name("_bare.py")),), database) as (other, its_port),
        ):
            servers = [psutil.Process(each.pid) for each in (server, other)]
            asyncio.run(measure(games, pair, servers, [port, its_port]))


if __name__ == "__main__":
    main()
