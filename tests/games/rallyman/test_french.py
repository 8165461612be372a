"""Text that is too rare to be met on a page."""

import pytest

from pacenote.core.chance import Roll
from pacenote.core.errors import BadInput
from pacenote.core.language import speaking
from pacenote.core.protocol import Decision
from pacenote.games.rallyman import events
from pacenote.games.rallyman.commentary import gear_name
from pacenote.games.rallyman.drawing import board
from pacenote.games.rallyman.hand import HANDS
from pacenote.games.rallyman.moves import Attack, Play, Spare, Stay, Stop
from pacenote.games.rallyman.narration import gear_words, narrate
from pacenote.games.rallyman.notation import write_move
from pacenote.games.rallyman.random_rally import random_rally
from pacenote.games.rallyman.rules.why_not import why_not
from pacenote.games.rallyman.ui.browser import BROWSER
from pacenote.games.rallyman.ui.web import real_dice
from tests.games.rallyman.generated import odd_rules, play_out
from tests.hosts import new_match
from tests.languages import french, plain_words, pseudo

NAMES = ("A", "B", "C", "D")
MOVES = [
    *(
        Play(die, **{manner: True})
        for die in range(6)
        for manner in ("shortcut", "secured", "hazard")
    ),
    *map(Play, range(6)),
    *map(Attack, HANDS[::7]),
    *(Stop(), Stay(), Spare()),
]


@pytest.mark.parametrize("seed", range(12))
def test_narration_refusals_and_real_dice_are_translated(seed):
    rules, said = odd_rules(seed, rejoin=600 * (seed % 2)), set()
    with speaking(pseudo()):
        for state, given, happened, _ in play_out(rules, seed):
            said |= {narrate(rules, NAMES, event) for event in happened}
            if isinstance(given, Decision):
                legal = rules.choices(rules.view(state, given.seat))
                for move in (move for move in MOVES if move not in legal):
                    said.add(why_not(rules.setup, state, move).replace(write_move(move), ""))
            elif isinstance(roll := rules.pending(state), Roll) and roll.what != "lot":
                said |= {real_dice.die_label(state, roll, die) for die in roll.dice}
                said |= {real_dice.face_label(roll, face) for face in roll.dice[0].faces}
    known = [road.name for road in rules.setup.roads]
    assert said
    assert [text for text in said if plain_words(text, known)] == []


def test_a_named_corner_needs_no_contraction():
    match = new_match(road="{ corner = 'left', inside = 2, name = 'Le Pressoir' }")
    with french():
        told = narrate(match.rules, ["Zoé"], events.Drove(0, 0, 1, "clear", 0, 1))
    assert told == "Zoé joue le dé 1 et atteint la corde du virage «\xa0Le Pressoir\xa0»."


def test_each_language_has_its_own_lettering_on_the_board():
    road = new_match().rules.setup.roads[0]
    assert ">START<" in board(road).art
    with french():
        assert ">DÉPART<" in board(road).art
    assert ">START<" in board(road).art


def test_a_random_rally_is_stored_in_english_and_described_in_french():
    with french():
        rally = random_rally(-7, 1)
        assert BROWSER.table.describe(rally) == "Un rallye aléatoire, tiré de la graine -7."
    assert rally == random_rally(-7, 1)


def test_a_plan_is_typed_in_the_words_that_the_page_shows():
    with french():
        lines = BROWSER.plans.lines((), {"dice": "1 Gaz 2 raccourci, gas"})
    assert lines[:4] == ["1", "gas", "2 shortcut", "gas"]


@pytest.mark.parametrize("typed", ["Z1-Z2", "W1-W9", "W1", "W1-K2", "?"])
def test_a_mistyped_stage_is_refused_in_french(typed):
    with speaking(pseudo()), pytest.raises(BadInput) as refusal:
        BROWSER.builder.assemble({"typed": typed})
    assert plain_words(refusal.value.problem, ["Val des Vignes"]) == []
    assert "editor" not in refusal.value.cure


def test_gears_are_feminine_and_neutral_has_its_own_preposition():
    with french():
        for name in gear_name, gear_words:
            assert [*map(name, range(3))] == ["au point mort", "en 1re", "en 2e"]
