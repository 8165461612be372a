"""What a second worker gives, and whether memory grows with the races.

    python benchmarks/simulation.py [--scale 1] [--only speed|memory]

Each figure is of the whole command, from start to exit. It needs two idle cores.
"""

import argparse
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path

import psutil

AIM = 1.8
FLAT = 1.1


def simulate(bots: str, races: int, workers: int, report: bool) -> tuple[float, float]:
    """Seconds by the clock, and the peak megabytes of the command and its workers, summed."""
    with tempfile.TemporaryDirectory() as folder:
        line = [sys.executable, "-m", "pacenote", "simulate", "county-fair", "--bots", bots]
        line += ["--races", str(races), "--workers", str(workers), "--seed", "1"]
        line += ["--report", "report.html", "--raw", "raw.csv"] * report
        peaks: dict[int, int] = {}
        with Path(folder, "log").open("w+") as log:
            started = time.perf_counter()
            command = psutil.Popen(line, cwd=folder, stdout=log, stderr=subprocess.STDOUT)
            while command.poll() is None:
                with suppress(psutil.Error):
                    for process in (command, *command.children()):
                        size = process.memory_info().rss
                        peaks[process.pid] = max(peaks.get(process.pid, 0), size)
                with suppress(psutil.TimeoutExpired):
                    command.wait(0.2)
            seconds = time.perf_counter() - started
            if command.returncode:
                log.seek(0)
                sys.exit(log.read())
    return seconds, sum(peaks.values()) / 2**20


def speed(scale: float) -> None:
    for report, races in ((False, 12_000), (True, 12_000)):
        races = max(round(races * scale), 2)
        one, two = (simulate("random,random", races, workers, report)[0] for workers in (1, 2))
        print(
            f"{races:,} races{', with a report' * report}: {one:.1f} s on one worker, {two:.1f} s "
            f"on two. Ratio {one / two:.2f} (aim: {AIM} or more)",
            flush=True,
        )


def memory(scale: float) -> None:
    few, many = (max(round(races * scale), 2) for races in (10_000, 100_000))
    less, more = (simulate("random,random", races, 2, report=True)[1] for races in (few, many))
    print(
        f"With a report and raw results: {less:.0f} MB for {few:,} races, {more:.0f} MB for "
        f"{many:,}. Ratio {more / less:.2f} (aim: under {FLAT})"
    )


def main() -> None:
    parts = {"speed": speed, "memory": memory}
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--scale", type=float, default=1, help="of every number of races")
    parser.add_argument("--only", choices=parts)
    given = parser.parse_args()
    simulate("random,random", 8, 1, report=True)  # So that nothing timed has to compile or solve.
    for name in [given.only] if given.only else parts:
        parts[name](given.scale)


if __name__ == "__main__":
    main()
