"""Solved courses, kept in memory and on disk in bounded space."""

import hashlib
import os
import tempfile
import zipfile
from collections import OrderedDict
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from functools import cache
from pathlib import Path
from threading import Lock
from typing import Any
from weakref import WeakValueDictionary

import msgspec
import numpy as np
from filelock import FileLock
from numpy.typing import NDArray
from platformdirs import user_cache_path

Tables = Mapping[str, NDArray[Any]]

DISK_BYTES = 1024 * 2**20
MEMORY_BYTES = 768 * 2**20


def key_of(*parts: object) -> str:
    """Give all that a solution depends on but the code: the game, the course and the options."""
    whole = msgspec.json.encode((_code(), parts), order="deterministic")
    return hashlib.sha256(whole).hexdigest()[:32]


@cache
def _code() -> str:
    """Digest the package's source, so that no upgrade is left with an older solver's answers."""
    digest = hashlib.sha256()
    for path in sorted(Path(__file__).parents[2].rglob("*.py")):
        digest.update(path.read_bytes())
    return digest.hexdigest()


def folder() -> Path:
    return Path(os.environ.get("PACENOTE_CACHE") or user_cache_path("pacenote", False)) / "solved"


class SolutionCache:
    """The least recently used goes first. A disk that cannot be written only costs time."""

    def __init__(self, disk_bytes: int = DISK_BYTES, memory_bytes: int = MEMORY_BYTES) -> None:
        self._disk_bytes, self._memory_bytes = disk_bytes, memory_bytes
        self._kept: OrderedDict[str, Tables] = OrderedDict()
        self._solving: WeakValueDictionary[str, Lock] = WeakValueDictionary()
        self._lock = Lock()

    def peek(self, key: str) -> Tables | None:
        """Return what is in memory, without waiting."""
        with self._lock:
            if key in self._kept:
                self._kept.move_to_end(key)
            return self._kept.get(key)

    def get(self, key: str, solve: Callable[[], Tables]) -> Tables:
        """Of all the threads and processes that want a key at once, one solves it."""
        if (tables := self.peek(key)) is not None:
            return tables
        with self._lock:
            solving = self._solving.setdefault(key, Lock())
        with solving:
            if (tables := self.peek(key)) is None:
                tables = self._fetch(folder() / f"{key}.npz", solve)
                self._keep(key, tables)
            return tables

    def _fetch(self, path: Path, solve: Callable[[], Tables]) -> Tables:
        with _alone(path):
            if (tables := _read(path)) is None:
                tables = solve()
                if _size(tables) < self._disk_bytes:
                    with suppress(OSError):
                        _write(path, tables)
                        self._trim(path.parent)
            return tables

    def _keep(self, key: str, tables: Tables) -> None:
        with self._lock:
            self._kept[key] = tables
            while len(self._kept) > 1 and sum(map(_size, self._kept.values())) > self._memory_bytes:
                self._kept.popitem(last=False)

    def _trim(self, directory: Path) -> None:
        """Temporary files that a crash left behind count too, and so go in their turn."""
        files = [(path.stat(), path) for path in directory.iterdir() if path.suffix != ".lock"]
        room = self._disk_bytes
        for stat, path in sorted(files, key=lambda file: -file[0].st_mtime_ns):
            if (room := room - stat.st_size) < 0:
                path.unlink(missing_ok=True)
                path.with_suffix(".lock").unlink(missing_ok=True)


def _size(tables: Tables) -> int:
    return sum(table.nbytes for table in tables.values())


@contextmanager
def _alone(path: Path) -> Iterator[None]:
    lock = FileLock(path.with_suffix(".lock"))
    with suppress(OSError):
        lock.acquire()
    try:
        yield
    finally:
        lock.release()


def _read(path: Path) -> Tables | None:
    """Return None if the file is missing or damaged, which each table's checksum shows."""
    try:
        with zipfile.ZipFile(path) as file:
            names = file.comment.decode().split()
            tables = {name: np.lib.format.read_array(file.open(name)) for name in names}
            if names != file.namelist() or not names:
                return None
    except Exception:  # Damage can come up as nearly any error.
        return None
    with suppress(OSError):
        path.touch()
    return tables


def _write(path: Path, tables: Tables) -> None:
    handle, temporary = tempfile.mkstemp(".tmp", dir=path.parent)
    try:
        with os.fdopen(handle, "wb") as raw, zipfile.ZipFile(raw, "w") as file:
            file.comment = " ".join(tables).encode()
            for name, table in tables.items():
                with file.open(name, "w", force_zip64=True) as member:
                    np.lib.format.write_array(member, table, allow_pickle=False)
        Path(temporary).replace(path)
    finally:
        Path(temporary).unlink(missing_ok=True)


SOLUTIONS = SolutionCache()
