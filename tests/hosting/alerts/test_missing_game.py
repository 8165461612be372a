from contextlib import closing

from pacenote.hosting.clock import HOUR
from tests.by_post import shipped_match
from tests.distance import seated
from tests.hosts import open_host
from tests.plugins import SMALL_GAMES, installed


def test_an_alert_waits_until_its_game_is_back(host, alerting, migrated, server_log):
    with installed(**SMALL_GAMES):
        alerting.sign_up(seated(host, shipped_match("sty"), "correspondence").id)
    with closing(open_host(migrated)) as restarted:
        alerting.sender = alerting.sender_of(restarted)
        assert alerting.mail() + alerting.mail(after=2 * HOUR) == []
        with installed(**SMALL_GAMES):
            assert alerting.headlines(after=2 * HOUR) == ["Your turn"]
    assert server_log.getvalue() == ""
