"""A download holds Johnny Lightning's answers only once they have been given."""

import json

import pytest

import pacenote
from pacenote.core.protocol import Decision, Ruling
from pacenote.core.record import read_record, write_record
from pacenote.games.cirque.moves import Answer
from pacenote.games.cirque.packs import KEPT_BACK
from pacenote.games.cirque.phases import Quizzing
from pacenote.games.cirque.rulings import CallLightning
from pacenote.hosting import controls
from pacenote.hosting.meta import REFEREE
from pacenote.kit.registry import find_game
from tests.consulting import quick_match, raced
from tests.distance import THE_HOST, bearer, seated


def answers(record):
    return {each["answer"] for each in record["options"]["pack"]["questions"]} - {KEPT_BACK.answer}


@pytest.mark.parametrize("who", ["watcher", "player", "host", "referee"])
def test_only_the_referee_downloads_the_answers_during_the_race(client, host, who):
    made = seated(host, match := quick_match("cirque", ("Ann", "Bo"), lightning=True))
    with host.table(made.id) as table:
        referee = controls.reissue(table, THE_HOST, REFEREE)
    link = {"watcher": "", "player": made.seats[0], "host": made.host, "referee": referee}[who]
    record = client.get(f"/tables/{made.id}/record", headers=bearer(link)).json()
    every = {each.answer for each in match.options.pack.questions}
    assert answers(record) == (every if who == "referee" else set())


def test_an_export_gains_each_answer_once_it_is_given_and_replays_all_along(tmp_path):
    match = raced(quick_match("cirque", ("Ann", "Bo"), lightning=True), "random", steps=10)
    match.play(Ruling(CallLightning()))
    while not isinstance(match.state.phase, Quizzing):
        raced(match, "random", steps=len(match.steps) + 1)
    question = match.options.pack.questions[match.state.phase.question]
    for known in set(), {question.answer}:
        record = json.loads(write_record(match))
        assert answers(record) == known
        assert read_record(record, find_game).state == match.state
        if not known:
            match.play(Decision(0, Answer(question.offered.index(question.answer))))
    (path := tmp_path / "own.json").write_text(write_record(match, private=True), encoding="utf-8")
    assert json.loads(pacenote.replay(path).record(private=True)) == json.loads(path.read_bytes())
    assert len(answers(json.loads(path.read_bytes()))) > 50
