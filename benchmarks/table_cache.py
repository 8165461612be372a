"""The memory that a hosted table takes, against the estimate by which the cache is bounded.

python benchmarks/table_cache.py
"""

import gc
import tempfile
import tracemalloc
from collections.abc import Iterator
from contextlib import closing
from itertools import islice
from pathlib import Path

from pacenote.core.match import Dice, Match, Seat
from pacenote.core.protocol import Decision, Entry, Ruling
from pacenote.files.courses import shipped_course
from pacenote.games.bobsleigh.orders import Postal
from pacenote.hosting.host import Host
from pacenote.kit.registry import all_games, find_game
from pacenote.store.database import open_database
from pacenote.store.store import Store

MOST = 1.5
"""Times its estimate that a table may take."""


def new_match(name: str, seats: list[Seat]) -> Match:
    game = find_game(name)
    course = shipped_course(game.default_course)
    return Match(course, game.options({}), seats, Dice.seeded(1), entries_follow=True)


def races() -> Iterator[Match]:
    for game in all_games():
        for field in 2, min(game.seats[-1], 60):
            match = new_match(game.name, [Seat(f"Bot {n}", "random") for n in range(field)])
            list(islice(match.run(), 700))
            yield match
    for field, orders in (400, 3000), (2, 30_000):
        match = new_match("bobsleigh", [])
        for given in Ruling(Postal()), *(Entry(f"Player {n}") for n in range(field)):
            match.play(given)
        sheet = match.rules.choices(match.view(0))[0]
        for number in range(orders):
            match.play(Decision(number % field, sheet))
        yield match


def measure(host: Host, match: Match) -> tuple[int, int]:
    """The bytes taken, and the bytes estimated."""
    table_id = host.create(match, origin="uploaded")
    gc.collect()
    tracemalloc.start()
    with host.table(table_id):
        gc.collect()
        taken, estimated = tracemalloc.get_traced_memory()[0], host.cache.size
    tracemalloc.stop()
    host.delete(table_id)
    return taken, estimated


def main() -> None:
    with (
        tempfile.TemporaryDirectory() as folder,
        closing(Host(Store(open_database(Path(folder, "tables.db"))))) as host,
    ):
        for match in races():
            measure(host, match)  # The first reading fills caches that all tables share.
            taken, estimated = measure(host, match)
            print(
                f"{match.game.title}, {len(match.seats)} seats, {len(match.steps):,} steps: "
                f"{taken / 2**20:.2f} MB, {taken / estimated:.2f} of its estimate (at most {MOST})"
            )


if __name__ == "__main__":
    main()
