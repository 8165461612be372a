"""Playing cards in words. A state holds one as `QS`, `10H` or the joker."""

from pacenote.games.cirque.state import JOKER

_RANKS = {
    "A": "ace",
    "2": "two",
    "3": "three",
    "4": "four",
    "5": "five",
    "6": "six",
    "7": "seven",
    "8": "eight",
    "9": "nine",
    "10": "ten",
    "J": "jack",
    "Q": "queen",
    "K": "king",
}
_SUITS = {"S": "spades", "H": "hearts", "D": "diamonds", "C": "clubs"}
_PIPS = {"S": "♠", "H": "♥", "D": "♦", "C": "♣"}


def card_name(card: str) -> str:
    """Return `queen of spades`, or `joker`."""
    return "joker" if card == JOKER else f"{_RANKS[card[:-1]]} of {_SUITS[card[-1]]}"


def card_symbol(card: str) -> str:
    """Return `Q♠`, or `Joker`: many fonts have no sign for it."""
    return card if card == JOKER else card[:-1] + _PIPS[card[-1]]
