"""Letting a latecomer in, at the console and from the drawer alike."""

from pacenote.core.match import Match
from pacenote.core.protocol import Entry, Input, Ruling
from pacenote.games.cirque.rulings import JoinLightning


def arrival(match: Match, name: str) -> list[Input]:
    """A Lightning turn has no deck to join, so there it takes a ruling too."""
    joins = [Ruling(JoinLightning(len(match.seats)))] if match.state.lightning else []
    return [Entry(name), *joins]
