"""What a club's size costs: the standings page for 500 drivers, and a move in a round.

    python benchmarks/clubs.py

One real server has a season of 13 closed rounds for 50 drivers, and another for 500. Every driver
has a table in every round. The contenders take turns, and each ratio is of medians by the clock.
"""

import asyncio
import tempfile
import time
from contextlib import closing
from pathlib import Path
from random import Random
from statistics import median

import msgspec
from _scripts import Table, script_for
from _serving import SERVE, Client, started
from httpx2 import Client as Browser
from msgspec.structs import replace
from sqlalchemy import bindparam, update

from pacenote.clubs import drivers, membership, seasons, starting, tables
from pacenote.clubs.standings import PRESETS
from pacenote.core.match import Match
from pacenote.files.courses import parse_course, shipped_course
from pacenote.hosting.host import Host
from pacenote.hosting.meta import InRound, TableMeta, new_link
from pacenote.kit.stages import StageTime
from pacenote.store import schema
from pacenote.store.clubs.rows import Driver, Format, Round, Scoring, Season
from pacenote.store.database import open_database
from pacenote.store.scores import Score
from pacenote.store.store import Store

ROUNDS, WEEK, PAGES, MOVES = 13, 7 * 24 * 3600, 15, 400
BEND = "{ straight = 8 }, { corner = 'left', inside = 3 }, "
LONG = "format = 1\ngame = 'rallyman'\nname = 'Long'\n" + 6 * (
    f"[[stages]]\nname = 'SS'\nroad = [{BEND * 20}{{ straight = 3 }}]\n"
)


def club_of(host: Host, size: int) -> tuple[Driver, Season]:
    organiser = drivers.create(host, "Organiser")
    club = membership.found(host, organiser, f"Club of {size}")
    with host.store.clubs.writing() as books:
        for number in range(1, size):
            driver = drivers.add(books, 0, f"Driver {number}")
            member = membership.new_member(club.id, driver, 0)
            books.members.add(replace(member, team=f"Team {number // 4}"))
    scoring = Scoring(next(iter(PRESETS.values())), 10, 1, (5, 4, 3, 2, 1))
    season = seasons.create(host, club.id, organiser, "Season", scoring)
    course, now = shipped_course("tour-des-vignes"), host.now()
    plan = seasons.Planned(course, course.definition.options({}), Format(), now, now + WEEK)
    for number, round_ in enumerate(
        seasons.add_rounds(host, season.id, organiser, [plan] * ROUNDS)
    ):
        race(host, round_, now - (ROUNDS - number) * WEEK)
    return organiser, season


def race(host: Host, round_: Round, closed: float) -> None:
    """Give every member a table and a result. Only a table's scores are read, so none is driven."""
    chance, results = Random(round_.id), []
    with host.store.clubs.writing() as books:
        for member in books.members.all(club_id=round_.club_id):
            table_id = tables.seat_field(host, books, round_, [member], InRound(round_.id))
            times = tuple(StageTime(chance.randint(100, 200)) for _ in round_.stages)
            score = Score(times, 1, sum(each.seconds for each in times))
            results.append({"table": table_id, "scores": msgspec.json.encode([score]).decode()})
        stored = update(schema.tables).where(schema.tables.c.id == bindparam("table"))
        books.connection.execute(stored.values(wake=None), results)
        dates = {"opens": closed - WEEK, "closes": closed, "wake": None}
        books.rounds.change(dates, id=round_.id)


def twin_tables(host: Host, driver: Driver, season: Season) -> list[Table]:
    """Return an ordinary table and a round's, with the same course, dice and moves."""
    course, now = parse_course(LONG.encode()), host.now()
    plan = seasons.Planned(course, course.definition.options({}), Format(), now, now + WEEK)
    (round_,) = seasons.add_rounds(host, season.id, driver, [plan])
    attempt = Table(starting.start(host, round_.id, driver).table_id, [driver.secret], [])
    with host.table(attempt.id) as table:
        match: Match = table.snapshot()
    link = new_link()
    ordinary = Table(host.create(match, meta=TableMeta("live", {0: link})), [link], [])
    attempt.script = ordinary.script = script_for(host, attempt, MOVES)
    return [ordinary, attempt]


def pages(port: int, clubs: list[tuple[Driver, Season]]) -> list[float]:
    times: list[list[float]] = [[] for _ in clubs]
    with Browser(base_url=f"http://127.0.0.1:{port}", trust_env=False, timeout=None) as browser:
        for _ in range(PAGES):
            for taken, (driver, season) in zip(times, clubs, strict=True):
                began, secret = time.perf_counter(), {"Authorization": f"Bearer {driver.secret}"}
                page = browser.get(f"/seasons/{season.id}", headers=secret).raise_for_status()
                taken.append(time.perf_counter() - began)
                assert f"after {ROUNDS} of" in page.text or "final standings" in page.text
    return list(map(median, times))


async def moves(port: int, twins: list[Table]) -> list[float]:
    times: list[list[float]] = [[] for _ in twins]
    async with Client(port) as client:
        for move in twins[0].script:
            for taken, table in zip(times, twins, strict=True):
                began, sent = time.perf_counter(), {"version": move.seen, "move": move.text}
                await client.ask(f"/api/tables/{table.id}/seats/1/moves", table.links[0], sent)
                taken.append(time.perf_counter() - began)
    return list(map(median, times))


def row(what: str, small: float, large: float, aim: float) -> None:
    print(f"{what}: {small * 1000:.1f} ms and {large * 1000:.1f} ms,", end=" ")
    print(f"a ratio of {large / small:.2f} (aim: at most {aim})")


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        database = str(Path(folder, "clubs.db"))
        with closing(Host(Store(open_database(database)))) as host:
            clubs = [club_of(host, size) for size in (50, 500)]
            twins = twin_tables(host, *clubs[1])
        with started(SERVE, database) as (_, port):
            row("The standings for 50 drivers and for 500", *pages(port, clubs), 12)
            row("A move at an ordinary table and in a round", *asyncio.run(moves(port, twins)), 1.2)


if __name__ == "__main__":
    main()
