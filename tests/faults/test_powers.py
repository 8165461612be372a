"""Every route that could change a table, tried without the link that it needs."""

import pytest

from pacenote.core.protocol import Ruling
from pacenote.games.bobsleigh.orders import Postal
from tests.consulting import quick_match
from tests.distance import bearer, seated

FOR_ANYBODY = ("/practice", "/again", "/sketch", "/join", "/watch", "/forget")
"""These change nothing at the table."""

BODIES = {
    "links": {"whose": 1},
    "paused": {"paused": True},
    "messages": {"text": "Hello"},
    "claim": {"name": "Eve", "entropy": "words"},
    "preview": {"moves": []},
    "moves": {"version": 0, "move": "resign"},
    "take-back": {"version": 0},
    "bot": {"bot": "novice"},
}
FOR_A_PAGE = {
    "version": 0,
    "seat": 0,
    "move": "resign",
    "faces": ["1"],
    "fields": {"ruling": "time"},
}
FOR_A_FORM = {"version": 0, "seat": 0, "run": 1, "force": "on", "name": "Eve", "entropy": "words"}


@pytest.mark.parametrize("game", ["bobsleigh", "cirque"])
def test_a_wrong_or_missing_link_changes_nothing(client, host, table_routes, game):
    match = quick_match(game, ("Ann", "Bo"))
    if game == "bobsleigh":
        match.play(Ruling(Postal()))
    made, elsewhere = seated(host, match), seated(host, quick_match(game, ("Cy", "Di")))
    with host.table(made.id) as table:
        before, version = table.revision, {"version": table.version}
    let_in, forbidden = [], set()
    for method, path in table_routes:
        if method in ("GET", "HEAD"):
            continue
        filled = path.format(table_id=made.id, name=game, seat=1, verb="undo")
        own = BODIES.get(path.split("/")[-1]) if path.startswith("/api") else None
        for headers in ({}, *map(bearer, ("wrong", elsewhere.host, elsewhere.seats[0]))):
            for sent in ({"json": own or FOR_A_PAGE | version}, {"data": FOR_A_FORM | version}):
                answer = client.request(method, filled, headers=headers, **sent)
                assert answer.status_code < 500, path
                if answer.is_success and not path.endswith(FOR_ANYBODY):
                    let_in.append(path)
                if answer.status_code == 403:
                    forbidden.add(path)
    assert let_in == []
    assert len(forbidden) >= 18
    with host.table(made.id) as table:
        assert table.revision == before
