"""`pacenote operator`."""

from typing import Annotated

from typer import Option

from pacenote.cli.tables import Port, PublicUrl, site_of
from pacenote.core.errors import BadInput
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
    from pacenote.store import upgrade
    from pacenote.store.database import as_it_is, explained
    from pacenote.store.store import Store
    from pacenote.web.welcome import operators_link

    with (
        site_of(public_url, port, quiet=as_json) as site,
        as_it_is(db) as (engine, schema),
        explained(engine.url),
    ):
        if schema != upgrade.schemas()[0]:
            raise BadInput("an older Pacenote wrote it", "Upgrade it by starting `pacenote serve`")
        kept = Store(engine).operator
        if replace:
            kept.replace_link()
        link = operators_link(site, kept.link())
        if as_json:
            return print_json({"operator_link": link})
        if replace:
            tell("The old link has stopped working, in every browser.")
        return say(link)
