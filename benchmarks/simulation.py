"""How fast `simulate` is, what a second worker gives, and whether memory grows with the races.

    python benchmarks/simulation.py [--scale 1] [--only steps|speed|memory]

Each figure is of the whole command, from start to exit. It needs two idle cores, and
OpenSpiel, which the `bench` extra installs.
"""

import argparse
import json
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from statistics import median

import psutil
from engine import BASELINE, rate, tic_tac_toe

STEPS_AIM = 2
RACES = {"tour-des-vignes": 3000, "county-fair": 40_000, "larch-hollow": 6000, "dry-gulch": 10}
"""For a course of each game, enough races between two bots for a quarter of a minute or so."""
AIM = 1.8
FLAT = 1.1
ROUNDS = 3
"""A shared machine's speed drifts, so the ratio is a median."""


@contextmanager
def simulating(races: int, workers: int, report: bool) -> Iterator[psutil.Popen]:
    """The running command, which is waited for afterwards."""
    line = [sys.executable, "-m", "pacenote", "simulate", "county-fair", "--bots", "random,random"]
    line += ["--races", str(races), "--workers", str(workers), "--seed", "1"]
    line += ["--report", "report.html", "--raw", "raw.csv"] * report
    with tempfile.TemporaryDirectory() as folder, Path(folder, "log").open("w+") as log:
        command = psutil.Popen(line, cwd=folder, stdout=log, stderr=subprocess.STDOUT)
        yield command
        if command.wait():
            log.seek(0)
            sys.exit(log.read())


def seconds(races: int, workers: int, report: bool) -> float:
    """Memory is not watched, which would slow two workers and leave one alone."""
    started = time.perf_counter()
    with simulating(races, workers, report):
        pass
    return time.perf_counter() - started


def megabytes(races: int) -> float:
    """The peaks of the command and its two workers, summed."""
    peaks: dict[int, int] = {}
    with simulating(races, 2, report=True) as command:
        while command.poll() is None:
            with suppress(psutil.Error):
                for process in (command, *command.children()):
                    peaks[process.pid] = max(peaks.get(process.pid, 0), process.memory_info().rss)
            time.sleep(0.2)
    return sum(peaks.values()) / 2**20


def steps_a_second(course: str, races: int) -> float:
    """By the CPU time of the command with one worker, start-up and all."""
    line = [sys.executable, "-m", "pacenote", "simulate", course, "--bots", "random,random"]
    line += ["--races", str(races), "--workers", "1", "--seed", "1", "--json"]
    before = os.times()
    result = json.loads(subprocess.run(line, capture_output=True, check=True).stdout)
    after = os.times()
    spent = after.children_user + after.children_system
    return int(result["steps"]) / (spent - before.children_user - before.children_system)


def steps(scale: float) -> None:
    """The yardstick plays just before and just after each command."""
    yardstick = tic_tac_toe()
    for course, races in RACES.items():
        ratios = []
        for _ in range(ROUNDS):
            before = rate(yardstick, 40_000)
            ours = steps_a_second(course, max(round(races * scale), 1))
            ratios.append(2 * ours / (before + rate(yardstick, 40_000)))
        print(
            f"{course}: {median(ratios):.2f} times the steps a second of {BASELINE}, "
            f"from {min(ratios):.2f} to {max(ratios):.2f} (aim: {STEPS_AIM} or more)",
            flush=True,
        )


def speed(scale: float) -> None:
    races = max(round(12_000 * scale), 2)
    for report in (False, True):
        ratios = [seconds(races, 1, report) / seconds(races, 2, report) for _ in range(ROUNDS)]
        print(
            f"{races:,} races{', with a report' * report}: two workers give {median(ratios):.2f} "
            f"times one, from {min(ratios):.2f} to {max(ratios):.2f} (aim: {AIM} or more)",
            flush=True,
        )


def memory(scale: float) -> None:
    few, many = (max(round(races * scale), 2) for races in (10_000, 100_000))
    less, more = megabytes(few), megabytes(many)
    print(
        f"With a report and raw results: {less:.0f} MB for {few:,} races, {more:.0f} MB for "
        f"{many:,}. Ratio {more / less:.2f} (aim: under {FLAT})"
    )


def main() -> None:
    parts = {"steps": steps, "speed": speed, "memory": memory}
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--scale", type=float, default=1, help="of every number of races")
    parser.add_argument("--only", choices=parts)
    given = parser.parse_args()
    seconds(8, 1, report=True)  # So that nothing timed has to compile or solve.
    for name in [given.only] if given.only else parts:
        parts[name](given.scale)


if __name__ == "__main__":
    main()
