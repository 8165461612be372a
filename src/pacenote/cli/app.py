"""The commands, gathered. Each imports what is heavy only when it runs."""

from importlib import import_module
from importlib.util import find_spec
from typing import Annotated

import typer

from pacenote.cli import alerts, course
from pacenote.cli.backup import backup, restore
from pacenote.cli.compare import compare
from pacenote.cli.operator import operator
from pacenote.cli.play import play
from pacenote.cli.replay import replay
from pacenote.cli.review import review
from pacenote.cli.serve import serve
from pacenote.cli.simulate import simulate
from pacenote.cli.solve import solve
from pacenote.cli.tables import tables
from pacenote.cli.verify import verify
from pacenote.games import NAMES

app = typer.Typer(
    help="Tabletop racing games, in the browser and the terminal.",
    no_args_is_help=True,
    add_completion=False,
    # Typer's rich help writes `<bool>` after a flag, as if it took a value.
    rich_markup_mode=None,
    # A rich traceback can print local values, and one of them is a race's secret seed.
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"]},
)
for command in (
    serve,
    play,
    replay,
    review,
    verify,
    solve,
    simulate,
    compare,
    backup,
    restore,
    tables,
    operator,
):
    app.command()(command)
app.add_typer(course.commands, name="course")
app.add_typer(alerts.commands, name="alerts")
for game in NAMES:
    # Found by name rather than through the registration, which would import the whole game.
    if find_spec(room := f"pacenote.games.{game}.ui.commands"):
        app.add_typer(import_module(room).commands, name=game)


def _show_version(asked: bool) -> None:
    if asked:
        from importlib.metadata import version

        typer.echo(f"pacenote {version('pacenote')}")
        raise typer.Exit


@app.callback()
def _before_any_command(
    version: Annotated[
        bool,
        typer.Option("--version", callback=_show_version, is_eager=True, help="Show the version."),
    ] = False,
) -> None:
    pass
