"""`pacenote replay`."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from pacenote.cli.results import heading, print_standings, race_json
from pacenote.cli.saves import race_on_command
from pacenote.files.records import load_record
from pacenote.kit.terminal.arguments import AsJson
from pacenote.kit.terminal.output import console, print_json, say


def replay(
    record: Annotated[str, Argument(metavar="RECORD", help="A race's record.")],
    steps: Annotated[bool, Option("--steps", help="Show each step, with its number.")] = False,
    as_json: AsJson = False,
) -> None:
    """Check every step of a recorded race, and print it."""
    match = load_record(Path(record))
    if as_json:
        print_json(race_json(match))
        return
    out = console()
    say(heading(match), "bold", out)
    for number, step in enumerate(match.open_steps(), 1):
        if steps:
            say(f"{number}. {match.text(step)}", "dim", out)
        for line in match.narrate(step):
            say(line, on=out)
    if match.finished:
        print_standings(match, out)
    else:
        command = race_on_command(match, Path(record))
        say(f"The race is not finished. Race on with: {command}", on=out)
