import pytest

from pacenote.core.errors import IllegalMove
from tests.games.bobsleigh.ice import Ice


def test_a_small_run_is_told_bob_by_bob():
    ice = Ice("standard combination", ("Ann", "Bo"), runs=1)
    assert ice.race("5 1+6", "P1 5T 16S; bob 2 1S 1S", "4S 25T").told() == [
        "Run 1 of 1. Off the push: Ann 4.99, Ann/2 5.00, Bo 5.00.",
        "Bend 1, best line 5: Ann −0.01; Ann/2 +0.03, carrying 1; Bo is clean.",
        "Bend 2, best lines 1 and 6: Ann is clean; Ann/2 crashes; Bo +0.02.",
        "Ann is fastest in run 1, in 14.96 s.",
        "Ann wins, in 14.96 s.",
    ]


def test_hundreds_of_bobs_take_no_more_lines():
    ice = Ice(seats=[f"P{n}" for n in range(300)], runs=1)
    told = ice.race("6", *["6T", "1T", "3S"] * 100).told()
    assert told[1] == (
        "Bend 1, best line 6: 100 gaining, 100 losing time; P1, P4, P7, P10 and 96 others crash."
    )
    assert len(told) == 4
    assert max(map(len, told)) < 120


@pytest.mark.parametrize("text", ["P1! 3S 25T -S; bob 2 E2 3S 3S 4T", "bob 3 P12 123456T", "nmr"])
def test_a_sheet_is_written_as_it_is_read(text):
    rules = Ice().rules
    assert rules.write_move(rules.read_move(text.lower())) == text


def test_two_sets_of_orders_for_one_bob_are_refused():
    with pytest.raises(IllegalMove, match="bob 1 has two sets"):
        Ice().send("3S; 4S")
