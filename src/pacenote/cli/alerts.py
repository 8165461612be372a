"""`pacenote alerts`: the operator's file of where alerts may go."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer
from typer import Argument, Option

from pacenote.core.errors import BadInput, at, nearest, quoted
from pacenote.core.limits import COURSE_BYTES
from pacenote.core.names import printable
from pacenote.core.wording import count
from pacenote.files.disk import read_bytes
from pacenote.kit.terminal.output import say

if TYPE_CHECKING:
    from pacenote.hosting.alerts.settings import Settings

VARIABLE = "PACENOTE_ALERTS"

commands = typer.Typer(help="Check and try the settings for alerts.", no_args_is_help=True)

File = Annotated[str, Argument(envvar=VARIABLE, help="The file that `serve --alerts` is given.")]


def load_settings(file: str) -> "Settings":
    from pacenote.hosting.alerts.settings import parse_settings

    if "://" in file:  # It may hold a password, so it is not repeated.
        cure = 'Put mail = "THE URL" in a file, and name that file'
        raise BadInput("alerts are set up by a file, not a URL", cure)
    with at(printable(file)):
        return parse_settings(read_bytes(Path(file), COURSE_BYTES))


@commands.command()
def check(file: File) -> None:
    """Read the file as the server would, and send nothing."""
    settings = load_settings(file)
    say(f"Email: {'set up' if settings.mail else 'not set up'}")
    if settings.push:
        say(f"Web Push, given an https --public-url: through {', '.join(settings.push.services)}")
    for name, route in settings.channels.items():
        say(f"Channel {quoted(name)}: {route.service}")
    wait = count(settings.wait_seconds, "second")
    say(f"A player who is at the table has {wait} before an alert.")


@commands.command("test")
def send_test(
    file: File,
    to: Annotated[str | None, Option(metavar="ADDRESS", help="Send an email here.")] = None,
    channel: Annotated[str | None, Option(metavar="NAME", help="Post in this channel.")] = None,
) -> None:
    """Send a test message. Exits with 1 if it is not taken."""
    from pacenote.hosting.alerts.delivery import Letter, Route, Undelivered
    from pacenote.hosting.alerts.typed import clean_address

    settings = load_settings(file)
    wanted: list[tuple[str, Route, str | None]] = []
    if to is not None:
        with at("--to"):
            if settings.mail is None:
                raise BadInput("the file sets up no email", 'Add mail = "mailtos://..." to it')
            wanted.append((address := clean_address(to), settings.mail, address))
    if channel is not None:
        if channel not in settings.channels:
            problem = f"the file has no channel {quoted(channel)}"
            raise BadInput(problem, nearest(channel, settings.channels), "--channel")
        wanted.append((channel, settings.channels[channel], None))
    if not wanted:
        raise BadInput("there is nowhere to send it", "Give --to ADDRESS or --channel NAME")
    letter = Letter("A test from Pacenote", "Alerts from this Pacenote server can reach you here.")
    failed = False
    for name, route, recipient in wanted:
        try:
            route.send(letter, recipient)
            say(f"Sent to {name}.")
        except Undelivered as why:
            failed = True
            say(f"Not sent to {name}: {why}.")
    raise typer.Exit(int(failed))
