"""Where a race in the terminal is kept."""

import json
import secrets
from contextlib import suppress
from datetime import datetime
from pathlib import Path
from typing import Any

from platformdirs import user_data_path

from pacenote.core.errors import BadInput
from pacenote.core.match import Match
from pacenote.core.record import write_record
from pacenote.files.records import load_record
from pacenote.kit.registry import referee_of
from pacenote.kit.terminal.output import command_line
from pacenote.kit.terminal.targets import holds_something, in_the_way


def races_folder() -> Path:
    return user_data_path("pacenote", appauthor=False) / "races"


def stamp_of(path: Path) -> tuple[int, int, int] | None:
    """Return what changes when the file is saved again, as by a race in another terminal."""
    with suppress(OSError):
        found = path.stat()
        return found.st_ino, found.st_mtime_ns, found.st_size
    return None


def new_save() -> Path:
    """Return a name for a race that was given none."""
    folder = races_folder()
    try:
        folder.mkdir(0o700, parents=True, exist_ok=True)
    except OSError as error:
        problem = f"races cannot be kept here ({error.strerror})"
        raise BadInput(problem, "Name a file for this one with --out", str(folder)) from None
    return folder / f"{datetime.now():%Y-%m-%d-%H%M}-{secrets.token_hex(3)}.json"


def latest_unfinished() -> Path:
    for path in sorted(races_folder().glob("*.json"), key=lambda p: -p.stat().st_mtime_ns):
        if (match := _race_in(path)) and not match.finished:
            return path
    raise BadInput(
        "there is no unfinished race here",
        "Name the record to race on, or a course to start on",
        str(races_folder()),
    )


def race_on_command(match: Match, path: Path, quote: str = "") -> str:
    command = referee.command if (referee := referee_of(match)) else ("play",)
    if not command:
        return f"{quote}{command_line('serve')}{quote} (open the record on its front page)"
    return f"{quote}{command_line(*command, str(path))}{quote}"


def check_replaceable(path: Path, match: Match, to_rerun: bool = False) -> None:
    """A record takes the place only of one whose whole race it holds, or is about to rerun."""
    if not holds_something(path):
        return
    there = _race_in(path)
    if there is None:
        raise in_the_way(path, "this file exists, and is not a race's record")
    (old_opening, old_steps), (opening, steps) = _contents(there), _contents(match)
    if old_opening == opening and (to_rerun or steps[: len(old_steps)] == old_steps):
        return
    if there.finished:
        raise in_the_way(path, "this file holds another race, which is finished")
    cure = f"Race on with {race_on_command(there, path, '`')}, or replace it with --force"
    raise BadInput("this file holds an unfinished race", cure, str(path))


def _contents(match: Match) -> tuple[dict[str, Any], list[str]]:
    record = json.loads(write_record(match, private=True))
    steps = record.pop("steps")
    return {**record, "date": None, "private": None}, steps


def _race_in(path: Path) -> Match | None:
    try:
        return load_record(path)
    except BadInput:
        return None
