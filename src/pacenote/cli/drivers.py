"""`pacenote drivers`."""

from typing import Annotated

from typer import Argument

from pacenote.cli.tables import Port, PublicUrl, current_store, site_of
from pacenote.core.errors import BadInput, quoted
from pacenote.kit.terminal.arguments import AsJson, Database
from pacenote.kit.terminal.output import print_json, say, tell

_ID = "A driver to give a new link. The old one stops working, on every device."


def drivers(
    driver_id: Annotated[str | None, Argument(metavar="[ID]", help=_ID)] = None,
    db: Database = None,
    public_url: PublicUrl = "",
    port: Port = None,
    as_json: AsJson = False,
) -> None:
    """List the server's drivers, or reissue the link of one who has lost it."""
    from pacenote.clubs.access import DAILY
    from pacenote.clubs.drivers import link_to, reissue
    from pacenote.hosting.bulletins import moment

    with (
        site_of(public_url, port, quiet=as_json or not driver_id) as site,
        current_store(db) as store,
    ):
        with store.clubs.writing() as books:
            everyone = {each.id: each for each in books.drivers.all()}
            if driver_id and driver_id not in everyone:
                cure = "Run `pacenote drivers` for their ids"
                raise BadInput(f"there is no driver {quoted(driver_id)}", cure)
            link = driver_id and link_to(site, reissue(books, driver_id))
            names = {club.id: club.name for club in books.clubs.all() if club.id != DAILY}
            clubs: dict[str, list[str]] = {key: [] for key in everyone}
            for member in books.members.all(club_id=set(names), left=None):
                clubs[member.driver_id].append(names[member.club_id])
        if link and as_json:
            return print_json({"id": driver_id, "link": link})
        if link:
            tell("The old link has stopped working. Send this one to that driver alone.")
            return say(link)
    rows = [
        (key, f"{moment(each.created):%Y-%m-%d}", each.name, clubs[key])
        for key, each in sorted(everyone.items(), key=lambda item: item[1].name.casefold())
    ]
    if as_json:
        keys = "id", "created", "name", "clubs"
        return print_json({"drivers": [dict(zip(keys, row, strict=True)) for row in rows]})
    lines = ("  ".join((*row, ", ".join(joined))).rstrip() for *row, joined in rows)
    return say("\n".join(lines) or "This server has no drivers yet.")
