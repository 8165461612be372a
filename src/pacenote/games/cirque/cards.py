"""Playing cards in words. A state holds one as `QS`, `10H` or the joker."""

from pacenote.core.language import tr, tr_as
from pacenote.games.cirque.state import JOKER

_PIPS = {"S": "♠", "H": "♥", "D": "♦", "C": "♣"}


def _suit(card: str) -> str:
    return {
        "S": tr_as("suit", "spades"),
        "H": tr_as("suit", "hearts"),
        "D": tr_as("suit", "diamonds"),
        "C": tr_as("suit", "clubs"),
    }[card[-1]]


def card_name(card: str) -> str:
    """Return `queen of spades`, or `joker`."""
    if card == JOKER:
        return tr("joker")
    suit = _suit(card)
    return {
        "A": tr("ace of {suit}", suit=suit),
        "2": tr("two of {suit}", suit=suit),
        "3": tr("three of {suit}", suit=suit),
        "4": tr("four of {suit}", suit=suit),
        "5": tr("five of {suit}", suit=suit),
        "6": tr("six of {suit}", suit=suit),
        "7": tr("seven of {suit}", suit=suit),
        "8": tr("eight of {suit}", suit=suit),
        "9": tr("nine of {suit}", suit=suit),
        "10": tr("ten of {suit}", suit=suit),
        "J": tr("jack of {suit}", suit=suit),
        "Q": tr("queen of {suit}", suit=suit),
        "K": tr("king of {suit}", suit=suit),
    }[card[:-1]]


def card_index(card: str) -> str:
    """Return the letter or the number in its corner."""
    courts = {"J": tr_as("jack", "J"), "Q": tr_as("queen", "Q"), "K": tr_as("king", "K")}
    return courts.get(card[:-1], card[:-1])


def card_symbol(card: str) -> str:
    """Return `Q♠`, or `Joker`: many fonts have no sign for it."""
    return tr("Joker") if card == JOKER else card_index(card) + _PIPS[card[-1]]
