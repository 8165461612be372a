import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import pacenote

FILES = {
    "figures.py": """
from typing import NamedTuple
import numpy as np
NAMED = 1
DOTTED = 2
HELPERS = 3
ROW = np.arange(5000)
class Pair(NamedTuple):
    first: int; second: int
""",
    "helpers.py": """
from figures import HELPERS
from pacenote.kit.solving.compiled import inner
@inner
def helped():
    return HELPERS + 10
""",
    "main.py": """
import numpy as np
import figures
from figures import NAMED, ROW, Pair
from helpers import helped
from pacenote.kit.solving.compiled import kernel
@kernel
def read(pair):
    return NAMED, figures.DOTTED, helped(), np.abs(ROW[2500]), pair.first
print(*read(Pair(first=7, second=8)), "cached" if read.stats.cache_hits else "compiled")
""",
}


def printed(*arguments, **variables):
    env = {**os.environ, "PYTHONDONTWRITEBYTECODE": "1", **variables}
    return subprocess.check_output([sys.executable, *arguments], text=True, env=env).strip()


@pytest.mark.slow
def test_a_kernel_is_compiled_again_when_anything_that_it_reads_changes(tmp_path):
    for name, text in FILES.items():
        (tmp_path / name).write_text(text)

    def after(name, old, new):
        path = tmp_path / name
        path.write_text(path.read_text().replace(old, new))
        return printed(tmp_path / "main.py")

    assert printed(tmp_path / "main.py") == "1 2 13 2500 7 compiled"
    assert after("figures.py", "NAMED", "UNREAD = 0\nNAMED") == "1 2 13 2500 7 cached"
    assert after("figures.py", "NAMED = 1", "NAMED = 4") == "4 2 13 2500 7 compiled"
    assert after("figures.py", "DOTTED = 2", "DOTTED = 5") == "4 5 13 2500 7 compiled"
    assert after("figures.py", "HELPERS = 3", "HELPERS = 6") == "4 5 16 2500 7 compiled"
    assert after("helpers.py", "+ 10", "+ 20") == "4 5 26 2500 7 compiled"
    assert after("figures.py", "(5000)", "(5000); ROW[2500] = 9") == "4 5 26 9 7 compiled"
    swapped = "first: int; second: int", "second: int; first: int"
    assert after("figures.py", *swapped) == "4 5 26 9 7 compiled"


def test_a_solved_course_is_not_kept_past_a_change_to_the_code(tmp_path):
    for part in ("core", "kit/solving"):
        shutil.copytree(Path(pacenote.__file__).parent / part, tmp_path / "pacenote" / part)
    (tmp_path / "pacenote" / "__init__.py").touch()

    def key():
        code = "from pacenote.kit.solving.cache import key_of; print(key_of('course'))"
        return printed("-c", code, PYTHONPATH=str(tmp_path))

    before = key()
    assert key() == before
    (tmp_path / "pacenote" / "core" / "penalty.py").write_text("SECONDS = 1")
    assert key() != before
