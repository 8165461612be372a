"""What stays fixed through a rally."""

from collections.abc import Iterable
from dataclasses import dataclass

from pacenote.games.rallyman.course import Rally
from pacenote.games.rallyman.options import Options
from pacenote.games.rallyman.road import Road


def retirement_seconds(roads: Iterable[Road], options: Options) -> int:
    """12.1: the penalty is so great that retiring never beats crawling home."""
    return max(3600, max(options.card_seconds) * sum(road.length for road in roads))


@dataclass(frozen=True, slots=True)
class Setup:
    rally: Rally
    roads: tuple[Road, ...]
    options: Options
    seats: int

    @property
    def retirement_seconds(self) -> int:
        return retirement_seconds(self.roads, self.options)

    @property
    def full_deck(self) -> tuple[int, ...]:
        deck = self.options.shortcut_cards
        return deck.clean, deck.dirt, deck.flat

    def until_assistance(self, stage: int) -> range:
        """Return the stages, from this one on, that one set of tyres must last."""
        last = stage
        while last + 1 < len(self.roads) and not self.rally.stages[last].assistance:
            last += 1
        return range(stage, last + 1)
