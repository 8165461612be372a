"""10.3: the cards and the markers that make up each stage's time."""

from collections import defaultdict
from dataclasses import dataclass, field
from typing import NamedTuple

from pacenote.core.language import tr, tr_as
from pacenote.core.match import Match
from pacenote.games.rallyman import events
from pacenote.games.rallyman.hand import SIZE
from pacenote.games.rallyman.rules.driving import securing_price


class Card(NamedTuple):
    kind: str
    name: str
    seconds: int


@dataclass
class Pile:
    cards: list[Card] = field(default_factory=list)
    taken: int = 0
    """These are second markers, from time attacks."""
    paid: int = 0
    """These are second markers, for securing dice."""

    @property
    def chrono(self) -> int:
        return sum(card.seconds for card in self.cards)

    @property
    def markers(self) -> int:
        return self.taken - self.paid


def piles(match: Match) -> dict[int, dict[int, Pile]]:
    """Return the piles by stage, and then by seat."""
    found: dict[int, dict[int, Pile]] = defaultdict(lambda: defaultdict(Pile))
    stage = 0
    for step in match.steps:
        for event in step.events:
            match event:
                case events.StageStarted():
                    stage = event.stage
                case events.CardTaken(seat, gear, seconds):
                    found[stage][seat].cards.append(
                        Card("gear", tr("Gear {gear}", gear=gear), seconds)
                    )
                case events.LostControl(seat, _, seconds, finishing=False):
                    found[stage][seat].cards.append(Card("loss", tr("Control lost"), seconds))
                case events.Mended(seat, seconds) if seconds:
                    found[stage][seat].cards.append(Card("spare", tr("Spare fitted"), seconds))
                case events.Rejoined(seat):
                    penalty = match.options.rejoin_seconds
                    found[stage][seat].cards.append(
                        Card("loss", tr_as("a card", "Retired"), penalty)
                    )
                case events.AttackRolled(seat, hand):
                    found[stage][seat].taken += SIZE[hand]
                case events.Drove(seat, face="secured"):
                    found[stage][seat].paid += securing_price(step.before.phase.turn)
    return found
