"""`pacenote serve`."""

from typing import Annotated

from typer import Option

from pacenote.cli.alerts import VARIABLE, load_settings
from pacenote.core.errors import BadInput
from pacenote.kit.terminal.arguments import Database


def serve(
    host: Annotated[
        str | None,
        Option(help="The address to listen on. The default, 127.0.0.1, admits only this computer."),
    ] = None,
    port: Annotated[int, Option(min=0, max=65535, metavar="N", help="The port.")] = 8000,
    db: Database = None,
    open_browser: Annotated[
        bool, Option("--open/--no-open", help="Open the front page in a browser.")
    ] = False,
    lan: Annotated[
        bool, Option("--lan", help="Admit this whole network, and show a QR code for phones.")
    ] = False,
    public_url: Annotated[
        str,
        Option(metavar="URL", envvar="PACENOTE_PUBLIC_URL", help="Where your proxy serves it."),
    ] = "",
    trusted_proxy: Annotated[
        list[str] | None,
        Option(metavar="ADDRESS", help="The proxy's address or network, if not this computer."),
    ] = None,
    raise_limits: Annotated[
        int,
        Option(min=1, max=10**6, metavar="N", help="Multiply what one address may ask for by N."),
    ] = 1,
    alerts: Annotated[
        str,
        Option(metavar="FILE", envvar=VARIABLE, help="Where email, chat and push alerts may go."),
    ] = "",
) -> None:
    """Run the web app."""
    if lan and host is not None:
        raise BadInput("it listens on every address", "Leave out --host, or else --lan", "--lan")
    if lan and public_url:
        cure = "Leave out --lan, or else --public-url and PACENOTE_PUBLIC_URL"
        raise BadInput("behind a proxy, everybody uses the public address", cure, "--lan")
    from pacenote.web import server

    server.serve(
        host or ("0.0.0.0" if lan else "127.0.0.1"),
        port,
        db,
        open_browser,
        public_url=public_url,
        proxies=trusted_proxy or (),
        raise_limits=raise_limits,
        alerts=load_settings(alerts) if alerts else None,
    )
