import re
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest
from sqlalchemy import update

from pacenote.hosting import controls, seating
from pacenote.hosting.alerts import sender
from pacenote.hosting.alerts.delivery import Route
from pacenote.hosting.host import new_meta
from pacenote.hosting.meta import new_link
from pacenote.kit.web.access import Access
from pacenote.store.schema import tables
from tests.alerting import PASSWORD, SITE, WAIT, link_in
from tests.distance import THE_HOST, move, seated
from tests.hosts import NO_HAZARDS, bob_match, eventually, new_match, open_host

ORDERS = "3S 3S"


def rally(host, pace="correspondence", names=("Ann", "Bo"), **settings):
    """It is Ann's first turn on the road."""
    table = seated(host, new_match(names, **NO_HAZARDS, **settings), pace)
    for seat in (0, 1):
        move(host, table.id, seat, "tyres asphalt")
    return table


def chute(host):
    return seated(host, bob_match(["Ann", "Bo"]), "correspondence")


def take_turns(host, table_id, until):
    """Everybody makes the first legal move, until a seat's turn has gone by and come again."""
    for waiting in (True, False):
        while True:
            with host.table(table_id) as table:
                awaited, match = table.awaited(), table.match
                if not awaited or (until in awaited) != waiting:
                    break
                first = match.rules.choices(match.view(awaited[0]))[0]
            move(host, table_id, awaited[0], match.rules.write_move(first))


def test_a_turn_is_one_alert_however_many_dice_it_has(host, alerting):
    table = rally(host)
    alerting.sign_up(table.id, sends_link=True)
    (first,) = alerting.mail()
    assert (first.to, first.subject) == (["ann@example.org"], "Your turn: Rallyman at Lane")
    assert link_in(first, "join") == f"{SITE}/tables/{table.id}/join#{table.seats[0]}"
    assert first.headers["list-unsubscribe"].strip() == f"<{link_in(first, 'alerts/stop')}>"
    move(host, table.id, 0, "1")
    assert alerting.mail() + alerting.mail(after=WAIT) == []
    take_turns(host, table.id, until=0)
    assert alerting.mail() == []  # She has only just moved, and may still be there.
    (second,) = alerting.mail(after=WAIT)
    assert re.search(r"Lately.*\n• .*Bo", second.body, re.DOTALL)
    assert alerting.mail(after=WAIT) == []


def test_a_player_who_is_away_hears_as_soon_as_the_other_has_moved(host, alerting):
    table = chute(host)
    move(host, table.id, 0, ORDERS)
    alerting.sign_up(table.id)
    assert alerting.mail() == []
    move(host, table.id, 1, ORDERS)
    (message,) = alerting.mail()
    assert f"\n{SITE}/tables/{table.id}\n" in message.body
    assert table.seats[0] not in message.body


def test_a_live_player_is_alerted_only_once_they_keep_the_table_waiting(host, alerting):
    table = rally(host, "live")
    alerting.sign_up(table.id)
    assert alerting.mail() + alerting.mail(after=WAIT - 10) == []
    take_turns(host, table.id, until=0)
    assert alerting.mail() + alerting.mail(after=WAIT - 10) == []
    assert alerting.headlines(after=10) == ["Your turn"]


def test_a_pause_neither_alerts_nor_repeats_an_alert(host, alerting):
    table = rally(host)
    alerting.sign_up(table.id)
    heard = []
    for paused in (True, False, True, False):
        with host.table(table.id) as held:
            controls.pause(held, THE_HOST, paused)
        heard.append(alerting.headlines())
    assert heard == [[], ["Your turn"], [], []]


def test_the_start_the_result_and_a_rematch_are_told_by_mail_and_chat(host, alerting):
    match = bob_match(["Ann", "Bo"])
    table_id = host.create(match, meta=new_meta(match, "correspondence"))

    def sit(table_id, seat, access=THE_HOST):
        with host.table(table_id) as table:
            seating.claim(table, access, seat, match.names[seat], "luck", new_link())

    sit(table_id, 0)
    alerting.sign_up(table_id)
    alerting.tie(table_id)
    assert alerting.mail() + alerting.chat.posts == []
    sit(table_id, 1)
    assert alerting.headlines() == ["The race has started, and it is your turn"]
    take_turns(host, table_id, until=None)
    (result,) = alerting.mail()
    assert re.search(r"The race is over.*• 1st (Ann|Bo)", result.body, re.DOTALL)
    with host.table(table_id) as table:
        rematch, links = host.rematch(table, THE_HOST), table.meta.links
    assert alerting.headlines() == ["Your seat is waiting in a rematch"]
    for seat in (0, 1):
        sit(rematch, seat, Access(seats=(seat,)))
    assert alerting.headlines() == ["The race has started, and it is your turn"]
    posts = [post.message for post in alerting.chat.posts]
    assert [post.partition("\n")[0] for post in posts] == [
        "The race has started.",
        "The race is over.",
        "There is a rematch. Players, take your seats.",
        "The race has started.",
    ]
    assert f"Waiting for Ann and Bo.\n{SITE}/tables/{table_id}\n" in posts[0]
    assert not any(secret in "".join(posts) for secret in [*links.values(), "ann@"])


def test_sealed_orders_change_nothing_in_anybodys_alert(host, alerting):
    heard = []
    for orders in (ORDERS, "P2 5T 2T"):
        table = chute(host)
        alerting.ask(table.id) if heard else alerting.sign_up(table.id)
        alerting.tie(table.id)
        move(host, table.id, 1, orders)
        bodies = [message.body for message in alerting.mail()]
        with host.table(table.id) as held:
            controls.close(held, THE_HOST)
        bodies += [message.body for message in alerting.mail()]
        bodies += [post.message for post in alerting.chat.posts[-2:]]
        heard.append([body.replace(table.id, "") for body in bodies])
    assert len(heard[0]) == 4
    assert heard[0] == heard[1]


@pytest.mark.parametrize(
    "name",
    [
        "@everyone <!channel> <@&1> **a** [b](http://c.example) `d`",
        "=?utf-8?q?=0ABcc:_x?= \\n <b>&amp; www.c.example :smile: #e",
    ],
)
def test_a_name_is_no_markup_mention_link_or_header(host, alerting, name):
    table = rally(host, names=(name, "Bo"), name=name)
    alerting.sign_up(table.id)
    alerting.tie(table.id)
    take_turns(host, table.id, until=0)
    alerting.mail()
    (message,) = alerting.mail(after=WAIT)
    (post,) = alerting.chat.posts
    assert (message.to, message.headers.get_content_type()) == (["ann@example.org"], "text/plain")
    assert message.subject.split()[-1] == name.split()[-1]
    assert "\n" not in message.subject
    said = (post.title + post.message).replace(SITE, "")
    assert "Lately" in said
    assert not re.search(r"[@<>*_`\[\]\\&#]|:smile:", said)
    assert not re.search(r"://|c\.example", said + message.body.replace(SITE, ""))
    assert post.path == f"/hook/{PASSWORD}"


def test_two_processes_and_a_restart_send_an_alert_once(host, database, alerting):
    table = rally(host)
    alerting.sign_up(table.id)
    with closing(open_host(database)) as other:
        rival = alerting.sender_of(other)
        (stale,) = alerting.alerts.to_look_at(0, ["mail"], channels=())
        assert alerting.headlines() == ["Your turn"]
        to = alerting.alerts.address(stale.secret)
        rival._look_at(stale, alerting.settings.mail, to)  # It read the row at the same moment.
        rival.go_round()
    assert alerting.inbox.take() == []


def test_an_alert_that_a_dying_process_claimed_is_sent_later(host, alerting, monkeypatch):
    alerting.sign_up(rally(host).id)

    def die(*_):
        raise SystemExit

    with monkeypatch.context() as patch:
        patch.setattr(Route, "send", die)
        with pytest.raises(SystemExit):
            alerting.mail()
    assert alerting.mail() == []
    assert alerting.headlines(after=sender.CLAIM_SECONDS) == ["Your turn"]


def test_a_refused_alert_is_tried_ever_later_and_logged_without_secrets(host, alerting, server_log):
    table = rally(host)
    alerting.sign_up(table.id)
    alerting.tie(table.id)
    alerting.inbox.refusing, alerting.inbox.tries, tries = True, 0, []
    for seconds in (0, 15, 15, 40, 20):
        alerting.mail(after=seconds)
        tries.append(alerting.inbox.tries)
    assert (tries, len(alerting.chat.posts)) == ([1, 1, 2, 2, 3], 1)
    assert "No room for" in server_log.getvalue()
    assert not any(secret in server_log.getvalue() for secret in (PASSWORD, "ann@"))
    alerting.inbox.refusing = False
    assert alerting.headlines(after=120) == ["Your turn"]


def test_an_alert_that_is_no_longer_true_or_fails_too_often_is_dropped(host, alerting, monkeypatch):
    monkeypatch.setattr(sender, "MOST_TRIES", 2)
    moved, failing = chute(host), chute(host)
    alerting.sign_up(moved.id)
    alerting.tie(failing.id)
    alerting.inbox.refusing, alerting.chat.status = True, 500
    alerting.mail()
    move(host, moved.id, 0, ORDERS)
    alerting.inbox.refusing = False
    assert alerting.mail(after=30) == []
    alerting.chat.status = 200
    assert alerting.mail(after=3600) + alerting.chat.posts == []


def test_a_hanging_mail_server_holds_up_no_table(host, alerting):
    table = rally(host)
    alerting.sign_up(table.id)
    alerting.inbox.let_in.clear()
    with ThreadPoolExecutor() as pool:
        sending = pool.submit(alerting.headlines)
        eventually(lambda: alerting.inbox.tries == 2)
        move(host, table.id, 0, "1")
        assert not sending.done()
        alerting.inbox.let_in.set()
        assert sending.result() == ["Your turn"]


def test_a_damaged_or_deleted_table_stops_no_other_alert(host, alerting):
    damaged, deleted, sound = (rally(host) for _ in range(3))
    alerting.sign_up(damaged.id)
    alerting.ask(deleted.id)
    alerting.ask(sound.id)
    host.delete(deleted.id)
    with host.store.writer.begin() as connection:
        spoil = update(tables).where(tables.c.id == damaged.id)
        connection.execute(spoil.values(sitting="{", revision=999))
    (message,) = alerting.mail()
    assert sound.id in message.body


def test_a_channel_gets_only_so_many_posts_an_hour(host, alerting, monkeypatch):
    monkeypatch.setattr(sender, "POSTS_AN_HOUR", 2)
    for _ in range(3):
        alerting.tie(chute(host).id)
    posted = [len(alerting.mail(after=seconds) + alerting.chat.posts) for seconds in (0, 3000, 600)]
    assert posted == [2, 2, 3]
