"""Bobsleigh files in released formats keep opening. Add samples here, and never rewrite one."""

from pathlib import Path

import pacenote
from pacenote.files.records import load_record

HERE = Path(__file__).parent
RECORD = HERE / "bobsleigh-finished-1.json"


def test_a_format_1_course_opens():
    course = pacenote.load_course(HERE / "bobsleigh-course-1.toml")
    assert course.name == "Piste de l'Écho"
    assert course == pacenote.replay(RECORD).course


def test_a_format_1_record_has_the_result_and_the_times_that_its_players_saw():
    standings = [(row.name, row.seconds) for row in pacenote.replay(RECORD).standings]
    assert standings == [("Club", 104.05), ("Zoë", 104.87), ("Bo", None)]
    bobs = [bob for team in load_record(RECORD).state.teams for bob in team.bobs]
    assert [[descent.time for descent in bob.descents] for bob in bobs] == [
        [3487, 3493, 3507],
        [None],
        [3492, 3502],
        [3489, 3469, 3447],
    ]
