"""Files in released formats keep opening. Add samples here, and never rewrite one."""

import json
from pathlib import Path

import pacenote
from pacenote.core.dice import commitment, throw
from pacenote.core.protocol import Outcome
from pacenote.files.records import load_record

HERE = Path(__file__).parent


def test_a_format_1_course_opens():
    course = pacenote.load_course(HERE / "course-1.toml")
    assert course.name == "Rallye de l'Écho"
    assert course == pacenote.replay(HERE / "finished-1.json").course


def test_a_finished_format_1_record_has_the_result_that_its_players_saw():
    race = pacenote.replay(HERE / "finished-1.json")
    assert [(row.name, row.seconds) for row in race.standings] == [("Zoë", 160), ("Bo", 308)]


def test_a_format_1_seed_still_gives_its_commitment_and_its_rolls():
    match = load_record(HERE / "finished-1.json")
    assert commitment(match.dice.seed) == match.dice.commitment
    rolls = [step for step in match.steps if isinstance(step.given, Outcome)]
    for number, step in enumerate(rolls):
        assert step.given.typed or step.given.faces == throw(match.dice.seed, number, step.pending)


def test_a_private_format_1_record_races_on_to_the_same_end():
    whole = json.loads((HERE / "finished-1.json").read_bytes())["steps"]
    race = pacenote.replay(HERE / "private-1.json")
    for step in whole[len(json.loads(race.record())["steps"]) :]:
        if step.startswith("seat"):
            race.play(step.partition(": ")[2])
    assert json.loads(race.record())["steps"] == whole


def test_a_format_2_record_keeps_its_stand_ins():
    race = pacenote.replay(path := HERE / "stand-ins-2.json")
    assert [(row.name, row.seconds) for row in race.standings] == [("Bot 2", 17), ("Ann", 70)]
    assert json.loads(race.record())["stand_ins"] == json.loads(path.read_bytes())["stand_ins"]
    assert pacenote.verify(path).fair


def test_a_format_1_record_with_the_seats_entropy_still_verifies():
    found = pacenote.verify(HERE / "entropy-1.json")
    assert (found.fair, found.checked, found.entropy[0]) == (True, 48, "Zoë’s lucky words")
