"""A progress bar for compiling and solving, whichever command sets them off."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

from pacenote.kit.solving.progress import watching
from pacenote.kit.terminal.output import console, tell

if TYPE_CHECKING:
    from rich.progress import Progress


class _Bar:
    """On a terminal it vanishes when done. Anywhere else, each job is one line."""

    def __init__(self) -> None:
        self._errors = console(stderr=True)
        self._told: set[str] = set()
        self._bar: Progress | None = None

    def show(self, doing: str, done: float) -> None:
        if done >= 1:
            self.close()
        elif not self._errors.is_terminal:
            if doing not in self._told:
                self._told.add(doing)
                tell(f"{doing}...")
        else:
            bar = self._bar or self._open()
            bar.update(bar.task_ids[0], description=doing, completed=done)

    def _open(self) -> "Progress":
        from rich.progress import BarColumn, Progress, TextColumn, TimeElapsedColumn

        columns = TextColumn("{task.description}", markup=False), BarColumn(), TimeElapsedColumn()
        self._bar = Progress(*columns, console=self._errors, transient=True, redirect_stdout=False)
        self._bar.add_task("", total=1)
        self._bar.start()
        return self._bar

    def close(self) -> None:
        if self._bar:
            self._bar.stop()
        self._bar = None


@contextmanager
def showing_progress() -> Iterator[None]:
    bar = _Bar()
    try:
        with watching(bar.show):
            yield
    finally:
        bar.close()
