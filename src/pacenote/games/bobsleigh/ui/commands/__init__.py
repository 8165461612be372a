"""`pacenote bobsleigh`. The game and the readers are imported only when a command runs."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option, Typer

from pacenote.kit.terminal.arguments import AsJson, Force, Seed, Settings

commands = Typer(help="Run a Bobsleigh competition by post.", no_args_is_help=True)

_ORDERS = "Text, saved emails, an mbox, CSV or xlsx. - is standard input."
File = Annotated[Path, Argument(metavar="FILE", help="The game master's private file.")]
Orders = Annotated[list[str] | None, Argument(metavar="[ORDERS]...", help=_ORDERS)]
Deadline = Annotated[
    str | None, Option(metavar="DATE", help="The next deadline, as the report should print it.")
]
Enter = Annotated[
    list[str] | None,
    Option(metavar="NAME", help="Enter a player before the first run. Repeat it for more."),
]
OnlyRun = Annotated[
    int | None, Option("--run", metavar="N", help="Refuse unless this is the coming run.")
]


@commands.command()
def new(
    file: File,
    course: Annotated[
        str, Option("--course", metavar="COURSE", help="A course's file, or a shipped one's name.")
    ] = "bobsleigh",
    players: Annotated[
        list[str] | None,
        Option(metavar="Ann,Bo", help="Without this, the first run's orders make the entry list."),
    ] = None,
    settings: Settings = None,
    seed: Seed = None,
    deadline: Deadline = None,
    force: Force = False,
    as_json: AsJson = False,
) -> None:
    """Open a postal competition."""
    from pacenote.games.bobsleigh.ui.commands import jobs

    jobs.new(file, course, players or [], settings or [], seed, deadline, force, as_json)


@commands.command()
def orders(
    file: File,
    orders: Orders = None,
    enter: Enter = None,
    run: OnlyRun = None,
    deadline: Deadline = None,
    as_json: AsJson = False,
) -> None:
    """Check and store orders. Print their receipts, and who is missing."""
    from pacenote.games.bobsleigh.ui.commands import jobs

    jobs.orders(file, orders or [], enter or [], run, deadline, as_json)


@commands.command()
def run(
    file: File,
    orders: Orders = None,
    lines: Annotated[
        str | None, Option(metavar="3,4,2,1+6,...", help="Your own rolls, in course order.")
    ] = None,
    nmr: Annotated[
        list[str] | None,
        Option(metavar="NAME", help="Go on without this player's orders. Repeat it for more."),
    ] = None,
    enter: Enter = None,
    force: Annotated[
        bool,
        Option(
            "--force", help="Race with no orders at all, or past a note or a letter that waits."
        ),
    ] = False,
    run: OnlyRun = None,
    deadline: Deadline = None,
    as_json: AsJson = False,
) -> None:
    """Adjudicate the next run."""
    from pacenote.games.bobsleigh.ui.commands import jobs

    jobs.run(file, orders or [], lines, nmr or [], enter or [], force, run, deadline, as_json)


@commands.command()
def amend(
    file: File,
    run: Annotated[int, Option("--run", metavar="N", help="The run to correct.")],
    orders: Orders = None,
    lines: Annotated[
        str | None,
        Option(metavar="3,4,2,1+6,...", help="Your own rolls, as they should have been."),
    ] = None,
    deadline: Deadline = None,
    as_json: AsJson = False,
) -> None:
    """Correct a past run's orders, or the best lines that you typed in."""
    from pacenote.games.bobsleigh.ui.commands import jobs

    jobs.amend(file, orders or [], run, lines, deadline, as_json)


@commands.command()
def resign(
    file: File,
    name: Annotated[str, Argument(metavar="NAME", help="The player.")],
    deadline: Deadline = None,
    as_json: AsJson = False,
) -> None:
    """Take a player who drops out off the ice, for good."""
    from pacenote.games.bobsleigh.ui.commands import jobs

    jobs.resign(file, name, deadline, as_json)


@commands.command()
def player(
    file: File,
    name: Annotated[str, Argument(metavar="NAME", help="The player.")],
    rename: Annotated[str | None, Option(metavar="NAME", help="The player's new name.")] = None,
    address: Annotated[
        list[str] | None,
        Option(metavar="EMAIL", help="Where the player writes from. Repeat it for more."),
    ] = None,
    deadline: Deadline = None,
    as_json: AsJson = False,
) -> None:
    """Rename a player, or confirm the addresses whose letters are theirs."""
    from pacenote.games.bobsleigh.ui.commands import jobs

    jobs.player(file, name, rename, address or [], deadline, as_json)


@commands.command()
def report(
    file: File,
    form: Annotated[
        str | None,
        Option("--format", metavar="text|md|html|csv", help="By default --out's, or else text."),
    ] = None,
    run: Annotated[int | None, Option("--run", metavar="N", help="An earlier run's.")] = None,
    out: Annotated[Path | None, Option(metavar="FILE", help="Save it here.")] = None,
    deadline: Deadline = None,
    force: Force = False,
    as_json: AsJson = False,
) -> None:
    """Write the zine report of the latest run."""
    from pacenote.games.bobsleigh.ui.commands import jobs

    jobs.report(file, form, run, out, deadline, force, as_json)
