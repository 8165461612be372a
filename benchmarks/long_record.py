"""How replaying a postal record grows, when 500 players send their orders again and again.

    python benchmarks/long_record.py

Each record is replayed by `pacenote replay --json` in a process of its own. Linear growth gives
the same cost for each further order, and so a ratio of about 1.
"""

import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path
from random import Random

PLAYERS, ORDERS = 500, (0, 100_000, 200_000, 400_000)


def record(orders: int) -> str:
    chance, names = Random(1), [f"Player {number}" for number in range(PLAYERS)]
    sent = (
        f"seat {chance.randint(1, PLAYERS)}: {chance.randint(1, 6)}{chance.choice('ST')}"
        for _ in range(orders)
    )
    course = {"format": 1, "game": "bobsleigh", "name": "Chute"}
    return json.dumps(
        {
            "format": 1,
            "game": "bobsleigh",
            "rules": 1,
            "seats": [{"name": name} for name in names],
            "options": {},
            "dice": {"commitment": "none"},
            "course": course | {"corners": [{"name": "Wall", "kind": "easy"}]},
            "steps": ["referee: postal", *sent],
        }
    )


def replay(path: Path) -> tuple[float, float]:
    """Return the CPU seconds and the peak of memory in MB."""
    command = sys.executable, "-m", "pacenote", "replay", str(path), "--json"
    _, status, used = os.wait4(subprocess.Popen(command, stdout=subprocess.DEVNULL).pid, 0)
    assert status == 0, "the record was refused"
    return used.ru_utime + used.ru_stime, used.ru_maxrss / (
        1e6 if sys.platform == "darwin" else 1e3
    )


def main() -> None:
    print(f"{'orders':>8}{'file, MB':>10}{'CPU, s':>8}{'peak, MB':>10}")
    costs = []
    with tempfile.TemporaryDirectory() as folder:
        for orders in ORDERS:
            size = (path := Path(folder, "race.json")).write_text(record(orders)) / 1e6
            seconds, peak = replay(path)
            costs.append((size, seconds, peak))
            print(f"{orders:>8,}{size:>10.1f}{seconds:>8.1f}{peak:>10.0f}")
    early, late = ([b - a for a, b in zip(*costs[n : n + 2], strict=True)] for n in (1, 2))
    print(f"Memory grows by {late[2] / late[0]:.0f} times what the file does.")
    print(f"A late order takes {late[1] / 2 / early[1]:.2f} of the time of an earlier one.")


if __name__ == "__main__":
    main()
