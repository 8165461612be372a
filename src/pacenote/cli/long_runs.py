"""What the commands that run many races share: arguments, progress, and stopping early."""

import signal
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from math import floor, log10
from typing import Annotated, Any, TypeVar

import typer
from typer import Option

from pacenote.cli.waiting import showing_progress
from pacenote.core.coaching import Unit
from pacenote.kit.terminal.output import console, tell
from pacenote.library.simulation import Interrupted

T = TypeVar("T")

Bots = Annotated[
    str,
    Option(
        metavar="A,B", help="A bot for each seat, such as club,novice, or your own: mybot.py:Bold."
    ),
]
Workers = Annotated[
    int | None, Option(metavar="N", help="Processes to use. By default, one for each core.")
]
Scheduler = Annotated[
    str | None, Option(metavar="ADDRESS", help="Run on the Dask cluster with this scheduler.")
]


def with_error(amount: float, error: float | None, unit: Unit) -> str:
    """Write a mean to as many places as show two digits of its standard error."""
    scale, sign = (1, " s") if unit == "seconds" else (100, "%")
    places = min(max(1 - floor(log10(error * scale)), 0), 4) if error else 2
    shown = (round(each * scale, places) + 0.0 for each in (amount, error) if each is not None)
    return " ± ".join(f"{each:,.{places}f}" for each in shown).replace("-", "−") + sign


@contextmanager
def running(races: int, work: Callable[..., T]) -> Iterator[T]:
    """Yield the result of `work`, whole or not. Once it is shown, the exit code says which."""
    code = 1
    try:
        with showing_progress(), _progress_bar(races) as progress, _ending_gently():
            result: Any = work(progress=progress)
    except Interrupted as interrupted:
        result, code = interrupted.result, 130
    yield result
    if result.stopped:
        tell(f"Stopped after {result.races:,} of {races:,} races, as {result.stopped}.")
        raise typer.Exit(code)


@contextmanager
def _ending_gently() -> Iterator[None]:
    """A batch queue ends a job with SIGTERM, which should lose no more than Ctrl-C does."""
    if threading.current_thread() is not threading.main_thread():
        yield
        return
    before = signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        yield
    finally:
        signal.signal(signal.SIGTERM, before)


@contextmanager
def _progress_bar(races: int) -> Iterator[Callable[[int], None]]:
    from rich.progress import MofNCompleteColumn, Progress

    errors = console(stderr=True)
    columns = (*Progress.get_default_columns(), MofNCompleteColumn())
    bar = Progress(*columns, console=errors, transient=errors.is_terminal, redirect_stdout=False)
    task = bar.add_task("Racing", total=races)

    def advance(done: int) -> None:
        bar.start()  # Not before the first race, so that a refusal is the only thing printed.
        bar.update(task, completed=done)

    try:
        yield advance
    finally:
        if bar.live.is_started:
            bar.stop()
