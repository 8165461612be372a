"""A game needs nothing of its own for attempts in a contest."""

import pytest

from pacenote.files.courses import shipped_course
from pacenote.kit.contests import Attempt
from tests.consulting import race_on
from tests.hosts import bob_match, eventually


@pytest.mark.parametrize("advised", ["this course", "another course", "another browser"])
def test_a_bobsleigh_attempt_is_timed_and_marked_only_by_advice_that_helps(host, advised):
    match = bob_match(["Ann"])
    attempt = Attempt("winter cup", host.store.kept_courses.keep(match.course, match.options))
    table_id = host.create(match, origin="trial", attempt=attempt)
    host.store.browsers.remember("Ann's", table_id, "her link")

    other = shipped_course(match.game.default_course)
    host.attempts.note_advice(
        "Bo's" if advised == "another browser" else "Ann's",
        other if advised == "another course" else match.course,
    )
    race_on(host, table_id)
    eventually(lambda: host.attempts.runs("bobsleigh")[0].luck is not None)

    (run,) = host.attempts.runs("bobsleigh", "winter cup")
    with host.table(table_id) as table:
        assert run.seconds == table.match.pending.standings[0].seconds
    assert (run.driver, run.attempts, run.hinted) == ("Ann", 1, advised == "this course")
