"""Files that commands write, checked before the work so that a slip destroys nothing."""

import hashlib
import os
from contextlib import suppress
from pathlib import Path

from platformdirs import user_data_path

from pacenote.core.errors import BadInput
from pacenote.files.disk import is_file, save_text

_REMEMBERED = 5000


def holds_something(path: Path) -> bool:
    return is_file(path) and path.stat().st_size > 0


def in_the_way(path: Path, problem: str = "this file already exists") -> BadInput:
    return BadInput(problem, "Name another file, or replace this one with --force", str(path))


def save_new(path: Path, text: str, force: bool) -> None:
    """A file that is meant to be edited never replaces one that may have been."""
    digest = hashlib.sha256(text.encode()).hexdigest()
    if holds_something(path) and not force and _digest(path) != digest:
        raise in_the_way(path)
    save_text(path, text)


def check_output(path: Path, kind: str, force: bool) -> None:
    """What can be made again may replace an earlier one of its kind that nobody has changed."""
    if holds_something(path) and not force and not is_file(_receipt(kind, _digest(path))):
        raise in_the_way(path, f"this file exists, and is not a {kind} just as Pacenote saved it")
    if not os.path.isdir(path.parent):  # noqa: PTH112 (see `is_file`)
        raise BadInput("there is no such folder", "Create it, or name another", str(path.parent))


def note_output(path: Path, kind: str) -> None:
    """Let `check_output` know the file again. If this fails, replacing it needs --force."""
    if digest := _digest(path):
        receipt = _receipt(kind, digest)
        with suppress(OSError):
            receipt.parent.mkdir(0o700, parents=True, exist_ok=True)
            receipt.touch()
            kept = sorted(receipt.parent.iterdir(), key=lambda each: each.stat().st_mtime_ns)
            for old in kept[:-_REMEMBERED]:
                old.unlink()


def _receipt(kind: str, digest: str | None) -> Path:
    """No mark inside a file would do: a sheet has no room for one, and an edited file keeps it."""
    return user_data_path("pacenote", appauthor=False) / "outputs" / f"{kind} {digest}"


def _digest(path: Path) -> str | None:
    with suppress(OSError), path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()
    return None
