"""Notation and narration."""

import pytest

from pacenote.core.errors import IllegalMove
from pacenote.core.protocol import Event
from pacenote.games.rallyman import events
from pacenote.games.rallyman.hand import GAS, hand_of
from pacenote.games.rallyman.moves import Attack, Play, Sisu
from pacenote.games.rallyman.narration import narrate
from pacenote.games.rallyman.notation import read_move
from tests.games.rallyman.generated import odd_rules, play_out

NAMES = ("Ada", "Bo", "Cy", "Di")


@pytest.mark.parametrize(
    ("text", "move"),
    [
        (" 3  Secured SHORTCUT ", Play(3, shortcut=True, secured=True)),
        ("g hazard", Play(GAS, hazard=True)),
        ("3 hazard", Play(3)),
        ("attack g, 4,3 gas", Attack(hand_of((3, 4, GAS, GAS)))),
        ("Keep  Sisu", Sisu(False)),
    ],
)
def test_typed_moves_forgive_case_order_and_spacing(text, move):
    assert read_move(text) == move


@pytest.mark.parametrize("text", ["", "6", "3 4", "attack 3 3", "attack g g g", "attack x", "²"])
def test_other_text_is_refused(text):
    with pytest.raises(IllegalMove):
        read_move(text)


def test_every_kind_of_event_is_put_into_a_sentence_that_names_its_driver():
    unseen = {k for k in vars(events).values() if isinstance(k, type) and issubclass(k, Event)}
    for seed in range(150):
        rules = odd_rules(seed, rejoin=600 * (seed % 3 == 0))
        for _, _, happened, _ in play_out(rules, seed):
            for event in happened:
                sentence = narrate(rules, NAMES, event)
                assert sentence[0].isupper()
                assert sentence.endswith(".")
                assert "None" not in sentence
                if isinstance(event, events.CarEvent):
                    assert sentence.startswith(NAMES[event.seat] + " ")
                unseen.discard(type(event))
    assert unseen == {Event, events.CarEvent}


def test_a_driver_alone_has_nobody_to_beat():
    won = events.RallyEnded((0,))
    assert narrate(odd_rules(0), NAMES, won) == "Ada wins the rally."
    assert narrate(odd_rules(0), NAMES[:1], won) == "Ada completes the rally."
