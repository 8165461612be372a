from contextlib import closing

import pytest

from pacenote.tables.sitting import HOST, REFEREE, Sitting
from tests.distance import seated
from tests.games.bobsleigh.desk.desks import competition
from tests.hosting import new_match, open_host
from tests.postgres import PASSWORD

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
    sitting = Sitting("correspondence", {HOST: "hosts", REFEREE: "desks"})
    table_id = host.create(match, sitting=sitting)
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
