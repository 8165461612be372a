"""The `pacenote` command."""

import io
import sys
from collections.abc import Sequence

from pacenote.cli.app import app
from pacenote.core.errors import BadInput
from pacenote.kit.terminal.output import tell


def main(arguments: Sequence[str] | None = None) -> None:
    for stream in (sys.stdin, sys.stdout, sys.stderr):
        # A name that the terminal's encoding lacks should not end a race.
        if isinstance(stream, io.TextIOWrapper) and stream.errors in ("strict", "surrogateescape"):
            stream.reconfigure(errors="replace")
    try:
        app(arguments, prog_name="pacenote")
    except BadInput as error:
        tell(str(error))
        sys.exit(2)
