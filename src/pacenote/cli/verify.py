"""`pacenote verify`."""

from dataclasses import asdict
from typing import Annotated

from typer import Argument, Exit, Option

from pacenote.cli.arguments import AsJson
from pacenote.cli.output import print_json, say
from pacenote.core.wording import count
from pacenote.library import fairness

_FAULTS_SHOWN = 10


def verify(
    record: Annotated[str, Argument(metavar="RECORD", help="A finished race's record.")],
    commitment: Annotated[
        str | None, Option(metavar="HASH", help="The commitment that you noted at the start.")
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Check a race's dice against its commitment. Exits with 1 if they differ."""
    found = fairness.verify(record, commitment=commitment)
    if as_json:
        print_json(asdict(found))
    else:
        _tell(found)
    raise Exit(0 if found.fair else 1)


def _tell(found: fairness.Verification) -> None:
    if not found.fair:
        say("The dice are not the ones that were promised.", "bold red")
    elif found.checked:
        say(f"The dice are fair: the committed seed gives {count(found.checked, 'roll')}.", "bold")
    else:
        say("The seed is the committed one, but no roll was made from it.", "bold")
    for fault in found.faults[:_FAULTS_SHOWN]:
        say(fault)
    if (more := len(found.faults) - _FAULTS_SHOWN) > 0:
        say(f"And {more} more, which --json lists.")
    if found.typed:
        say(f"Not checked: {count(found.typed, 'roll')} of real dice, typed in.")
    if found.copied:
        say(f"Not checked: {count(found.copied, 'roll')} copied from another race.")
    say(f"Commitment: {found.commitment}")
    for seat, words in enumerate(found.entropy, 1):
        if words:
            say(f"Seat {seat} added: {words}")
