"""`pacenote tables`."""

import re
from typing import TYPE_CHECKING, Annotated, Any

from typer import Argument, Option

from pacenote.cli.arguments import AsJson, Database
from pacenote.cli.output import print_json, say, tell
from pacenote.core.errors import BadInput, quoted

if TYPE_CHECKING:
    from pacenote.store.store import Listing
    from pacenote.tables.sitting import Sitting

_DRIVERS_SHOWN = 6


def tables(
    table: Annotated[
        str | None,
        Argument(metavar="[TABLE]", help="A table's id or address, to print its host's link."),
    ] = None,
    db: Database = None,
    public_url: Annotated[
        str,
        Option(metavar="URL", envvar="PACENOTE_PUBLIC_URL", help="How the link is to begin."),
    ] = "",
    port: Annotated[
        int | None,
        Option(min=1, max=65535, metavar="N", help="Or the server's port on this computer."),
    ] = None,
    as_json: AsJson = False,
) -> None:
    """List the server's tables, or print a table's lost links."""
    listings = _listings(db)
    if table is not None:
        host, referee = _links(listings, table, public_url or f"http://127.0.0.1:{port or 8000}")
        if as_json:
            return print_json({"host_link": host, "referee_link": referee})
        say(host)
        if referee:
            say(f"The game master's or referee's: {referee}")
        if not (public_url or port):
            tell("If the server is not at 127.0.0.1:8000, add its --port or --public-url.")
        return None
    rows = [_row(listing) for listing in listings]
    if as_json:
        return print_json({"tables": rows})
    for row in rows:
        names, more = row["drivers"][:_DRIVERS_SHOWN], len(row["drivers"]) - _DRIVERS_SHOWN
        when = f"{row['updated'][:16].replace('T', ' ')} UTC"
        say(f"{row['id']}  {when}  {row['status']:<9}  {row['pace'] or ''}")
        drivers = ", ".join(names) + (f" and {more} more" if more > 0 else "")
        say(f"    {row['game']}, {row['course']}: {drivers}")
    return say("For a host's link: pacenote tables ID" if rows else "There are no tables yet.")


def _listings(db: str | None) -> "list[Listing]":
    from pacenote.store import upgrade
    from pacenote.store.database import as_it_is, explained
    from pacenote.store.store import Store

    with as_it_is(db) as (engine, schema), explained(engine.url):
        if schema != upgrade.schemas()[0]:
            raise BadInput("an older Pacenote wrote it", "Upgrade it by starting `pacenote serve`")
        return Store(engine).listings()


def _sitting(listing: "Listing") -> "Sitting | None":
    from msgspec import DecodeError

    from pacenote.tables.sitting import read_sitting

    try:
        return read_sitting(listing.sitting)
    except DecodeError:
        return None


def _row(listing: "Listing") -> dict[str, Any]:
    sitting = _sitting(listing)
    return {
        "id": listing.id,
        "game": listing.game,
        "course": listing.course,
        "drivers": list(listing.drivers),
        "pace": sitting.pace if sitting else None,
        "status": sitting.status(listing.finished) if sitting else "damaged",
        "updated": listing.updated,
    }


def _links(listings: "list[Listing]", wanted: str, public_url: str) -> tuple[str, str | None]:
    """The host's and the referee's. `wanted` may be the address of any of the table's pages."""
    from pacenote.tables.sitting import HOST, REFEREE
    from pacenote.web.network import read_public_url

    parts = re.split("[/?]", path := wanted.partition("#")[0].strip())
    listing = next((each for each in listings if each.id in parts), None)
    if listing is None:
        raise BadInput(f"there is no table {quoted(path)}", "List them with `pacenote tables`")
    if (sitting := _sitting(listing)) is None:
        raise BadInput("this table's links are damaged", "Restore it from a backup")
    address = f"{read_public_url(public_url)}/tables/{listing.id}"
    links = {whose: f"{address}/join#{secret}" for whose, secret in sitting.links.items()}
    # A table from before there were links needs none.
    return links.get(HOST, address), links.get(REFEREE)
