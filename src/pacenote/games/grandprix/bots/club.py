"""A club racer, who takes the speed with the better estimated chance of winning."""

from math import erf, sqrt
from random import Random

from pacenote.games.grandprix.bots.form import FormBook, form_book
from pacenote.games.grandprix.effects import SPEEDS, Speed
from pacenote.games.grandprix.grandprix import GrandPrix
from pacenote.games.grandprix.odds import odds
from pacenote.games.grandprix.rules.checks import chance_to_pass
from pacenote.games.grandprix.state import Choosing, State, View

_DOUBT = 0.15
"""Variance, in turns, for all that the form book leaves out."""
_FAILURE_COSTS = 0.35
"""The share of its chances that a car loses, on average, by failing a check."""


class Club:
    """This turn's odds are exact. Each ending is then judged against every rival's form.

    So it guards its Control when it leads or has far to go, and gambles when it trails.
    """

    def __init__(self, rules: GrandPrix) -> None:
        self._setup = rules.setup
        self._rivals = rules.seats - 1

    def choose(self, view: View, chance: Random) -> Speed:
        race, phase = view.race, view.race.phase
        assert isinstance(phase, Choosing)
        last_car, leader = race.spaces[race.order[-1]], race.spaces[race.order[0]]
        rivals = min(self._rivals, 3) if len(race.order) > 1 else 0
        book = form_book(self._setup.track, rivals, last_car, leader)
        return max(SPEEDS, key=lambda speed: self._worth(book, race, phase, speed))

    def _worth(self, book: FormBook, race: State, phase: Choosing, speed: Speed) -> float:
        seat, worth = phase.driver, 0.0
        for ending, chance in odds(self._setup, race, seat, speed, phase.spaces(speed)):
            if ending.how == "won":
                worth += float(chance)
            elif ending.how == "running":
                space = race.spaces[seat] + ending.moved
                worth += float(chance) * _prospects(book, race, seat, space, ending.control)
        return worth


def _prospects(book: FormBook, race: State, seat: int, space: int, control: int) -> float:
    """The chance of winning, for a car that ends its turn here."""
    mine = book.form(space, control)
    if len(race.order) == 1:
        return mine.worth
    chance, mean, variance = mine.finishes, mine.mean, mine.variance + _DOUBT
    must_pass = False
    for rival in race.order:
        if rival == seat:
            continue
        theirs = book.form(race.spaces[rival], race.control[rival])
        to_move = rival in race.to_move
        # Of two cars that would finish in one round, the one with more Control goes first.
        edge = control - race.control[rival]
        lead = theirs.mean - to_move - mean + max(-0.45, min(0.45, edge * 0.3))
        ahead = (1 + erf(lead / sqrt(2 * (variance + theirs.variance)))) / 2
        chance *= 1 - theirs.finishes * (1 - ahead)
        must_pass |= race.spaces[rival] == space and edge > 0 and not to_move
    if must_pass:
        chance *= 1 - _FAILURE_COSTS * float(1 - chance_to_pass(control))
    return chance
