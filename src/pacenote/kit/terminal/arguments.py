"""Arguments and options that several commands share."""

from typing import Annotated

from typer import Argument, Option

CourseName = Annotated[
    str,
    Argument(
        metavar="COURSE",
        help="A course's file, a shipped course's name, or a game's name for its default course.",
    ),
]
Settings = Annotated[
    list[str] | None,
    Option("--set", metavar="KEY=VALUE", help="Set an option of the rules. Repeat it for more."),
]
Seed = Annotated[
    int | None, Option(metavar="N", help="Fix the dice: the same seed gives the same result.")
]
AsJson = Annotated[bool, Option("--json", help="Print the result as one JSON object.")]
Force = Annotated[bool, Option("--force", help="Replace the output file, whatever it holds.")]
Database = Annotated[
    str | None,
    Option(
        "--db",
        metavar="PATH_OR_URL",
        envvar="PACENOTE_DB",
        help="Where tables are kept: a file, or postgresql://... By default, your data folder.",
    ),
]
