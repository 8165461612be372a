"""The backs of the gear cards, in today's rules and in races that were stored under version 1."""

import json
from fractions import Fraction
from itertools import product
from pathlib import Path

import pytest

import pacenote
from pacenote.core.errors import BadInput
from pacenote.files.records import load_record
from pacenote.games.rallyman.game import GAME
from pacenote.games.rallyman.ui.printing.card_backs import backs_by_dice
from pacenote.hosting.transcript import opening_record

BOX = (20, 0, 0), (26, 0, 0), (9, 9, 9), (2, 13, 13), (1, 15, 14)
SIXTHS = (4, 1, 1), (4, 1, 1), (2, 2, 2), (2, 2, 2), (0, 3, 3)
RELEASED = Path(__file__).parents[2] / "formats" / "version-1-card-backs.json"


def test_a_new_race_has_the_boxs_cards_and_says_which_rules_it_has():
    record = json.loads(pacenote.Race("first-gear", seats=["you"]).record())
    assert (record["rules"], record["options"]["loss_cards"]) == (2, [list(p) for p in BOX])


def test_any_counts_will_do_but_none_at_all():
    assert GAME.options({"loss_cards": [[0, 0, 1], [700, 2, 3], *BOX[2:]]}).loss_cards[1][0] == 700
    with pytest.raises(BadInput, match="gear 2 has no cards"):
        GAME.options({"loss_cards": [[1, 0, 0], [0, 0, 0], *BOX[2:]]})


@pytest.mark.parametrize("left_out", [False, True])
def test_a_version_1_race_replays_verifies_and_is_saved_with_its_own_cards(tmp_path, left_out):
    data = json.loads(RELEASED.read_bytes())
    if left_out:
        data["options"] = {}
    (path := tmp_path / "race.json").write_text(json.dumps(data), encoding="utf-8")
    assert pacenote.verify(path).fair
    match = load_record(path)
    assert match.finished
    assert match.options.loss_cards == SIXTHS
    assert json.loads(pacenote.replay(path).record()) == json.loads(RELEASED.read_bytes())
    assert json.loads(opening_record(match))["rules"] == 1


def test_that_race_could_not_have_happened_with_the_boxs_cards(tmp_path):
    data = json.loads(RELEASED.read_bytes()) | {"rules": 2, "options": {}}
    (path := tmp_path / "race.json").write_text(json.dumps(data), encoding="utf-8")
    with pytest.raises(BadInput, match=r"the back of card [12] cannot show"):
        load_record(path)


def test_a_race_that_follows_a_version_1_race_has_the_boxs_cards_unless_they_were_house_rules():
    usual, house = (
        GAME.options({"sisu": False}, 1),
        GAME.options({"Loss_Cards": [[1, 2, 3]] * 5}, 1),
    )
    assert GAME.corrected(usual, 1) == GAME.options({"sisu": False})
    assert GAME.corrected(house, 1) == house
    assert GAME.corrected(usual, 2) == usual


@pytest.mark.parametrize("pile", [*BOX, *SIXTHS, (0, 0, 1), (5, 1, 1), (100, 97, 3)])
def test_ordinary_dice_give_the_piles_exact_odds(pile):
    spans = [each.split("–") for each in backs_by_dice(pile)]
    falls = ["".join(fall) for fall in product("123456", repeat=max(len(s[0]) for s in spans))]
    *backs, again = (sum(span[0] <= fall <= span[-1] for fall in falls) for span in spans)
    assert sum(backs) + again == len(falls)
    assert [Fraction(n, sum(backs)) for n in backs] == [Fraction(n, sum(pile)) for n in pile]
