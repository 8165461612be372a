import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from sqlalchemy.exc import IntegrityError

from pacenote.core.errors import BadInput
from pacenote.store.database import default_path, open_database
from pacenote.store.log import LoggedStep, TakeBack
from pacenote.store.schema import metadata
from pacenote.store.store import Change, Listing, Opening, Stale, Store


@pytest.fixture
def store(database):
    store = Store(open_database(database))
    listing = Listing("t", "rallyman", "'; DROP TABLE log; --", ["Zoë"], "raced", False)
    store.create(listing, Opening("{}", False, "raced"), [LoggedStep("first")])
    yield store
    store.close()


def test_the_migrations_build_the_schema_that_the_code_expects(store):
    with store.engine.connect() as connection:
        assert compare_metadata(MigrationContext.configure(connection), metadata) == []


def test_the_default_database_is_in_the_data_folder():
    open_database(None).dispose()
    assert default_path().is_file()
    assert default_path().parent.name == "pacenote"


def test_a_new_file_may_have_any_name_and_is_private(tmp_path):
    path = tmp_path / "new folder 100%" / "a?b.db"
    open_database(path).dispose()
    assert path.stat().st_mode & 0o077 == 0
    assert list(path.parent.iterdir()) == [path]


def test_a_database_that_others_could_read_is_made_private(tmp_path):
    path = tmp_path / "copied.db"
    path.touch()
    path.chmod(0o644)
    with closing(Store(open_database(path))) as store:
        store.operator.link()
        assert [each.stat().st_mode & 0o777 for each in tmp_path.iterdir()] == [0o600] * 3


def test_sqlite_waits_for_the_drive_itself(tmp_path):
    with closing(Store(open_database(tmp_path / "a.db"))) as store, store.writer.begin() as writing:
        for pragma, wanted in [("synchronous", 2), ("fullfsync", 1)]:
            assert writing.exec_driver_sql(f"PRAGMA {pragma}").scalar() == wanted


def test_writers_side_by_side_all_get_their_turn(store):
    with ThreadPoolExecutor(20) as pool:
        list(pool.map(lambda n: store.browsers.remember("browser", "t", f"link {n}"), range(60)))
    assert len(store.browsers.links("browser", "t")) == 60


def test_a_change_that_fails_half_way_leaves_nothing(store):
    with pytest.raises(IntegrityError) as failure:
        store.append("t", 0, 0, Change([LoggedStep("sealed orders")], finished=True))
    assert "sealed orders" not in str(failure.value)
    assert (store.revision("t"), store.news("t").entries) == (0, [LoggedStep("first")])


def test_names_are_stored_as_text(store):
    (listing,) = store.listings()
    assert (listing.course, listing.drivers) == ("'; DROP TABLE log; --", ["Zoë"])


def test_an_append_against_an_old_position_adds_nothing(store):
    store.append("t", 0, 1, Change([LoggedStep("second"), TakeBack(1)]))
    with pytest.raises(Stale):
        store.append("t", 0, 3, Change([LoggedStep("late"), LoggedStep("later")], finished=True))
    assert store.news("t").entries == [LoggedStep("first"), LoggedStep("second"), TakeBack(1)]
    assert not store.listings()[0].finished


def test_deleting_a_table_deletes_its_log_and_ends_its_appends(store):
    store.delete("t")
    with pytest.raises(Stale):
        store.append("t", 0, 1, Change([LoggedStep("second")]))
    assert (store.listings(), store.news("t")) == ([], None)


def test_a_file_that_is_no_database_is_refused_and_left_alone(tmp_path):
    path = tmp_path / "notes.txt"
    path.write_text("my notes " * 100)
    with pytest.raises(BadInput, match=r"notes\.txt: it cannot be opened as a database.*--db"):
        open_database(path)
    assert path.read_text() == "my notes " * 100


def test_a_newer_database_is_refused(tmp_path):
    path = tmp_path / "newer.db"
    open_database(f"sqlite:///{path}").dispose()
    with closing(sqlite3.connect(path)) as connection, connection:
        connection.execute("UPDATE alembic_version SET version_num = '999'")
    with pytest.raises(BadInput, match="Upgrade Pacenote"):
        open_database(path)


@pytest.mark.parametrize("url", ["sqlite://", "nonsense://", "://"])
def test_a_url_that_names_no_file_is_refused(url):
    with pytest.raises(BadInput, match="sqlite:///PATH"):
        open_database(url)
