"""A table and its rematches share their links, wherever one is opened or replaced."""

import json
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest
from fastapi.testclient import TestClient

from pacenote.core.protocol import Entry
from pacenote.hosting import controls, moves
from pacenote.hosting.meta import HOST, access_to
from pacenote.store.backup import restore
from pacenote.web.app import create_app
from tests.by_post import shipped_match
from tests.distance import THE_HOST, bearer, seated
from tests.hosts import new_match, open_host
from tests.store.test_upgrade import SAMPLES, load

pytestmark = pytest.mark.both_databases


def rematch_of(host, table_id):
    with host.table(table_id) as table:
        controls.close(table, THE_HOST)
        return host.rematch(table, THE_HOST)


def reissue(host, table_id, whose):
    with host.table(table_id) as table:
        return controls.reissue(table, THE_HOST, whose)


def links_at(host, table_id):
    with host.table(table_id) as table:
        return table.meta.links


def device(host, table_id, link):
    browser = TestClient(create_app(host), "http://127.0.0.1")
    browser.post(f"/tables/{table_id}/join", json={"secret": link}).raise_for_status()
    return browser


def seats_at(browser, table_id, **settings):
    return browser.get(f"/api/tables/{table_id}", **settings).json()["you"]["seats"]


@pytest.fixture
def made(host):
    """With `series`: the table, its rematch, and that one's."""
    made = seated(host, new_match(("Ann", "Bo")))
    second = rematch_of(host, made.id)
    made.series = [made.id, second, rematch_of(host, second)]
    return made


@pytest.fixture
def other(host, database):
    with closing(open_host(database)) as other:
        yield other


@pytest.mark.parametrize("where", range(3))
def test_a_link_replaced_at_one_table_is_replaced_at_all(host, other, made, where):
    old, apart = device(other, made.id, made.seats[1]), seated(host, new_match(("Ann", "Bo")))
    assert [seats_at(old, each) for each in made.series] == [[2]] * 3
    link = reissue(host, made.series[where], 1)
    new = device(other, made.series[where], link)
    for each in made.series:
        assert (seats_at(old, each), seats_at(new, each)) == ([], [2])
        assert seats_at(new, each, headers=bearer(made.seats[0])) == [1]
        with other.table(each) as table:
            assert table.remarks[-1].text == "The host makes a new link for Bo’s seat."
    claim = f"/api/tables/{made.series[-1]}/seats/2/claim"
    sent = {"name": "Bo", "entropy": "luck"}
    assert [each.post(claim, json=sent).status_code for each in (old, new)] == [403, 200]
    assert links_at(host, apart.id)[1] == apart.seats[1]


def test_a_hosts_old_link_is_no_way_back_in_though_a_table_between_is_deleted(host, made):
    first, second, third = made.series
    host.delete(second)
    boss = device(host, third, made.host)
    boss.post(f"/tables/{third}/reissue", data={"whose": HOST}).raise_for_status()
    path, sent = f"/api/tables/{first}/links", {"whose": 1}
    assert boss.post(path, json=sent, headers=bearer(made.host)).status_code == 403
    assert boss.post(path, json=sent).status_code == 200


@pytest.mark.parametrize("where", range(3))
def test_a_link_opened_on_a_second_device_holds_at_all(host, made, where):
    phone = device(host, made.series[where], made.seats[0])
    assert [seats_at(phone, each) for each in made.series] == [[1]] * 3
    assert made.series[-1] in phone.get("/").text


def test_one_table_is_forgotten_alone_and_a_forgotten_rematch_can_be_joined(host, made):
    first, second, third = made.series
    phone = device(host, first, made.seats[0])
    phone.post(f"/tables/{third}/forget")
    assert [seats_at(phone, each) for each in made.series] == [[1], [1], []]
    assert "Take a seat" in phone.post(f"/tables/{second}/rematch").text


def test_those_who_listen_at_the_rematch_are_told(host, made):
    heard = []
    with host.table(made.series[-1]) as table:
        host.broadcaster.join(table, heard.append, None)
    reissue(host, made.id, 0)
    host.scheduler.go_round()
    assert "new link for Ann’s seat" in json.loads(heard[-1])["messages"][0]["text"]


def test_a_link_replaced_while_the_rematch_is_being_made_is_not_carried_over(host, other):
    made, replaced = seated(host, new_match(("Ann", "Bo"))), []
    with host.table(made.id) as table:
        controls.close(table, THE_HOST)
        rematch = host.rematch(table, THE_HOST, lambda: replaced.append(reissue(other, made.id, 1)))
    assert [links_at(host, rematch)[1]] == replaced
    assert len(host.listings()) == 2


def test_links_replaced_at_once_in_two_processes_end_up_alike(host, other, made):
    def replace_often(process, table_id):
        for _ in range(5):
            reissue(process, table_id, 0)

    with ThreadPoolExecutor() as pool:
        list(pool.map(replace_often, (host, other), made.series[::2]))
    (link,) = {links_at(host, each)[0] for each in made.series}
    assert link != made.seats[0]


def test_latecomers_who_have_one_number_keep_their_own_links(host):
    def let_in(table_id, name):
        with host.table(table_id) as table:
            for seat in table.meta.vacant:
                controls.hand_over(table, THE_HOST, seat, "random")
            moves.play(table, table.version, Entry(name))
            return controls.reissue(table, THE_HOST, 2)

    first = seated(host, shipped_match("dry-gulch")).id
    let_in(first, "Cy")
    dis = let_in(second := rematch_of(host, first), "Di")
    reissue(host, first, 2)
    assert links_at(host, second)[2] == dis


@pytest.mark.parametrize("same_host", [True, False])
def test_a_released_rematch_is_of_the_series_unless_its_host_has_changed(
    database, tmp_path, same_host
):
    first, old = "22035f26cf747c3ac32e183a", "edI2GkfI63TnPzEivuzUVTsz"
    with closing(sqlite3.connect(load(SAMPLES[0], tmp_path / "old.db"))) as stored, stored:
        stored.execute("CREATE TEMP TABLE copy AS SELECT * FROM tables WHERE id = ?", (first,))
        changed = "C2sB" if same_host else "abcd"
        stored.execute("UPDATE copy SET id = 'b', sitting = replace(sitting, 'C2sB', ?)", [changed])
        stored.execute("INSERT INTO tables SELECT * FROM copy")
    restore(tmp_path / "old.db", database)
    with closing(open_host(database)) as host:
        new = reissue(host, first, 1)
        with host.table("b") as table:
            assert access_to(table.meta, {new if same_host else old}).seats == (1,)
