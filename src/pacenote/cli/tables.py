"""`pacenote tables`."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Annotated, Any

from msgspec import DecodeError
from msgspec.structs import replace
from typer import Argument, Option

from pacenote.core.errors import BadInput, quoted
from pacenote.files.plugins import installed_games
from pacenote.kit.terminal.arguments import AsJson, Database
from pacenote.kit.terminal.output import print_json, say, tell

if TYPE_CHECKING:
    from pacenote.hosting.meta import TableMeta
    from pacenote.store.store import Listing, Store

_DRIVERS_SHOWN = 6

PublicUrl = Annotated[
    str, Option(metavar="URL", envvar="PACENOTE_PUBLIC_URL", help="How the link is to begin.")
]
Port = Annotated[
    int | None, Option(min=1, max=65535, metavar="N", help="Or the server's port on this computer.")
]


@contextmanager
def site_of(public_url: str, port: int | None, quiet: bool) -> Iterator[str]:
    """Yield how links begin. If that is a guess, say so afterwards."""
    from pacenote.web.network import read_public_url

    yield read_public_url(public_url or f"http://127.0.0.1:{port or 8000}")
    if not (public_url or port or quiet):
        tell("If the server is not at 127.0.0.1:8000, add its --port or --public-url.")


def tables(
    table: Annotated[
        str | None,
        Argument(metavar="[TABLE]", help="A table's id or address, to print its host's link."),
    ] = None,
    db: Database = None,
    public_url: PublicUrl = "",
    port: Port = None,
    as_json: AsJson = False,
) -> None:
    """List the server's tables, or print a table's lost links. One with none is given its own."""
    if table is not None:
        with site_of(public_url, port, quiet=as_json) as site:
            host, referee = _links(db, table, site)
            if as_json:
                return print_json({"host_link": host, "referee_link": referee})
            say(host)
            if referee:
                say(f"The game master's or referee's: {referee}")
        return None
    with _store(db) as store:
        listings = store.listings()
    games = {game.name for game in installed_games()}
    rows = [_row(listing, listing.game in games) for listing in listings]
    if as_json:
        return print_json({"tables": rows})
    for row in rows:
        names, more = row["drivers"][:_DRIVERS_SHOWN], len(row["drivers"]) - _DRIVERS_SHOWN
        when = f"{row['updated'][:16].replace('T', ' ')} UTC"
        lacks = "" if row["has_links"] else "  (no links yet)"
        say(f"{row['id']}  {when}  {row['status']:<9}  {row['pace'] or ''}{lacks}")
        drivers = ", ".join(names) + (f" and {more} more" if more > 0 else "")
        say(f"    {row['game']}, {row['course']}: {drivers}")
        if row["status"] == "waiting":
            say(f"    It waits, whole, for the game {quoted(row['game'])} to be installed.")
    return say("For a host's link: pacenote tables ID" if rows else "There are no tables yet.")


@contextmanager
def _store(db: str | None) -> "Iterator[Store]":
    """It is not upgraded, since an older server may be using it."""
    from pacenote.store.database import as_it_is, explained
    from pacenote.store.store import Store

    with as_it_is(db) as (engine, _), explained(engine.url):
        yield Store(engine)


@contextmanager
def current_store(db: str | None) -> "Iterator[Store]":
    """Open a database that is to be changed, or raise `BadInput` if it needs upgrading."""
    from pacenote.store import upgrade
    from pacenote.store.database import as_it_is, explained
    from pacenote.store.store import Store

    with as_it_is(db) as (engine, schema), explained(engine.url):
        if schema != upgrade.schemas()[0]:
            raise BadInput("an older Pacenote wrote it", "Upgrade it by starting `pacenote serve`")
        yield Store(engine)


def _meta(listing: "Listing") -> "TableMeta | None":
    from pacenote.hosting.meta import read_meta

    try:
        return read_meta(listing.meta)
    except DecodeError:
        return None


def _row(listing: "Listing", has_game: bool) -> dict[str, Any]:
    meta = _meta(listing)
    status = meta.status(listing.finished) if meta else "damaged"
    return {
        "id": listing.id,
        "game": listing.game,
        "course": listing.course,
        "drivers": list(listing.drivers),
        "pace": meta.pace if meta else None,
        "status": status if has_game else "waiting",
        "has_links": meta is None or bool(meta.links),
        "updated": listing.updated,
    }


def _links(db: str | None, wanted: str, site: str) -> tuple[str, str | None]:
    """Return the host's and the referee's links. `wanted` may be any of the table's addresses."""
    from pacenote.hosting.meta import HOST, REFEREE, new_link, write_meta

    parts = re.split("[/?]", path := wanted.partition("#")[0].strip())
    while True:
        with _store(db) as store:
            listing = next((each for each in store.listings() if each.id in parts), None)
            meta = _meta(listing) if listing else None
            if not (listing and meta) or HOST in meta.links:
                break
            issued = replace(meta, links=meta.links | {HOST: new_link()})
            store.swap_meta(listing.id, listing.meta, write_meta(issued))
    if listing is None:
        raise BadInput(f"there is no table {quoted(path)}", "List them with `pacenote tables`")
    if meta is None:
        raise BadInput("this table's links are damaged", "Restore it from a backup")
    join = f"{site}/tables/{listing.id}/join"
    links = {whose: f"{join}#{secret}" for whose, secret in meta.links.items()}
    return links[HOST], links.get(REFEREE)
