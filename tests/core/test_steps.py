import pytest

from pacenote.core.errors import IllegalMove
from pacenote.core.protocol import Decision, Outcome, Resignation, Ruling
from pacenote.core.steps import read_step, write_step
from tests.regatta import WIND, Options, Regatta, River

RULES = Regatta(River("Reach", 9), Options(), 2)


@pytest.mark.parametrize(
    ("text", "given"),
    [
        ("seat 2: row 3", Decision(1, 3)),
        ("seat 1: resign", Resignation(0)),
        ("referee: set back 2", Ruling(1)),
        ("roll wind: gust", Outcome(("gust",))),
        ("typed wind: calm, gust", Outcome(("calm", "gust"), typed=True)),
    ],
)
def test_each_kind_of_input_is_one_line(text, given):
    assert write_step(RULES, WIND, given) == text
    assert read_step(RULES, WIND, text) == given


def test_case_and_spacing_before_the_move_do_not_matter():
    assert read_step(RULES, WIND, "  SEAT   2 :  Resign ") == Resignation(1)


@pytest.mark.parametrize("text", ["", "row 3", "seat: row 3", "seat 1 row 3", "seat -1: row 3"])
def test_other_text_is_not_a_step(text):
    with pytest.raises(IllegalMove, match="not a step"):
        read_step(RULES, WIND, text)


def test_a_roll_must_name_the_one_that_is_due():
    with pytest.raises(IllegalMove, match="the roll due is 'wind', not 'tide'"):
        read_step(RULES, WIND, "roll tide: gust")
