"""Courses that are kept for notes and printing neither pile up nor stay for ever."""

from datetime import UTC, datetime, timedelta

import pytest
from fastapi.testclient import TestClient
from sqlalchemy import select, update

from pacenote.kit.contests import Attempt
from pacenote.store import kept_courses as keeping
from pacenote.store.schema import starts, studies
from pacenote.web.app import create_app
from tests.hosts import new_match


def keep(host, name):
    match = new_match(name=name)
    return host.store.kept_courses.keep(match.course, match.options)


def kept(host):
    with host.store.engine.connect() as connection:
        return set(connection.scalars(select(studies.c.id)))


def age(host, days):
    then = (datetime.now(UTC) - timedelta(days)).isoformat()
    with host.store.writer.begin() as connection:
        connection.execute(update(studies).values(used=then))
        connection.execute(update(starts).values(at=then))


def run_on(host, course_id):
    return host.create(new_match(), origin="trial", attempt=Attempt("contest", course_id))


@pytest.mark.parametrize("limit", ["MOST_KEPT", "MOST_CHARACTERS"])
def test_past_a_limit_the_longest_unused_makes_room(host, monkeypatch, limit):
    raced, first, _, third = (keep(host, name) for name in "ABCD")
    run_on(host, raced)
    each = 1 if limit == "MOST_KEPT" else len(host.store.kept_courses.read(first))
    monkeypatch.setattr(keeping, limit, 3 * each)
    assert keep(host, "B") == first
    newest = keep(host, "E")
    assert kept(host) == {raced, first, third, newest}


def test_a_course_lapses_unless_it_is_used_or_has_a_run(host):
    raced, read, unused = (keep(host, name) for name in "ABC")
    run = run_on(host, raced)
    age(host, 29)
    host.store.kept_courses.sweep()
    assert kept(host) == {raced, read, unused}
    age(host, 31)
    host.store.kept_courses.open(new_match().game, read)
    host.scheduler.go_round()
    assert (kept(host), host.store.attempts.started()) == ({raced, read}, {"contest": 1})
    host.delete(run)
    host.store.kept_courses.sweep()
    assert (kept(host), host.store.attempts.started()) == ({read}, {})

    client = TestClient(create_app(host), base_url="http://127.0.0.1")
    for path in (f"notes/{unused}", f"print/course/{unused}", f"trial/{unused}/1"):
        answer = client.get(f"/games/rallyman/{path}")
        assert (answer.status_code, "30 days after its last use" in answer.text) == (404, True)
