"""Every power comes from a link: none from an address, and none from a table's lack of links."""

import json
from contextlib import closing

import pytest
from fastapi.testclient import TestClient

from pacenote.cli import main
from pacenote.hosting.meta import TableMeta
from pacenote.web.app import create_app
from tests.distance import bearer, seated
from tests.games.bobsleigh.desk.desks import competition
from tests.hosts import as_operator, new_match, open_host

pytestmark = pytest.mark.both_databases

NOTHING = {"host": False, "referee": False, "invited": False, "seats": []}


def on_loopback(host):
    """As everybody arrives behind a proxy that adds no header."""
    return TestClient(create_app(host), "http://127.0.0.1:8000", client=("127.0.0.1", 1))


def powers(visitor, table_id, **settings):
    return visitor.get(f"/api/tables/{table_id}", **settings).json()["you"]


@pytest.fixture
def command(database, capsys):
    def command(*arguments):
        with pytest.raises(SystemExit) as stopped:
            main([*arguments, "--json", "--db", database])
        assert not stopped.value.code
        return json.loads(capsys.readouterr().out)

    return command


def test_a_stranger_on_loopback_finds_no_desk_and_can_use_none(host):
    table_id, stranger = host.create(competition()), on_loopback(host)
    desk = f"/games/bobsleigh/desk/{table_id}"
    assert table_id not in stranger.get("/").text
    assert powers(stranger, table_id) == NOTHING
    answers = [stranger.get(desk), stranger.get(f"{desk}/file")]
    answers.append(stranger.post(f"/tables/{table_id}/delete"))
    assert [answer.status_code for answer in answers] == [403] * 3
    operator = as_operator(on_loopback(host))
    assert table_id in operator.get("/").text
    assert operator.get(f"{desk}/file").json()["dice"]["seed"]


def test_whoever_sets_up_a_race_needs_no_operators_link(host):
    player = on_loopback(host)
    table_id = player.post("/games/rallyman/quick-race").url.path.split("/")[-1]
    assert powers(player, table_id)["seats"] == [1]
    assert table_id in player.get("/").text


def test_a_browser_that_only_watches_is_told_how_to_play(host):
    path = f"/tables/{host.create(new_match())}/page/frame"
    assert "operator’s link" in on_loopback(host).get(path).json()["whose"]
    assert not as_operator(on_loopback(host)).get(path).json()["whose"].strip()


def test_the_operator_only_watches_a_table_at_a_distance(host):
    made, operator = seated(host, new_match(("Ann", "Bo"))), as_operator(on_loopback(host))
    assert powers(operator, made.id) == NOTHING
    assert made.id not in operator.get("/").text


def test_the_link_holds_in_another_process_until_it_is_replaced(host, database, command):
    table_id, operator = host.create(new_match()), as_operator(on_loopback(host))
    old = command("operator")["operator_link"].removeprefix("http://127.0.0.1:8000/operator#")
    with closing(open_host(database)) as other:
        there = on_loopback(other)
        there.cookies = operator.cookies
        assert powers(there, table_id)["host"]
        assert powers(there, table_id, headers=bearer(old))["host"]
        new = command("operator", "--replace")["operator_link"].partition("#")[2]
        assert powers(there, table_id) == powers(there, table_id, headers=bearer(old)) == NOTHING
        assert "has been replaced" in there.post("/operator", json={"secret": old}).text
        there.post("/operator", json={"secret": new})
    assert powers(operator, table_id)["host"]


@pytest.mark.parametrize("secret", ["", "é" * 24, "x" * 24])
def test_a_wrong_link_gives_nothing(host, secret):
    table_id, stranger = host.create(new_match()), on_loopback(host)
    assert stranger.post("/operator", json={"secret": secret}).status_code == 403
    header = {"authorization": f"Bearer {secret}".encode()}
    assert powers(stranger, table_id) == powers(stranger, table_id, headers=header) == NOTHING


def test_no_page_holds_the_link_and_a_browser_can_forget_it(host):
    table_id, operator = host.create(new_match()), as_operator(on_loopback(host))
    pages = [operator.get(path).text for path in ("/", "/operator", f"/tables/{table_id}/seats")]
    assert host.store.operator.link() not in "".join(pages)
    assert table_id not in operator.post("/operator/forget").text
    assert powers(operator, table_id) == NOTHING


def test_a_table_with_no_links_grants_nothing_until_the_command_issues_one(host, command):
    table_id = host.create(new_match(), meta=TableMeta())
    stranger, operator = on_loopback(host), as_operator(on_loopback(host))
    for visitor in (stranger, operator):
        visitor.post(f"/tables/{table_id}/watch")
        assert powers(visitor, table_id) == NOTHING
        assert visitor.post(f"/tables/{table_id}/delete").status_code == 403
        assert visitor.post(f"/tables/{table_id}/reissue", data={"whose": "host"}).is_client_error
    assert f"pacenote tables {table_id}" in operator.get("/").text
    assert not command("tables")["tables"][0]["has_links"]
    link = command("tables", table_id)["host_link"]
    assert command("tables", table_id)["host_link"] == link
    assert powers(stranger, table_id) == NOTHING
    address, _, secret = link.partition("#")
    stranger.post(address, json={"secret": secret})
    assert powers(stranger, table_id) == powers(operator, table_id) != NOTHING
