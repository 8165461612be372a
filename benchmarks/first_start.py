"""From a fresh clone and empty caches to the first page: `run.py serve`, against plain pip."""

import os
import re
import resource
import shlex
import shutil
import subprocess
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.request import ProxyHandler, build_opener

ROOT = Path(__file__).parents[1]
TARGET = 1 / 3
PYTHON = shlex.quote(os.path.realpath(sys.executable))
BY_RUN_PY = f"exec {PYTHON} run.py serve --port 0"
BY_PIP = (
    f"{PYTHON} -m venv .venv && .venv/bin/pip install -q -c constraints.txt -e ."
    " && exec .venv/bin/python -m pacenote serve --port 0"
)


def children_cpu() -> float:
    used = resource.getrusage(resource.RUSAGE_CHILDREN)
    return used.ru_utime + used.ru_stime


def first_page(command: str, source: Path = ROOT) -> tuple[float, float]:
    """Return the seconds of wall time and of CPU time, on a machine that has no uv."""
    with TemporaryDirectory() as folder:
        clone = Path(folder, "clone")
        shutil.copytree(source, clone, ignore=shutil.ignore_patterns(".*", "__pycache__"))
        path = [each for each in os.get_exec_path() if not shutil.which("uv", path=each)]
        environment = os.environ | {"PATH": os.pathsep.join(path), "PYTHONPATH": ""}
        for name in ("PIP_CACHE_DIR", "UV_CACHE_DIR", "XDG_CACHE_HOME", "PACENOTE_DB"):
            environment[name] = str(Path(folder, name))
        began, cpu = time.perf_counter(), children_cpu()
        with subprocess.Popen(
            command, shell=True, cwd=clone, env=environment, stdout=subprocess.PIPE, text=True
        ) as server:
            try:
                found = (re.search(r"http://127\.0\.0\.1:\d+", line) for line in server.stdout)
                if (address := next(filter(None, found), None)) is None:
                    sys.exit("The server did not start.")
                build_opener(ProxyHandler({})).open(address[0]).read()
                wall = time.perf_counter() - began
            finally:
                server.terminate()
        return wall, children_cpu() - cpu


def main() -> int:
    (pip_wall, pip_cpu), (wall, cpu) = first_page(BY_PIP), first_page(BY_RUN_PY)
    print(f"pip:    {pip_wall:.1f} s, {pip_cpu:.1f} s of CPU")
    print(f"run.py: {wall:.1f} s, {cpu:.1f} s of CPU")
    print(f"ratio:  {wall / pip_wall:.2f} (at most {TARGET:.2f}), {cpu / pip_cpu:.2f} by CPU")
    return wall / pip_wall > TARGET


if __name__ == "__main__":
    sys.exit(main())
