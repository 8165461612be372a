from contextlib import closing

import pytest

from pacenote.hosting.meta import HOST, REFEREE, TableMeta
from tests.distance import seated
from tests.games.bobsleigh.desk.desks import competition
from tests.hosts import new_match, open_host, served
from tests.postgres import PASSWORD
from tests.store.test_upgrade import SAMPLES, dump, load

pytestmark = pytest.mark.both_databases


def test_tables_are_listed_without_their_links_and_a_hosts_is_given_when_asked(
    run, host, database, monkeypatch
):
    monkeypatch.setenv("PACENOTE_DB", database)
    assert "no tables yet" in run("tables").out
    made = seated(host, new_match(("[bold]Ann", "Bo")))
    (row,) = run("tables --json").json["tables"]
    assert (row["id"], row["pace"], row["status"]) == (made.id, "live", "racing")
    listed = run("tables").out
    assert "Lane: [bold]Ann, Bo" in listed
    assert made.host not in listed + str(row)
    link = run("tables --public-url https://races.test/", f"http://old/tables/{made.id}/seats").out
    assert link == f"https://races.test/tables/{made.id}/join#{made.host}\n"
    assert "no table 'abc'" in run("tables abc").refusal


def test_a_game_masters_link_is_found_from_the_desks_address(run, host, database):
    match = competition()
    meta = TableMeta("correspondence", {HOST: "hosts", REFEREE: "desks"})
    table_id = host.create(match, meta=meta)
    desk = f"http://old/games/bobsleigh/desk/{table_id}?run=1"
    join = f"http://127.0.0.1:8102/tables/{table_id}/join"
    found = run("tables --json --port 8102 --db", database, desk).json
    assert found == {"host_link": f"{join}#hosts", "referee_link": f"{join}#desks"}


def test_one_damaged_table_spoils_no_list(run, host, database):
    table_id = host.create(new_match())
    with host.store.writer.begin() as connection:
        connection.exec_driver_sql("UPDATE tables SET sitting = 'torn', drivers = 'torn'")
    assert "damaged" in run("tables --db", database).out
    assert "damaged" in run("tables --db", database, table_id).refusal


def test_a_backup_is_made_and_restored(run, host, database):
    table_id = host.create(new_match())
    made = run("backup copy.db --db", database)
    assert "Backed up 1 table to copy.db" in made.out
    assert "--force" in run("backup copy.db --db", database).refusal
    assert run("backup copy.db --force --json --db", database).json["tables"] == 1
    refusal = run("restore copy.db --db", database).refusal
    assert "not empty" in refusal
    assert PASSWORD not in made.out + refusal
    assert "Restored 1 table" in run("restore copy.db --db new.db").out
    with closing(open_host("new.db")) as restored:
        assert [listing.id for listing in restored.listings()] == [table_id]


def test_links_are_looked_up_in_a_released_database_which_is_not_upgraded(run, tmp_path):
    before = dump(path := load(SAMPLES[0], tmp_path / "old.db"))
    found = run("tables 22035f26cf747c3ac32e183a --db", path).out
    assert found.endswith("#C2sBcttC9jOvUeEBgm15A592\n")
    assert "pacenote serve" in run("operator --db", path).refusal
    assert dump(path) == before


@pytest.mark.slow
def test_beside_a_running_server_all_works_but_a_second_server(run, tmp_path):
    path = tmp_path / "races.db"
    with served("--db", path) as (server, address):
        link = run("operator --public-url", address, "--db", path).out
        assert server.stdout.readline().endswith(f" {link}")
        assert "no tables yet" in run("tables --db", path).out
        assert "Backed up" in run("backup copy.db --db", path).out
        assert "another Pacenote server" in run("serve --port 0 --db", path).refusal
        server.kill()
    with served("--db", path) as (server, _):
        assert server.stdout.readline().endswith(link.partition("#")[2])
