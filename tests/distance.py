"""Tables at a distance, for the tests."""

from types import SimpleNamespace

from pacenote.hosting import moves, seating
from pacenote.hosting.host import new_meta
from pacenote.hosting.meta import HOST, INVITATION, new_link
from pacenote.kit.web.access import Access

THE_HOST = Access(host=True, invited=True)


def seated(host, match, pace="live", **settings):
    """A table whose people have all sat down: its `id`, and its `host`, `invitation`, `seats`."""
    meta = new_meta(match, pace)
    table_id = host.create(match, meta=meta, **settings)
    with host.table(table_id) as table:
        seats = {
            seat: seating.claim(
                table, THE_HOST, seat, match.names[seat], f"luck {seat}", new_link()
            )
            for seat in meta.vacant
        }
    links = meta.links
    return SimpleNamespace(id=table_id, host=links[HOST], invitation=links[INVITATION], seats=seats)


def bearer(link):
    """Any route takes a link's secret this way, in place of a browser's cookie."""
    return {"authorization": f"Bearer {link}", "accept": "application/json"}


def move(host, table_id, seat, *texts):
    for text in texts:
        with host.table(table_id) as table:
            moves.move(table, table.version, seat, text)
