"""`pacenote serve`."""

from typing import Annotated

from typer import Option


def serve(
    host: Annotated[
        str, Option(help="The address to listen on. The default admits this computer alone.")
    ] = "127.0.0.1",
    port: Annotated[int, Option(min=0, max=65535, metavar="N", help="The port.")] = 8000,
    db: Annotated[
        str | None,
        Option(metavar="PATH_OR_URL", help="Where tables are kept. By default, your data folder."),
    ] = None,
    open_browser: Annotated[
        bool, Option("--open/--no-open", help="Open the front page in a browser.")
    ] = False,
) -> None:
    """Run the web app."""
    from pacenote.web import server

    server.serve(host, port, db, open_browser)
