import json
import sys
from contextlib import closing

import pytest

from pacenote.core.errors import BadInput
from pacenote.store.database import locate, open_database, shown
from pacenote.store.log import LoggedStep
from pacenote.store.store import Change, Overtaken
from tests.consulting import steps_of
from tests.distance import move, seated
from tests.hosts import eventually, new_match, open_host
from tests.postgres import PASSWORD


def refusal(url):
    with pytest.raises(BadInput) as refused:
        open_database(url)
    return str(refused.value)


@pytest.mark.parametrize(
    "url",
    [
        "postgresql://ann:s3cret@/races?host={0}",
        "postgres://ann@/races?host={0}&password=s3cret",
        "postgresql+psycopg2://ann:s3cret@/races?host={0}&nonsense=1",
        "postgresql://ann:a@s3cret@/races?host={0}",
        "postgresql://ann:s3cret@:port/races?host={0}",
        "postgresql://ann:s3cret@/races?host={0}&port=x",
        "postgresql:/ann:s3cret@/races?host={0}",
        "mysql://ann:s3cret@/races?host={0}",
        "host={0} password=s3cret",
    ],
)
def test_no_refusal_shows_the_password(url, tmp_path, monkeypatch):
    """Each names an empty folder as the place of its socket."""
    monkeypatch.chdir(tmp_path)
    assert "s3cret" not in refusal(url.format(tmp_path))
    assert list(tmp_path.iterdir()) == []


def test_a_database_is_named_without_its_password():
    url = locate("postgres://ann:s3cret@localhost:5433/races?sslpassword=s3cret")
    assert shown(url) == "postgresql://ann@localhost:5433/races"


def test_without_the_driver_the_extra_is_named(monkeypatch, tmp_path):
    monkeypatch.setitem(sys.modules, "psycopg", None)
    assert ".[postgres]" in refusal(f"postgresql:///races?host={tmp_path}")


@pytest.mark.slow
def test_a_database_that_cannot_be_used_says_why(postgres):
    wrong = postgres.new_database().replace(PASSWORD, "s3cret")
    assert "authentication failed" in refusal(wrong)
    assert "does not exist" in refusal(postgres.url("absent"))
    postgres.execute("CREATE DATABASE latin ENCODING LATIN1 TEMPLATE template0")
    assert "UTF8" in refusal(postgres.url("latin"))


@pytest.fixture
def pair(postgres):
    url = postgres.new_database()
    with closing(open_host(url)) as here, closing(open_host(url)) as there:
        yield here, there


def listening(host, table_id):
    heard = []
    with host.table(table_id) as table:
        host.broadcaster.join(table, heard.append, 0)
    return heard


def told(heard):
    return [step["text"] for text in heard for step in json.loads(text)["steps"]]


@pytest.mark.slow
def test_only_what_another_process_has_stored_is_heard_of(pair):
    here, there = pair
    own, undone, stored = (here.create(new_match()) for _ in range(3))
    heard = []
    here.store.listen(heard.append, lambda: ["listening"])
    eventually(lambda: heard)
    move(here, own, 0, "tyres asphalt")
    with pytest.raises(Overtaken):
        there.store.append(undone, 7, 0, Change([LoggedStep("late")]))
    move(there, stored, 0, "tyres asphalt")
    eventually(lambda: stored in heard)
    assert heard == ["listening", stored]


@pytest.mark.slow
def test_listeners_catch_up_after_the_database_restarts(pair, postgres, caplog):
    here, there = pair
    made = seated(here, new_match())
    heard = listening(here, made.id)
    here.start()
    move(there, made.id, 0, "tyres asphalt")
    eventually(lambda: told(heard))
    with pytest.MonkeyPatch.context() as deaf:
        # So that the move is sure to fall in the gap.
        deaf.setattr(here.store._listener, "_connect", lambda: 1 / 0)
        with postgres.stopped():
            eventually(lambda: "cannot be heard" in caplog.text)
        move(there, made.id, 0, "1")
        assert told(heard) == ["seat 1: tyres asphalt"]
    eventually(lambda: told(heard) == steps_of(there, made.id))
    there.delete(made.id)
    eventually(lambda: heard[-1] is None)
    assert PASSWORD not in caplog.text
