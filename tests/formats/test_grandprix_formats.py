"""Rally Grand Prix files in released formats keep opening. Never rewrite a sample."""

from pathlib import Path

import pacenote
from pacenote.files.records import load_record

COURSE = Path(__file__).with_name("grandprix-course-1.toml")
RECORD = Path(__file__).with_name("grandprix-finished-1.json")


def test_a_format_1_course_opens():
    course = pacenote.load_course(COURSE)
    assert course.summary == "16 spaces, 3 hazards, Control 7"
    assert course == pacenote.replay(RECORD).course


def test_a_format_1_record_has_the_result_that_its_players_saw():
    rows = [(row.name, row.finished, row.reason) for row in pacenote.replay(RECORD).standings]
    assert rows == [
        ("Di", True, None),
        ("Zoë", False, None),
        ("Cy", False, "crashed"),
        ("Bo", False, "crashed"),
    ]
    state = load_record(RECORD).state
    assert (state.spaces, state.control) == ((11, 3, 7, 17), (4, 3, 7, 5))
