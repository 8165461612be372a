"""Le Grand Cirque in another language: nothing is left in English but what users wrote."""

import re
from importlib.resources import files
from typing import get_args

import pytest
from msgspec.structs import replace

from pacenote.core.errors import BadInput
from pacenote.core.language import speaking
from pacenote.files.courses import shipped_course
from pacenote.games.cirque import drawing, events, phases, words
from pacenote.games.cirque.game import GAME
from pacenote.games.cirque.pack import Action, Question
from pacenote.games.cirque.rules import waiting
from pacenote.games.cirque.ui.web.beats import beats
from tests.games.cirque.test_narration import KINDS, NAMES, PACK, examples, told
from tests.games.cirque.ui.web import ring
from tests.languages import french, plain_words, pseudo

OWN = (*NAMES, "The Sundial", "Miss Pym", "The Goat", "butts", "It dozes off", "finds a sovereign")


@pytest.mark.parametrize("kind", KINDS, ids=lambda kind: kind.__name__)
def test_every_event_is_told_and_shown_in_the_readers_language(kind):
    for event in examples(kind):
        event = replace(event, weapon="cane") if kind is events.Fought else event
        with speaking(pseudo()):
            shown = [beat.text + ring.words(beat.html) for beat in beats(NAMES, event)]
            assert plain_words(" ".join([told(event), *shown]), OWN) == [], event


def test_two_readers_of_one_event_each_have_their_own_words():
    event = events.Acted(0, PACK.steam.actions[2], -3, rolls=False)
    with french():
        assert told(event) == "Ann tente «\u00a0Forcer\u00a0» (−3 PE, effort)."
    assert told(event) == "Ann ventures Strain (−3 EP, stress)."


def test_a_packs_own_words_stay_even_where_the_catalogue_has_them():
    own = Question("Where?", "London", ("Black",))
    with french():
        assert "Gates" in told(events.Acted(0, Action(name="Gates", energy=0, dice=1), 0, False))
        assert words.quiz(own) == ("Where?", ["Black", "London"], "London")


def test_each_question_keeps_three_different_answers_in_the_order_of_its_moves():
    for question in PACK.questions:
        with french():
            ask, offered, answer = words.quiz(question)
        assert ask != question.ask
        assert len(set(offered)) == 3
        assert offered.index(answer) == question.offered.index(question.answer)


@pytest.mark.parametrize("name", GAME.courses)
def test_a_board_is_drawn_in_each_language(name):
    circuit = shipped_course(name).layout
    english = drawing.course_svg(circuit)
    with speaking(pseudo()):
        drawn = ring.words(drawing.course_svg(circuit))
    names = [circuit.name, *(line.name for line in (circuit.start, *circuit.lap))]
    assert plain_words(drawn, filter(None, names)) == []
    assert drawing.course_svg(circuit) == english


def test_every_roll_that_the_rules_ask_for_has_a_name():
    charts = [f"{name} chart" for name in get_args(phases.ChartName)]
    names = [name for name, _ in waiting._PLAIN_ROLLS.values()]
    assert [words.roll(name) for name in (*charts, *names)] == [*charts, *names]


@pytest.mark.parametrize(
    "move", ["straight", "mend", "right", "unwind", "manhandle 9 toward 0", "left twice"]
)
def test_a_refusal_is_translated(move):
    match = ring.sprint()
    with speaking(pseudo()), pytest.raises(BadInput) as refusal:
        match.rules.check(match.state, match.pending.seats[0], match.rules.read_move(move))
    assert plain_words(refusal.value.problem, ["unwind", "left twice"]) == []


def test_the_french_rules_have_the_same_figures_and_marks():
    def marks(name):
        text = (files("pacenote.games.cirque.ui") / name).read_text("utf-8")
        return re.findall(r"(?m)^#+|^\d+\.|</?mark>|\[R]|`[^`]+`", text)

    assert marks("rules.fr.md") == marks("rules.md")
