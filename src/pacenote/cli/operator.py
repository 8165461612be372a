"""`pacenote operator`."""

from typing import Annotated

from typer import Option

from pacenote.cli.tables import Port, PublicUrl, current_store, site_of
from pacenote.kit.terminal.arguments import AsJson, Database
from pacenote.kit.terminal.output import print_json, say, tell


def operator(
    replace: Annotated[
        bool, Option("--replace", help="Make a new link. The old one stops working at once.")
    ] = False,
    db: Database = None,
    public_url: PublicUrl = "",
    port: Port = None,
    as_json: AsJson = False,
) -> None:
    """Print the operator's link, which opens every table that is for one screen."""
    from pacenote.web.welcome import operators_link

    with (
        site_of(public_url, port, quiet=as_json) as site,
        current_store(db) as store,
    ):
        kept = store.operator
        if replace:
            kept.replace_link()
        link = operators_link(site, kept.link())
        if as_json:
            return print_json({"operator_link": link})
        if replace:
            tell("The old link has stopped working, in every browser.")
        return say(link)
