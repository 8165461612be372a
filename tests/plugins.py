"""Games from other packages, installed for as long as a test wants them."""

import os
import tempfile
from contextlib import contextmanager
from functools import cache
from pathlib import Path

import pytest

from pacenote.files import plugins

ROOT = Path(__file__).parent.parent
REGATTA = ROOT / "examples" / "regatta"
SMALL_GAMES = {"regatta": "regatta:GAME", "pig": "tests.pig:GAME"}
EACH_SMALL_GAME = ["pig", pytest.param("regatta", marks=pytest.mark.slow)]
"""Pig is solved at once, and Regatta is coached by rollouts."""


@contextmanager
def installed(**entries):
    """Each is a real entry point, which this process finds, and so do those that it starts."""
    with tempfile.TemporaryDirectory() as folder, pytest.MonkeyPatch.context() as patch:
        about = Path(folder, "outside-1.0.dist-info")
        about.mkdir()
        (about / "METADATA").write_text("Metadata-Version: 2.1\nName: outside\nVersion: 1.0\n")
        lines = (f"{name} = {value}\n" for name, value in entries.items())
        (about / "entry_points.txt").write_text(f"[{plugins.GROUP}]\n{''.join(lines)}")
        for path in (ROOT, REGATTA, folder):
            patch.syspath_prepend(path)
            patch.setenv("PYTHONPATH", str(path), prepend=os.pathsep)
        for remembered in ("_entries", "_load"):
            patch.setattr(plugins, remembered, cache(getattr(plugins, remembered).__wrapped__))
        patch.setattr(plugins, "_left_out", {})
        yield
