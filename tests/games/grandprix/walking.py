"""Following the engine's own rolls, with none of the odds' or the bots' reasoning."""

from collections import Counter
from functools import cache

from pacenote.core.protocol import Outcome


@cache
def falls(roll):
    """Each fall and its chance. The order of two dice never matters, so one stands for both."""
    chances = Counter()
    for faces, chance in roll.outcomes():
        chances[tuple(sorted(faces))] += chance
    return [(Outcome(faces), chance) for faces, chance in chances.items()]


def after_roll(rules, state):
    following = Counter()
    for outcome, chance in falls(rules.pending(state)):
        following[rules.apply(state, outcome)[0]] += chance
    return following
