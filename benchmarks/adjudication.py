"""How a postal run's adjudication grows from 50 to 500 players, with three bobs each.

    python benchmarks/adjudication.py [--repeats N]

Each figure is the least CPU time of one `bobsleigh run`: loading the file, reading the orders,
racing and saving. Linear growth gives a ratio of about 10.
"""

import argparse
import gc
import io
import tempfile
import time
from contextlib import redirect_stdout, suppress
from pathlib import Path
from random import Random

from pacenote.cli import main as pacenote
from pacenote.files.courses import load_course
from pacenote.files.records import load_record
from pacenote.games.bobsleigh.desk.competition import setup_of

FIELDS = (50, 500)
RUNS = 4


def command(*words: object) -> float:
    gc.collect()
    started = time.process_time()
    with suppress(SystemExit), redirect_stdout(io.StringIO()):
        pacenote(["bobsleigh", *map(str, words)])
    return time.process_time() - started


def letters(players: int, corners: int, chance: Random) -> str:
    def orders() -> str:
        lines = (chance.choice(("safe", "tight")) for _ in range(corners))
        return " | ".join(f"{chance.randint(2, 5)} {line}" for line in lines)

    return "".join(
        "Hello,\n\n"
        + "".join(f"Player {number}/{bob}: {orders()}\n" for bob in (1, 2, 3))
        + "\nBest wishes\n\n"
        for number in range(players)
    )


def competition(players: int, folder: Path) -> list[float]:
    """The seconds for each run. A crash costs time, so that the field stays whole."""
    file, post, chance = folder / "gm.json", folder / "orders.txt", Random(1)
    command("new", file, "--force", "--seed", 1, "--set", "crash=penalty")
    corners = len(setup_of(load_record(file)).track.corners)
    seconds = []
    for _ in range(RUNS):
        post.write_text(letters(players, corners, chance))
        seconds.append(command("run", file, post, "--json"))
    assert load_record(file).finished, "a run was refused"
    return seconds


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--repeats", type=int, default=3, help="competitions of each size")
    repeats = max(parser.parse_args().repeats, 1)
    print(f"{load_course('bobsleigh').name}, CPU seconds")
    with tempfile.TemporaryDirectory() as folder:
        competition(1, Path(folder))  # The first command pays for the imports.
        timed = [[competition(size, Path(folder)) for size in FIELDS] for _ in range(repeats)]
    print(f"{'run':<5}{FIELDS[0]:>4} players{FIELDS[1]:>6} players{'ratio':>8}")
    for run in range(RUNS):
        small, large = (min(each[field][run] for each in timed) for field in (0, 1))
        print(f"{run + 1:<5}{small:>12.3f}{large:>14.3f}{large / small:>8.1f}")


if __name__ == "__main__":
    main()
