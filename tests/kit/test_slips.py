"""An author's slip is refused when the game is loaded, with its method and its cure."""

from dataclasses import replace

import pytest

from pacenote.kit import Decide, Die, Progress, Roll, Struct, d6
from pacenote.kit.slips import Slip
from tests.pig import GAME, Pig, State


class Loose(Struct):
    scores: tuple[int, ...] = (0, 0)


SLIPS = [
    ("pending", Roll("die", 0, (Die.of("the hoof", {1: 2, 2: 3}),)), "each face as text"),
    ("pending", Roll("die", 0, d6("the die")), "a tuple of dice"),
    ("pending", Decide(0), "a tuple of seats"),
    ("pending", Decide((2,)), "counted from 0"),
    ("pending", None, "Return a Decide"),
    ("decided", State((0, 0)), "the next state and a list of events"),
    ("rolled", (State((0, 0)), None), "the next state and a list of events"),
    ("resigned", State((0, 0)), "the next state and a list of events"),
    ("opening", State([0, 0]), "a changeable list as State.scores"),
    ("rolled", (State((0, {})), []), r"a changeable dict as State.scores\[1\]"),
    ("view", Loose(), "a changeable Loose"),
    ("choices", "roll", "at least one move"),
    ("choices", (), "at least one move"),
    ("progress", Progress(9, (0,)), "a whole number for each seat"),
    ("progress", Progress(9, (0, 0), notes={0: "dry"}), "a text for each seat"),
]


def loaded_with(name, method):
    method.__name__ = name
    return replace(GAME, rules=type("Slipped", (Pig,), {name: method}))


@pytest.mark.parametrize(("name", "gives", "cure"), SLIPS)
def test_a_slip_is_named_with_its_place_and_its_cure(name, gives, cure):
    with pytest.raises(Slip, match=rf"test_slips.py, line \d+: `{name}` gives.*{cure}"):
        loaded_with(name, lambda *_: gives)


def test_any_other_fault_is_left_for_the_race_that_meets_it():
    assert loaded_with("rolled", lambda *_: 1 / 0).name == "pig"
