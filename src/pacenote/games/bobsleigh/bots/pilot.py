"""Bobs never meet, so every bot orders each on its own."""

from abc import ABC, abstractmethod
from random import Random

from pacenote.games.bobsleigh.bobsleigh import Bobsleigh
from pacenote.games.bobsleigh.orders import Orders, Sheet
from pacenote.games.bobsleigh.state import Bob, View


class Pilot(ABC):
    def __init__(self, rules: Bobsleigh) -> None:
        self.setup = rules.setup

    def choose(self, view: View, chance: Random) -> Sheet:
        return Sheet(tuple((bob.number, self.orders(bob, chance)) for bob in view.team.racing))

    @abstractmethod
    def orders(self, bob: Bob, chance: Random) -> Orders: ...
