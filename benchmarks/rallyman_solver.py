"""The Rallyman solver: against a search of the rules engine, and on longer and longer stages.

    python benchmarks/rallyman_solver.py [--patience TIMES]

Every solve starts with no cache but the compiled kernels. All rules are on.
"""

import argparse
import os
import sys
import tempfile
import time
from collections import deque
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from resource import RUSAGE_SELF, getrusage

from msgspec.structs import replace

from pacenote.core.chance import Roll
from pacenote.core.protocol import Decision
from pacenote.files.courses import load_course
from pacenote.games.rallyman.course import Rally
from pacenote.games.rallyman.options import Options
from pacenote.games.rallyman.rallyman import Rallyman
from pacenote.games.rallyman.rules.choices import legal_moves
from pacenote.games.rallyman.solver.plan import Plan, compile_kernels
from pacenote.games.rallyman.solver.stage import solve_stage
from pacenote.games.rallyman.solver.tape import Table, condition
from pacenote.kit.registry import find_game

sys.path.insert(0, str(Path(__file__).parents[1]))
from tests.games.rallyman import table
from tests.games.rallyman.expectimax import Expectimax


class Plain(Expectimax):
    """It weighs every move, where the tests' search passes over hopeless ones."""

    deadline = float("inf")

    def _search(self, state):
        if time.process_time() > self.deadline:
            raise TimeoutError
        if isinstance(self.rules.pending(state), Roll):
            return super()._search(state)
        moves = legal_moves(self.rules.setup, state)
        return min(self._after(state, Decision(0, move)) for move in moves)


def timed(work: Callable[[], object], repeats: int = 1) -> tuple[float, float]:
    """The least CPU and wall seconds."""
    runs = []
    for _ in range(repeats):
        cpu, wall = time.process_time(), time.perf_counter()
        work()
        runs.append((time.process_time() - cpu, time.perf_counter() - wall))
    return min(cpu for cpu, _ in runs), min(wall for _, wall in runs)


def solved(rally: Rally) -> Table:
    return solve_stage(Plan(rally, Options()).leg(0, "asphalt", None).problem, lambda done: None)


def par(solution: Table) -> float:
    return solution.read(0, condition(True, 0, 0, True), 0)


def against_the_engine(patience: float) -> None:
    rally = table.read_rally(table.CASES / "farm-lane.toml")
    rules = Rallyman(rally, Options(), 1)
    start = table.Table(rules).fit().state
    solver, _ = timed(lambda: solved(rally), 5)
    print(f"\nFarm Lane, {par(solved(rally)):.4f} s: solved in {solver:.3f} s of CPU")
    pruned, _ = timed(lambda: Expectimax(rules).seconds(start))
    print(f"  memoised expectimax, passing over hopeless moves: {pruned / solver:,.0f} times that")
    plain, began = Plain(rules), time.process_time()
    plain.deadline = began + patience * solver
    try:
        end = f"it found {plain.seconds(start):.4f} s"
    except TimeoutError:
        end = "it was stopped unfinished"
    ratio = (time.process_time() - began) / solver
    print(f"  plain memoised expectimax: {ratio:,.0f} times that, when {end}", flush=True)


def long_col(times: int) -> str:
    """Run in a process of its own, whose peak memory includes Python, NumPy and Numba."""
    rally = table.read_rally(table.CASES / "long-col.toml")
    (stage,) = rally.stages
    longer = replace(rally, stages=(replace(stage, road=stage.road * times),))
    compile_kernels()
    solutions: deque[Table] = deque(maxlen=1)
    cpu, wall = timed(lambda: solutions.append(solved(longer)), 3 if times == 1 else 1)
    size = sum(array.nbytes for array in solutions[0]) / 2**20
    peak = getrusage(RUSAGE_SELF).ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
    return f"× {times:<8}{par(solutions[0]):>10.4f}{cpu:>8.2f}{wall:>8.2f}{size:>10.1f}{peak:>9.0f}"


def by_length() -> None:
    print(f"{'Long Col':<10}{'par':>10}{'CPU s':>8}{'wall s':>8}{'table MB':>10}{'peak MB':>9}")
    with ProcessPoolExecutor(1, max_tasks_per_child=1) as pool:
        for row in pool.map(long_col, (1, 2, 5, 10)):
            print(row, flush=True)


def shipped() -> None:
    print(f"\n{'Both tyres, every stage':<24}{'CPU s':>8}{'wall s':>8}{'cache MB':>10}")
    for name in find_game("rallyman").courses:
        with tempfile.TemporaryDirectory() as folder:
            os.environ["PACENOTE_CACHE"] = folder
            cpu, wall = timed(Plan(load_course(name).layout, Options()).prepare)
            size = sum(path.stat().st_size for path in Path(folder).rglob("*.npz")) / 2**20
        print(f"{name:<24}{cpu:>8.2f}{wall:>8.2f}{size:>10.1f}", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument(
        "--patience",
        type=float,
        default=400,
        metavar="TIMES",
        help="stop the plain search once it has taken so many times as long as the solver",
    )
    patience = parser.parse_args().patience
    compile_kernels()
    by_length()  # First, as a new process may inherit this one's peak memory.
    shipped()
    against_the_engine(patience)


if __name__ == "__main__":
    main()
