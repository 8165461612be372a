"""This reads and saves the game master's file, and reads the files of orders."""

import gc
import os
import sys
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from pathlib import Path

from filelock import FileLock, Timeout

from pacenote.core.errors import BadInput, at
from pacenote.core.match import Match
from pacenote.core.names import printable
from pacenote.games.bobsleigh.desk.competition import check_postal
from pacenote.games.bobsleigh.desk.letters import Letter, Refused, Source
from pacenote.games.bobsleigh.desk.mail import ORDERS_BYTES, open_post
from pacenote.kit.files import is_file, load_record, read_bytes, save_record

_PATIENCE = 120


@contextmanager
def locked(path: Path) -> Iterator[None]:
    """Saving replaces the file, so the lock is on another beside it. It dies with its process."""
    real = Path(os.path.realpath(path))
    with ExitStack() as stack:
        with at(printable(str(path))):
            if not os.path.isdir(real.parent):  # noqa: PTH112 (see `is_file`)
                raise BadInput("there is no such folder", "Create it, or name another")
            try:
                stack.enter_context(FileLock(real.parent / f".{real.name}.lock", _PATIENCE))
            except Timeout:
                raise BadInput("another command is using it", "Wait for that to end") from None
            except OSError as error:
                problem = f"it cannot be locked ({str(error.strerror).lower()})"
                raise BadInput(problem, "Keep it in a folder that you may write to") from None
        yield


@contextmanager
def _uncollected() -> Iterator[None]:
    """A match keeps every state, so the collector frees nothing and doubles a large replay."""
    gc.disable()
    try:
        yield
    finally:
        gc.enable()


def load(path: Path, changing: bool = False) -> Match:
    match = load_record(path)
    with at(printable(str(path))):
        check_postal(match, changing)
    return match


@contextmanager
def changing(path: Path) -> Iterator[Match]:
    """Yield the competition, which is saved if it changes and nothing goes wrong."""
    if not is_file(path):
        load_record(path)  # This says what is wrong, before a lock is left beside nothing.
    with locked(path), _uncollected():
        match = load(path, changing=True)
        before = len(match.steps), match.papers
        try:
            yield match
        except Refused:
            raise
        except BadInput as fault:
            raise fault.inside(printable(str(path))) from None
        if (len(match.steps), match.papers) != before:
            save_record(match, path)


def fetch(names: Sequence[str]) -> list[list[Letter]]:
    """Read the post. Do so before taking the lock, as standard input may be a person typing."""
    post = []
    for name in names:
        try:
            if name == "-":
                name, data = "standard input", sys.stdin.buffer.read(ORDERS_BYTES + 1)
            else:
                data = read_bytes(Path(name), ORDERS_BYTES)
            post.append(open_post(name, data))
        except BadInput as fault:
            post.append([Letter(Source(printable(name)), faults=[fault.inside(printable(name))])])
    return post
