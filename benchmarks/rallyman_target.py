"""Rallyman's targets and positions, against the plain solve of the same course.

    python benchmarks/rallyman_target.py [--rally]

Every solve starts with no cache but the compiled kernels, and tries both sets of tyres.
"""

import argparse
import os
import sys
import tempfile
import time
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from resource import RUSAGE_SELF, getrusage

from pacenote.files.courses import load_course
from pacenote.games.rallyman.options import Options
from pacenote.games.rallyman.rallyman import Rallyman
from pacenote.games.rallyman.solver.coach import RallyCoach, RallyQuestion

CASES = Path(__file__).parents[1] / "tests" / "cases"
LONG_COL = CASES / "long-col.toml"


def coach_of(course: Path | str) -> RallyCoach:
    """The kernels are loaded first, on another course."""
    warm = RallyCoach(Rallyman(load_course(CASES / "drag-strip.toml").layout, Options(), 1))
    warm.prepare()
    warm.curve(RallyQuestion())
    return RallyCoach(Rallyman(load_course(course).layout, Options(), 1))


def cpu_seconds(work: Callable[[], object]) -> float:
    began = time.process_time()
    work()
    return time.process_time() - began


def against_plain(course: Path | str, target: int | None) -> str:
    """Run in a process of its own, whose peak memory includes Python, NumPy and Numba."""
    with tempfile.TemporaryDirectory() as folder:
        os.environ["PACENOTE_CACHE"] = folder
        coach = coach_of(course)
        plain, began = cpu_seconds(coach.prepare), time.process_time()
        if target is None:
            chance = coach.curve(RallyQuestion()).points[-1].chance
        else:
            chance = coach.ask(target=target).figures[0].value
        cpu = time.process_time() - began
    peak = getrusage(RUSAGE_SELF).ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
    name = f"{Path(course).stem}, {target or 'the whole curve'}"
    return f"{name:<28}{chance:>10.6f}{cpu:>8.2f}{cpu / plain:>9.1f}{peak:>9.0f}"


def positions() -> str:
    coach = coach_of(LONG_COL)
    coach.prepare()
    asked = [f"space={space},gear=1,markers={space // 2}" for space in range(1, 61)]
    cpu = cpu_seconds(lambda: [coach.ask(position=position) for position in asked])
    return f"\nA new position on Long Col, once it is solved: {1000 * cpu / len(asked):.1f} ms"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--rally", action="store_true", help="add a target over three stages")
    jobs = [(LONG_COL, target) for target in (140, 163, 200, 300, 400, None)]
    if parser.parse_args().rally:
        jobs.append(("tour-des-vignes", 487))
    print(f"{'Target':<28}{'chance':>10}{'CPU s':>8}{'× plain':>9}{'peak MB':>9}")
    with ProcessPoolExecutor(1, max_tasks_per_child=1) as pool:
        for job in jobs:
            print(pool.submit(against_plain, *job).result(), flush=True)
        print(pool.submit(positions).result())


if __name__ == "__main__":
    main()
