"""A practice copy holds only what its maker could know."""

import pytest

from pacenote.games.cirque.packs import KEPT_BACK
from pacenote.hosting import controls
from pacenote.hosting.meta import REFEREE
from tests.consulting import quick_match
from tests.distance import THE_HOST, bearer, seated


@pytest.mark.parametrize("who", ["watcher", "player", "referee"])
def test_only_a_referees_copy_holds_the_answers_while_the_race_is_on(client, host, who):
    match = quick_match("cirque", ("Ann", "Bo"), lightning=True)
    made = seated(host, match)
    with host.table(made.id) as table:
        referee = controls.reissue(table, THE_HOST, REFEREE)
    link = {"watcher": "", "player": made.seats[0], "referee": referee}[who]
    path = f"/tables/{made.id}/practice"
    copy = client.post(path, headers=bearer(link), follow_redirects=False).headers["location"]
    with host.table(copy.split("/")[-1]) as table:
        held = set(table.match.options.pack.questions)
    assert held == (set(match.options.pack.questions) if who == "referee" else {KEPT_BACK})
