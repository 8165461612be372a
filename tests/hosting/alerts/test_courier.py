import re
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest
from sqlalchemy import update

from pacenote.hosting import controls, seating
from pacenote.hosting.alerts import courier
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


def test_a_turn_is_one_alert_however_many_dice_it_has(host, office):
    table = rally(host)
    office.sign_up(table.id, sends_link=True)
    (first,) = office.mail()
    assert (first.to, first.subject) == (["ann@example.org"], "Your turn: Rallyman at Lane")
    assert link_in(first, "join") == f"{SITE}/tables/{table.id}/join#{table.seats[0]}"
    assert first.headers["list-unsubscribe"].strip() == f"<{link_in(first, 'alerts/stop')}>"
    move(host, table.id, 0, "1")
    assert office.mail() + office.mail(after=WAIT) == []
    take_turns(host, table.id, until=0)
    assert office.mail() == []  # She has only just moved, and may still be there.
    (second,) = office.mail(after=WAIT)
    assert re.search(r"Lately.*\n• .*Bo", second.body, re.DOTALL)
    assert office.mail(after=WAIT) == []


def test_a_player_who_is_away_hears_as_soon_as_the_other_has_moved(host, office):
    table = chute(host)
    move(host, table.id, 0, ORDERS)
    office.sign_up(table.id)
    assert office.mail() == []
    move(host, table.id, 1, ORDERS)
    (message,) = office.mail()
    assert f"\n{SITE}/tables/{table.id}\n" in message.body
    assert table.seats[0] not in message.body


def test_a_live_player_is_alerted_only_once_they_keep_the_table_waiting(host, office):
    table = rally(host, "live")
    office.sign_up(table.id)
    assert office.mail() + office.mail(after=WAIT - 10) == []
    take_turns(host, table.id, until=0)
    assert office.mail() + office.mail(after=WAIT - 10) == []
    assert office.headlines(after=10) == ["Your turn"]


def test_a_pause_neither_alerts_nor_repeats_an_alert(host, office):
    table = rally(host)
    office.sign_up(table.id)
    heard = []
    for paused in (True, False, True, False):
        with host.table(table.id) as held:
            controls.pause(held, THE_HOST, paused)
        heard.append(office.headlines())
    assert heard == [[], ["Your turn"], [], []]


def test_the_start_the_result_and_a_rematch_are_told_by_mail_and_chat(host, office):
    match = bob_match(["Ann", "Bo"])
    table_id = host.create(match, meta=new_meta(match, "correspondence"))

    def sit(table_id, seat, access=THE_HOST):
        with host.table(table_id) as table:
            seating.claim(table, access, seat, match.names[seat], "luck", new_link())

    sit(table_id, 0)
    office.sign_up(table_id)
    office.tie(table_id)
    assert office.mail() + office.chat.posts == []
    sit(table_id, 1)
    assert office.headlines() == ["The race has started, and it is your turn"]
    take_turns(host, table_id, until=None)
    (result,) = office.mail()
    assert re.search(r"The race is over.*• 1st (Ann|Bo)", result.body, re.DOTALL)
    with host.table(table_id) as table:
        rematch, links = host.rematch(table, THE_HOST), table.meta.links
    assert office.headlines() == ["Your seat is waiting in a rematch"]
    for seat in (0, 1):
        sit(rematch, seat, Access(seats=(seat,)))
    assert office.headlines() == ["The race has started, and it is your turn"]
    posts = [post.message for post in office.chat.posts]
    assert [post.partition("\n")[0] for post in posts] == [
        "The race has started.",
        "The race is over.",
        "There is a rematch. Players, take your seats.",
        "The race has started.",
    ]
    assert f"Waiting for Ann and Bo.\n{SITE}/tables/{table_id}\n" in posts[0]
    assert not any(secret in "".join(posts) for secret in [*links.values(), "ann@"])


def test_sealed_orders_change_nothing_in_anybodys_alert(host, office):
    heard = []
    for orders in (ORDERS, "P2 5T 2T"):
        table = chute(host)
        office.ask(table.id) if heard else office.sign_up(table.id)
        office.tie(table.id)
        move(host, table.id, 1, orders)
        bodies = [message.body for message in office.mail()]
        with host.table(table.id) as held:
            controls.close(held, THE_HOST)
        bodies += [message.body for message in office.mail()]
        bodies += [post.message for post in office.chat.posts[-2:]]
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
def test_a_name_is_no_markup_mention_link_or_header(host, office, name):
    table = rally(host, names=(name, "Bo"), name=name)
    office.sign_up(table.id)
    office.tie(table.id)
    take_turns(host, table.id, until=0)
    office.mail()
    (message,) = office.mail(after=WAIT)
    (post,) = office.chat.posts
    assert (message.to, message.headers.get_content_type()) == (["ann@example.org"], "text/plain")
    assert message.subject.split()[-1] == name.split()[-1]
    assert "\n" not in message.subject
    said = (post.title + post.message).replace(SITE, "")
    assert "Lately" in said
    assert not re.search(r"[@<>*_`\[\]\\&#]|:smile:", said)
    assert not re.search(r"://|c\.example", said + message.body.replace(SITE, ""))
    assert post.path == f"/hook/{PASSWORD}"


def test_two_processes_and_a_restart_send_an_alert_once(host, database, office):
    table = rally(host)
    office.sign_up(table.id)
    with closing(open_host(database)) as other:
        rival = office.courier_of(other)
        (stale,) = office.alerts.to_look_at(0, mail=True, channels=())
        assert office.headlines() == ["Your turn"]
        rival._see_to(stale, office.settings.mail)  # It read the row at the same moment.
        rival.go_round()
    assert office.inbox.take() == []


def test_an_alert_that_a_dying_process_claimed_is_sent_later(host, office, monkeypatch):
    office.sign_up(rally(host).id)

    def die(*_):
        raise SystemExit

    with monkeypatch.context() as patch:
        patch.setattr(Route, "send", die)
        with pytest.raises(SystemExit):
            office.mail()
    assert office.mail() == []
    assert office.headlines(after=courier.CLAIM_SECONDS) == ["Your turn"]


def test_a_refused_alert_is_tried_ever_later_and_logged_without_secrets(host, office, server_log):
    table = rally(host)
    office.sign_up(table.id)
    office.tie(table.id)
    office.inbox.refusing, office.inbox.tries, tries = True, 0, []
    for seconds in (0, 15, 15, 40, 20):
        office.mail(after=seconds)
        tries.append(office.inbox.tries)
    assert (tries, len(office.chat.posts)) == ([1, 1, 2, 2, 3], 1)
    assert "No room for" in server_log.getvalue()
    assert not any(secret in server_log.getvalue() for secret in (PASSWORD, "ann@"))
    office.inbox.refusing = False
    assert office.headlines(after=120) == ["Your turn"]


def test_an_alert_that_is_no_longer_true_or_fails_too_often_is_dropped(host, office, monkeypatch):
    monkeypatch.setattr(courier, "MOST_TRIES", 2)
    moved, failing = chute(host), chute(host)
    office.sign_up(moved.id)
    office.tie(failing.id)
    office.inbox.refusing, office.chat.status = True, 500
    office.mail()
    move(host, moved.id, 0, ORDERS)
    office.inbox.refusing = False
    assert office.mail(after=30) == []
    office.chat.status = 200
    assert office.mail(after=3600) + office.chat.posts == []


def test_a_hanging_mail_server_holds_up_no_table(host, office):
    table = rally(host)
    office.sign_up(table.id)
    office.inbox.let_in.clear()
    with ThreadPoolExecutor() as pool:
        sending = pool.submit(office.headlines)
        eventually(lambda: office.inbox.tries == 2)
        move(host, table.id, 0, "1")
        assert not sending.done()
        office.inbox.let_in.set()
        assert sending.result() == ["Your turn"]


def test_a_damaged_or_deleted_table_stops_no_other_alert(host, office):
    damaged, deleted, sound = (rally(host) for _ in range(3))
    office.sign_up(damaged.id)
    office.ask(deleted.id)
    office.ask(sound.id)
    host.delete(deleted.id)
    with host.store.writer.begin() as connection:
        spoil = update(tables).where(tables.c.id == damaged.id)
        connection.execute(spoil.values(sitting="{", revision=999))
    (message,) = office.mail()
    assert sound.id in message.body


def test_a_channel_gets_only_so_many_posts_an_hour(host, office, monkeypatch):
    monkeypatch.setattr(courier, "POSTS_AN_HOUR", 2)
    for _ in range(3):
        office.tie(chute(host).id)
    posted = [len(office.mail(after=seconds) + office.chat.posts) for seconds in (0, 3000, 600)]
    assert posted == [2, 2, 3]
