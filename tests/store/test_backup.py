import errno
import sqlite3
from contextlib import closing
from threading import Event, Thread

import pytest
from sqlalchemy import select

from pacenote.core.errors import BadInput
from pacenote.hosting import chat
from pacenote.store import backup
from pacenote.store.backup import back_up, restore
from pacenote.store.database import as_it_is
from pacenote.store.log import LoggedStep
from pacenote.store.schema import metadata
from pacenote.store.store import Change, Listing, Opening
from tests.consulting import steps_of
from tests.distance import THE_HOST, move, seated
from tests.hosts import new_match, open_host
from tests.store.test_upgrade import at_schema


def rows(host):
    with host.store.engine.connect() as connection:
        return {t.name: set(connection.execute(select(t))) for t in metadata.sorted_tables}


@pytest.fixture
def file(tmp_path):
    (tmp_path / "backups").mkdir()
    return tmp_path / "backups" / "monday.db"


def test_a_backup_restores_every_row_and_the_race_goes_on_with_the_same_dice(
    host, database, file, tmp_path, request
):
    made = seated(host, new_match(("Zoë",)))
    move(host, made.id, 0, "tyres asphalt")
    host.store.browsers.remember("browser", made.id, made.host)
    host.store.operator.remember("browser", host.store.operator.link())
    with host.table(made.id) as table:
        chat.say(table, THE_HOST, "Good luck 🏁")
    assert back_up(database, file) == 1
    assert list(file.parent.iterdir()) == [file]
    assert file.stat().st_mode & 0o077 == 0
    saved, stored, targets = file.read_bytes(), rows(host), [str(tmp_path / "new.db")]
    if "://" in database:
        targets.append(request.getfixturevalue("postgres").new_database())
    move(host, made.id, 0, "1", "2", "3")
    for target in targets:
        assert restore(file, target) == 1
        with closing(open_host(target)) as restored:
            assert rows(restored) == stored
            move(restored, made.id, 0, "1", "2", "3")
            assert steps_of(restored, made.id) == steps_of(host, made.id)
    assert file.read_bytes() == saved


def test_a_database_that_has_only_been_served_takes_a_backup_and_its_link(host, database, file):
    link = host.store.operator.link()
    back_up(database, file)
    host.store.operator.replace_link()
    host.store.operator.remember("browser", host.store.operator.link())
    restore(file, database)
    assert (host.store.operator.link(), host.store.operator.held_by("browser")) == (link, False)


def test_no_key_comes_from_a_sequence_which_a_restore_would_leave_behind():
    assert [t.name for t in metadata.sorted_tables if t.autoincrement_column is not None] == []


def test_a_backup_made_during_play_is_of_one_moment(host, database, file):
    host.store.create(Listing("t", "g", "c", [], "raced", False), Opening("", False, "raced"), [])
    done, seen = Event(), set()

    def play():
        revision = 0
        while not done.wait(0.001):
            host.store.append("t", revision, revision, Change([LoggedStep("step")]))
            revision += 1

    player = Thread(target=play)
    player.start()
    try:
        while len(seen) < 4 and player.is_alive():
            back_up(database, file, replace=True)
            with closing(sqlite3.connect(file)) as copy:
                query = "SELECT revision, (SELECT count(*) FROM log) FROM tables"
                revision, entries = copy.execute(query).fetchone()
            assert revision == entries
            seen.add(revision)
        assert player.is_alive()
    finally:
        done.set()
        player.join()


def test_a_backup_upgrades_nothing(database, file):
    at_schema(database, "5")
    back_up(database, file)
    for each in (database, file):
        with as_it_is(each) as (_, schema):
            assert schema == "5"


def test_a_file_is_replaced_only_when_asked_and_only_by_a_whole_backup(
    host, database, file, monkeypatch
):
    file.write_text("last week's")
    with pytest.raises(BadInput, match=r"monday\.db: this file exists.*--force"):
        back_up(database, file)

    def full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(backup.os, "fsync", full)
    with pytest.raises(BadInput, match="the disk is full"):
        back_up(database, file, replace=True)
    assert (list(file.parent.iterdir()), file.read_text()) == ([file], "last week's")


def test_a_backup_never_takes_the_place_of_the_database_or_a_folder(tmp_path):
    path = tmp_path / "races.db"
    with closing(open_host(path)) as host:
        host.create(new_match())
        (tmp_path / "alias").symlink_to(path)
        for name in ("races.db", "races.db-wal", "alias", ".", "absent/copy.db", "n" * 300):
            with pytest.raises(BadInput):
                back_up(str(path), tmp_path / name, replace=True)
        assert len(host.listings()) == 1


def test_a_database_that_is_not_there_is_not_made_by_backing_it_up(tmp_path, file):
    with pytest.raises(BadInput, match="no such database"):
        back_up(str(tmp_path / "typo.db"), file)
    assert list(tmp_path.rglob("*.db")) == []


def test_a_restore_overwrites_no_table(host, database, file):
    host.create(new_match())
    back_up(database, file)
    host.create(new_match())
    with pytest.raises(BadInput, match="not empty"):
        restore(file, database)
    assert len(host.listings()) == 2


@pytest.mark.parametrize("kind", ["absent", "empty", "text", "cut short"])
def test_what_is_no_backup_is_not_restored(kind, file, tmp_path):
    at_schema(tmp_path / "whole.db", "head")
    half = (tmp_path / "whole.db").read_bytes()[:10_000]
    if kind != "absent":
        file.write_bytes({"empty": b"", "text": b"my notes " * 100, "cut short": half}[kind])
    with pytest.raises(BadInput, match=r"monday\.db: "):
        restore(file, str(tmp_path / "new.db"))
    assert not (tmp_path / "new.db").exists()
