"""What the largest jobs cost everybody else: a table's moves, and a small course's first hint.

    python benchmarks/workers.py [--megabytes N]

One real server is timed while idle, and then while it is asked for a solve, a review, a report
and an upload all at once, each as large as it allows. Every hint is on a new course, and is timed
from setting up its table to the advice on the page.
"""

import argparse
import asyncio
import itertools
import os
import statistics
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path
from threading import Event

import psutil
from _scripts import Table, script_for, seated
from _serving import SERVE, Client, started
from httpx2 import Client as Browser
from long_record import record

from pacenote.core.limits import RECORD_BYTES
from pacenote.core.match import Dice, Match, Seat
from pacenote.files.courses import parse_course
from pacenote.hosting.host import Host
from pacenote.store.database import open_database
from pacenote.store.store import Store
from pacenote.web.reports import MOST_RACES, MOST_SEATS

MOVES, HINTS = 200, 9
BEND = "{ straight = 8 }, { corner = 'left', inside = 3 }, "
JSON = {"accept": "application/json"}
_courses = itertools.count()


def rally(bends: int, stages: int) -> bytes:
    """No two stages are alike, so that nothing is found solved already."""
    text = "format = 1\ngame = 'rallyman'\nname = 'Bench'\n"
    for number in itertools.islice(_courses, stages):
        last = f"{{ straight = {3 + number % 6} }}, {{ bump = {2 + number // 6 % 4} }}, "
        last += f"{{ straight = {3 + number // 24} }}"
        text += f"[[stages]]\nname = 'S{number}'\nroad = [{BEND * bends}{last}]\n"
    return text.encode()


def set_up(database: str) -> tuple[Table, str]:
    """Return a table with its moves chosen, and the id of a long race that is over."""
    with closing(Host(Store(open_database(database)))) as host:
        table = seated(host, parse_course(rally(40, 4)), 1)
        table.script = script_for(host, table, 3 * MOVES)
        course, seats = parse_course(rally(100, 12)), [Seat(name, "novice") for name in "ABCD"]
        match = Match(course, course.definition.options({}), seats, Dice.seeded(1))
        list(match.run())
        return table, host.create(match)


def browser(port: int) -> Browser:
    return Browser(base_url=f"http://127.0.0.1:{port}", headers=JSON, timeout=None, trust_env=False)


def hinted_table(client: Browser, course: bytes) -> str:
    fields = {"source": "file", "driver-1": "person", "hints": "on"}
    made = client.post("/games/rallyman/tables", data=fields, files={"file": ("a.toml", course)})
    assert made.status_code == 303, made.text
    return made.headers["location"]


def first_hint(port: int) -> float:
    with browser(port) as client:
        began, table = time.perf_counter(), hinted_table(client, rally(2, 1))
        while (no := client.post(f"{table}/page/hint", json={"version": 0, "seat": 0})).is_error:
            assert "still making notes" in no.text, no.text
            time.sleep(0.01)
        assert "tip-1" in client.get(f"{table}/page/frame").json()["tips"]
        return time.perf_counter() - began


async def median_move(port: int, table: Table) -> float:
    times = []
    async with Client(port) as client:
        for move in table.script[table.played :][:MOVES]:
            path = f"/api/tables/{table.id}/seats/{move.seat + 1}/moves"
            began = time.perf_counter()
            await client.ask(
                path, table.links[move.seat], {"version": move.seen, "move": move.text}
            )
            times.append(time.perf_counter() - began)
            await asyncio.sleep(0.02)
    table.played += MOVES
    return statistics.median(times)


def timed(port: int, table: Table) -> tuple[float, float]:
    move = asyncio.run(median_move(port, table))
    return move, statistics.median(first_hint(port) for _ in range(HINTS))


def keep_asking(port: int, path: str, enough: Event) -> None:
    """Ask as a waiting page does. It must still be waiting when the timing is over."""
    with browser(port) as client:
        while not enough.wait(0.1):
            assert (answer := client.get(path)).status_code == 202, (path, answer.text[:200])


def upload(port: int, data: str, stored: Event) -> None:
    with browser(port) as client:
        made = client.post("/records", files={"file": ("race.json", data)})
        assert made.status_code == 303, made.text
        stored.set()
        client.get(made.headers["location"]).raise_for_status()


def settle(server: psutil.Process) -> None:
    """Wait until the server and its workers have done what they do at the start."""
    spent = -1.0
    while (now := sum(sum(each.cpu_times()[:2]) for each in family(server))) > spent + 0.3:
        spent = now
        time.sleep(4)


def family(server: psutil.Process) -> list[psutil.Process]:
    return [server, *server.children(recursive=True)]


def row(what: str, idle: float, busy: float, aim: int) -> None:
    print(f"{what:<40}{idle * 1000:>9.1f}{busy * 1000:>9.1f}{busy / idle:>7.2f}{aim:>5}")


def measure(server: psutil.Process, port: int, table: Table, long_race: str, data: str) -> None:
    settle(server)
    for _ in range(3):  # The kernels are compiled or loaded.
        first_hint(port)
    settle(server)
    idle = timed(port, table)
    enough, stored = Event(), Event()
    with ThreadPoolExecutor() as visitors, browser(port) as client:
        solved = hinted_table(client, rally(100, 12))
        client.get(solved).raise_for_status()
        fields = {"bots": ",".join(["club"] * MOST_SEATS), "races": MOST_RACES}
        report = client.post("/games/cirque/report", data=fields).headers["location"]
        pages = report, f"/tables/{long_race}/review"
        waiting = [visitors.submit(keep_asking, port, path, enough) for path in pages]
        uploading = visitors.submit(upload, port, data, stored)
        try:
            time.sleep(3)
            busy = timed(port, table)
            assert not uploading.done(), "the upload ended before the timing did"
            assert "<progress" in client.get(f"{solved}/page/frame").json()["tips"]
        finally:
            enough.set()
        for each in waiting:
            each.result()
        print(f"{'':<40}{'idle, ms':>9}{'busy':>9}{'ratio':>7}{'aim':>5}")
        row("Another table's median move", idle[0], busy[0], 2)
        row("A small course's first hint", idle[1], busy[1], 3)
        held = [each.memory_info().rss / 2**20 for each in family(server)]
        print(f"Memory: {held[0]:.0f} MB in the server, {sum(held[1:]):.0f} MB in its workers")
        client.post(f"{solved}/delete")
        while not (stored.wait(0.1) or uploading.done()):
            pass
        row(
            "A move while the upload's table is opened",
            idle[0],
            asyncio.run(median_move(port, table)),
            2,
        )
        uploading.result()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--megabytes", type=float, default=RECORD_BYTES / 2**20, help="to upload")
    size = parser.parse_args().megabytes * 2**20
    data = record(int(0.99 * size / len(record(10**5)) * 10**5))
    with tempfile.TemporaryDirectory() as folder:
        os.environ["PACENOTE_CACHE"] = folder
        database = str(Path(folder, "races.db"))
        table, long_race = set_up(database)
        with started(SERVE, database) as (server, port):
            measure(psutil.Process(server.pid), port, table, long_race, data)


if __name__ == "__main__":
    main()
