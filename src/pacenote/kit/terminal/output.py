"""Printing. Names come from files and people, so nothing here reads text as markup."""

import json
import shlex
import subprocess
import sys
from collections.abc import Iterable, Sequence

import typer
from rich.console import Console
from rich.table import Table
from rich.text import Text

from pacenote.core.names import printable


def console(stderr: bool = False) -> Console:
    return Console(stderr=stderr, markup=False, emoji=False, highlight=False)


def say(text: str, style: str = "", on: Console | None = None, prose: bool = False) -> None:
    """Print one line, which the terminal wraps, so that a path in it can be copied whole.

    On a terminal, `prose` is broken between words instead.
    """
    line, on = printable(text).replace("\n", " "), on or console()
    on.print(Text(line, style), soft_wrap=not (prose and on.is_terminal))


def tell(text: str) -> None:
    """Print a line on standard error, apart from the command's result."""
    say(text, on=console(stderr=True))


def print_json(data: dict[str, object]) -> None:
    typer.echo(json.dumps(data, indent=2))


def table(headings: Sequence[str], rows: Iterable[Sequence[str]], figures: Sequence[str]) -> Table:
    """Return a plain table. The columns named in `figures` line up on the right."""
    grid = Table(box=None, pad_edge=False)
    for heading in headings:
        grid.add_column(heading, justify="right" if heading in figures else "left", overflow="fold")
    for row in rows:
        grid.add_row(*map(Text, row))
    return grid


def command_line(*words: str) -> str:
    """Return a command to suggest, quoted for this system's shell."""
    join = subprocess.list2cmdline if sys.platform == "win32" else shlex.join
    return join(["pacenote", *words])
