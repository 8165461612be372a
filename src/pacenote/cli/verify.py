"""`pacenote verify`."""

from dataclasses import asdict
from typing import Annotated

from typer import Argument, Exit, Option

import pacenote
from pacenote.kit.terminal.arguments import AsJson
from pacenote.kit.terminal.output import print_json, say

_FAULTS_SHOWN = 10


def verify(
    record: Annotated[str, Argument(metavar="RECORD", help="A finished race's record.")],
    commitment: Annotated[
        str | None, Option(metavar="HASH", help="The commitment that you noted at the start.")
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Check a race's dice. Exits with 1 if any differ, and 3 if some could not be checked."""
    found = pacenote.verify(record, commitment=commitment)
    if as_json:
        print_json(asdict(found))
    else:
        _tell(found)
    raise Exit(0 if found.fair else 1 if found.faults else 3)


def _tell(found: pacenote.Verification) -> None:
    agreed = found.agreed()
    if found.faults:
        say("The record is not what was promised.", "bold red")
    elif not found.fair:
        say("This race cannot be shown to be fair: not all of it could be checked.", "bold yellow")
    else:
        say("The dice are fair." if agreed else "The seed is right, and no die was rolled.", "bold")
    for fault in found.faults[:_FAULTS_SHOWN]:
        say(fault)
    if (more := len(found.faults) - _FAULTS_SHOWN) > 0:
        say(f"And {more} more, which --json lists.")
    if agreed and not found.faults:
        say(f"Checked and found right: {agreed}.")
    for what in found.unchecked():
        say(f"Not checked: {what}.")
    say(f"Commitment: {found.commitment}")
    for seat, words in enumerate(found.entropy, 1):
        if words:
            say(f"Seat {seat} added: {words}")
