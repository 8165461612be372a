"""The engine's cached, short-sighted move lists against a slow reading of the rules."""

from msgspec.structs import replace

from pacenote.games.rallyman.hand import GAS, dice_in
from pacenote.games.rallyman.moves import Attack, Play
from pacenote.games.rallyman.state import Attacking, Driving
from tests.games.rallyman.by_the_book import clean_lines, steps, unplayed
from tests.games.rallyman.generated import decisions


def views(phase):
    found = [(rules, view) for rules, view in decisions(range(60)) if isinstance(view.phase, phase)]
    assert len(found) > 300
    return found


def test_4_2_the_attacks_offered_are_the_hands_with_a_clean_line():
    for rules, view in views(Driving):
        if view.phase.turn.played or not rules.setup.options.time_attack:
            continue
        expected = {
            tuple(sorted(play.die for play in line))
            for line in clean_lines(rules, view, view.car, unplayed(view.car, ()))
            if len(line) > 1 and sum(play.die != GAS for play in line) <= 5 - view.car.damage
        }
        offered = [move.hand for move in rules.choices(view) if isinstance(move, Attack)]
        assert {tuple(sorted(dice_in(hand))) for hand in offered} == expected


def test_4_3_the_dice_offered_in_an_attack_are_the_first_steps_of_its_clean_lines():
    for rules, view in views(Attacking):
        hand = dice_in(view.phase.turn.hand)
        lines = clean_lines(rules, view, view.car, hand)
        expected = {line[0] for line in lines if len(line) == len(hand)}
        assert {replace(play, hazard=False) for play in rules.choices(view)} == expected


def test_3_1_the_dice_offered_one_by_one_are_those_that_gearbox_and_traffic_allow():
    for rules, view in views(Driving):
        dice = unplayed(view.car, dice_in(view.phase.turn.played))
        offered = {m for m in rules.choices(view) if isinstance(m, Play) and not m.secured}
        assert offered == {play for play, *_ in steps(rules, view, view.car, dice)}
