"""What stays fixed through a rally."""

from dataclasses import dataclass

from pacenote.games.rallyman.course import Rally
from pacenote.games.rallyman.options import Options
from pacenote.games.rallyman.road import Road


@dataclass(frozen=True, slots=True)
class Setup:
    rally: Rally
    roads: tuple[Road, ...]
    options: Options
    seats: int

    @property
    def full_deck(self) -> tuple[int, ...]:
        deck = self.options.shortcut_cards
        return deck.clean, deck.dirt, deck.flat
