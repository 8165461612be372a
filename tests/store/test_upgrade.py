import json
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest
from sqlalchemy import MetaData, inspect, text

from pacenote.core.errors import BadInput
from pacenote.core.protocol import Roll
from pacenote.core.record import write_record
from pacenote.games.bobsleigh.desk.papers import read_papers
from pacenote.hosting import controls, moves
from pacenote.hosting.meta import access_to
from pacenote.store import upgrade
from pacenote.store.backup import restore
from pacenote.store.clubs.rows import Was
from pacenote.store.database import as_it_is, locate, open_database, reader_of, writer_of
from tests.consulting import steps_of
from tests.distance import THE_HOST
from tests.hosts import open_host, settle

SAMPLES = sorted((Path(__file__).parents[1] / "formats").glob("database-*.sql"))


def load(sample, path):
    with closing(sqlite3.connect(path)) as connection:
        connection.executescript(sample.read_text(encoding="utf-8"))
    return path


def dump(path):
    with closing(sqlite3.connect(path)) as connection:
        return list(connection.iterdump())


def play_on(host, table_id):
    """One more move by whoever is waited for."""
    settle(host, table_id)
    with host.table(table_id) as table:
        match = table.match
        assert not isinstance(match.pending, Roll)
        seat = table.awaited()[0]
        text = match.rules.write_move(match.rules.choices(match.view(seat))[0])
        moves.move(table, table.version, seat, text)


@pytest.mark.parametrize("sample", SAMPLES, ids=lambda path: path.stem)
def test_every_released_schema_opens_and_its_tables_play_on(sample, database, tmp_path):
    if "://" in database:
        restore(load(sample, tmp_path / "old.db"), database)
    else:
        load(sample, database)
    with closing(open_host(database)) as host:
        racing = [listing.id for listing in host.listings() if not listing.finished]
        assert racing
        for table_id in racing:
            before = steps_of(host, table_id)
            play_on(host, table_id)
            with closing(open_host(database)) as restarted:
                after = steps_of(restarted, table_id)
            assert after[: len(before)] == before != after


def test_schema_5_keeps_links_chat_terms_sealed_and_saved_orders_and_alerts(tmp_path):
    sample = SAMPLES[0].with_name("database-5.sql")
    with closing(open_host(load(sample, tmp_path / "old.db"))) as host:
        post, live = sorted(host.listings(), key=lambda listing: listing.game)
        with host.table(live.id) as table:
            held = host.store.browsers.links("b" * 64, live.id)
            assert access_to(table.meta, held, False).seats == (0,)
            assert (table.remarks[-1].speaker, table.remarks[-1].text) == ("Zoë", "Bonne route !")
        with host.table(post.id) as table:
            assert (table.meta.terms.at, table.meta.terms.zone) == ("20:00", "Europe/Paris")
            assert (table.awaited(), table.match.open_steps()) == ([1, 2], [])
            assert table.meta.plans[2].saved
        assert host.store.alerts.of_table(post.id)[1].zone == "Europe/London"


def test_a_released_tables_rematch_is_raced_under_the_corrected_rules(tmp_path):
    with closing(open_host(load(SAMPLES[0], tmp_path / "old.db"))) as host:
        with host.table("22035f26cf747c3ac32e183a") as old:
            controls.close(old, THE_HOST)
            rematch = host.rematch(old, THE_HOST)
        with host.table(rematch) as new:
            today = new.match.game.options({}).loss_cards
            assert new.match.options.loss_cards == today != old.match.options.loss_cards


def test_a_released_stand_in_is_still_in_the_record_and_in_a_copys(database, tmp_path):
    with closing(sqlite3.connect(load(SAMPLES[0], tmp_path / "old.db"))) as stored, stored:
        handed = '{"pace":"live","stand_ins":{"1":"club"}'
        stored.execute("UPDATE tables SET sitting = replace(sitting, ?, ?)", (handed[:14], handed))
    restore(tmp_path / "old.db", database)
    with closing(open_host(database)) as host:
        live = "22035f26cf747c3ac32e183a"
        for table_id in live, host.practise(live):
            with host.table(table_id) as table:
                (stint,) = json.loads(write_record(table.match))["stand_ins"]
            assert (stint["seat"], stint["why"], stint["bot"]) == (2, "handed", "club")


def test_a_released_desk_still_knows_what_came_by_post_and_who_has_the_seed(database, tmp_path):
    with closing(sqlite3.connect(load(SAMPLES[0], tmp_path / "old.db"))) as stored, stored:
        pace = '{"pace":"correspondence"'
        noted = pace + ',"relayed":{"0":"0: P1 | 3"},"file_taken":true'
        stored.execute("UPDATE tables SET sitting = replace(sitting, ?, ?)", (pace, noted))
    restore(tmp_path / "old.db", database)
    with closing(open_host(database)) as host:
        (post,) = (listing for listing in host.listings() if listing.game == "bobsleigh")
        with host.table(post.id) as table:
            assert read_papers(table.meta.papers).relayed == {0: "0: P1 | 3"}
            assert table.meta.seed_taken
            assert (table.meta.terms.at, table.meta.plans[2].saved) == ("20:00", True)


def test_a_released_desk_that_was_closed_no_longer_counts_as_going_on(tmp_path):
    with closing(sqlite3.connect(load(SAMPLES[0], tmp_path / "old.db"))) as stored, stored:
        pace = '{"pace":"correspondence"'
        noted = pace + ',"relayed":{"0":"0: P1 | 3"},"closed":true'
        stored.execute("UPDATE tables SET sitting = replace(sitting, ?, ?)", (pace, noted))
    with closing(open_host(tmp_path / "old.db")) as host:
        for listing in host.listings():
            if listing.game != "bobsleigh":  # Some of them have the same dice.
                host.delete(listing.id)
        (post,) = host.listings()
        with host.table(post.id) as table:
            assert not table.hints
            assert host.store.copies.original(table.match.dice.commitment) is None


def test_a_file_is_kept_as_it_was_before_an_upgrade_and_only_then(tmp_path, caplog):
    path = load(SAMPLES[0], tmp_path / "old.db")
    before = dump(path)
    for _ in range(2):
        open_database(path).dispose()
    (kept,) = tmp_path.glob("old.db.before-*")
    assert dump(kept) == before != dump(path)
    assert kept.stat().st_mode & 0o077 == 0
    assert str(kept) in caplog.text


def test_the_kept_copy_replaces_no_file(tmp_path, monkeypatch):
    monkeypatch.setattr(upgrade.time, "strftime", lambda *_: "today")
    other = tmp_path / "old.db.before-today"
    other.write_text("mine")
    open_database(load(SAMPLES[0], tmp_path / "old.db")).dispose()
    assert other.read_text() == "mine"
    assert dump(tmp_path / "old.db.before-today-2") == dump(load(SAMPLES[0], tmp_path / "same.db"))


def at_schema(database, schema):
    engine = reader_of(locate(database))
    with writer_of(engine).begin() as connection:
        upgrade.migrate(connection, schema)
    engine.dispose()


def layout(path):
    """Every table's columns, keys and indexes, as SQLite reports them."""
    query = """
        SELECT m.name, c.* FROM sqlite_master m, pragma_table_xinfo(m.name) c;
        SELECT m.name, k."table", k."from", k."to", k.on_delete
            FROM sqlite_master m, pragma_foreign_key_list(m.name) k;
        SELECT name, sql FROM sqlite_master WHERE type = 'index'
    """
    with closing(sqlite3.connect(path)) as connection:
        return [set(connection.execute(part)) for part in query.split(";")]


def test_the_first_migration_makes_the_first_released_schema(tmp_path):
    at_schema(tmp_path / "new.db", upgrade.schemas()[-1])
    assert layout(tmp_path / "new.db") == layout(load(SAMPLES[0], tmp_path / "old.db"))


def test_an_upgrade_that_fails_changes_nothing(database, tmp_path, monkeypatch):
    at_schema(database, "5")
    with as_it_is(database) as (engine, _):
        before = set(inspect(engine).get_table_names())
    folder = shutil.copytree(upgrade.MIGRATIONS, tmp_path / "migrations")
    (folder / "versions" / "faulty.py").write_text(
        f"from alembic import op\nrevision, down_revision = 'x', {json.dumps(upgrade.schemas()[0])}"
        "\ndef upgrade():\n    op.execute('DROP TABLE log')\n    op.execute('DROP TABLE absent')\n"
    )
    with monkeypatch.context() as patch:
        patch.setattr(upgrade, "MIGRATIONS", folder)
        with pytest.raises(BadInput, match="absent"):
            open_database(database)
    with as_it_is(database) as (engine, schema):
        assert schema == "5"
        assert set(inspect(engine).get_table_names()) == before
    assert not list(tmp_path.glob("*.before-*"))
    open_database(database).dispose()


@pytest.mark.slow
def test_processes_that_start_together_all_start(database):
    program = (
        "import sys, psycopg; from pacenote.store.database import open_database\n"
        "print(flush=True); sys.stdin.read(); open_database(sys.argv[1])"
    )
    command, pipe = [sys.executable, "-c", program, database], subprocess.PIPE
    servers = [subprocess.Popen(command, stdin=pipe, stdout=pipe) for _ in range(3)]
    for server in servers:
        with server.stdout:
            server.stdout.readline()
    for server in servers:
        server.stdin.close()
    assert [server.wait() for server in servers] == [0, 0, 0]
    with as_it_is(database) as (_, schema):
        assert schema == upgrade.schemas()[0]


def test_queued_messages_and_addresses_outlast_the_coming_of_languages(database):
    at_schema(database, "8")
    worded = {
        "opens": ("Monte is open", "Monte is open at The Club. It closes on Monday."),
        "closes": ("Monte closes soon", "You have yet to finish Monte, which closes on Monday."),
        "final": ("You are in the final of X is open", "The final of X is open is drawn."),
    }
    with as_it_is(database) as (engine, _), writer_of(engine).begin() as connection:
        queue = "INSERT INTO outbox VALUES (:id, 's', :subject, :text, '/rounds/r1', 9, 0, '', 0)"
        for kind, (subject, said) in worded.items():
            connection.execute(text(queue), {"id": kind, "subject": subject, "text": said})
        row = "'s', 'a@example.org', 'm', 0, 'b', 'a', 0, 'confirmed', 'b', true, '', 0, 0"
        connection.execute(text(f"INSERT INTO addresses VALUES ({row})"))
    with closing(open_host(database)) as host:
        queued, address = host.store.alerts.to_send(0), host.store.alerts.address("s")
    assert {(m.id, m.kind, m.round_id) for m in queued} == {(kind, kind, "r1") for kind in worded}
    assert (address.kind, address.language) == ("mail", "en")


def test_a_corrected_result_that_was_kept_in_words_is_kept_as_figures(database):
    at_schema(database, "8")
    worded = {"a": "5:32, 0:44.88", "b": "12th", "c": "retired", "d": ""}
    with as_it_is(database) as (engine, _), writer_of(engine).begin() as connection:
        (found := MetaData()).reflect(connection)

        def add(name, **values):
            table = found.tables[name]
            blank = {c.name: "x" if c.foreign_keys else c.type.python_type() for c in table.c}
            connection.execute(table.insert().values(blank | {"id": "x"} | values))

        for name in "clubs", "members", "seasons", "rounds":
            add(name)
        for key, detail in worded.items():
            add("corrections", id=key, kind="corrected" if detail else "lifted", detail=detail)
    with closing(open_host(database)) as host, host.store.clubs.writing() as books:
        assert {each.id: each.was for each in books.corrections.all(round_id="x")} == {
            "a": Was("finished", 0, (332, 44.88)),
            "b": Was("finished", 12, ()),
            "c": Was("retired", 0, ()),
            "d": None,
        }
        books.rounds.delete(id="x")
        assert not books.corrections.all(round_id="x")
