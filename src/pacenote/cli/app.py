"""The commands, gathered. Each imports what is heavy only when it runs."""

from typing import Annotated, Any

import typer
from typer.core import TyperGroup

from pacenote.cli import alerts, course
from pacenote.cli.backup import backup, restore
from pacenote.cli.benchmark import benchmark
from pacenote.cli.compare import compare
from pacenote.cli.drivers import drivers
from pacenote.cli.operator import operator
from pacenote.cli.play import play
from pacenote.cli.replay import replay
from pacenote.cli.review import review
from pacenote.cli.serve import serve
from pacenote.cli.simulate import simulate
from pacenote.cli.solve import OPEN_FLAGS, solve
from pacenote.cli.tables import tables
from pacenote.cli.translate import translate
from pacenote.cli.verify import verify
from pacenote.files.plugins import game_names
from pacenote.kit.registry import find_game, from_each_game


class _WithGames(TyperGroup):
    """A game's own commands follow its name. It is loaded only if they are run or listed."""

    def list_commands(self, ctx: Any) -> list[str]:
        groups = from_each_game(lambda game: game.commands and game.commands())
        return [*super().list_commands(ctx), *(game.name for game, own in groups.items() if own)]

    def get_command(self, ctx: Any, cmd_name: str) -> Any:
        found = super().get_command(ctx, cmd_name)
        if not found and cmd_name in game_names() and (own := find_game(cmd_name).commands):
            found = typer.main.get_group(own())
            found.name = cmd_name
        return found


app = typer.Typer(
    cls=_WithGames,
    help="Tabletop racing games, in the browser and the terminal.",
    no_args_is_help=True,
    add_completion=False,
    # Typer's rich help writes `<bool>` after a flag, as if it took a value.
    rich_markup_mode=None,
    # A rich traceback can print local values, and one of them is a race's secret seed.
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"]},
)
_RACING = serve, play, replay, review, verify, solve, simulate, compare, benchmark
_OPERATING = backup, restore, tables, drivers, operator, translate
for command in (*_RACING, *_OPERATING):
    app.command(context_settings=OPEN_FLAGS if command is solve else None)(command)
app.add_typer(course.commands, name="course")
app.add_typer(alerts.commands, name="alerts")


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
