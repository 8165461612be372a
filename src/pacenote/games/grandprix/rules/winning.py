"""Chapters 7 and 8 cover winning, the standings, and a car's score."""

from fractions import Fraction

from pacenote.core.protocol import Result, Standing
from pacenote.games.grandprix.events import NobodyWon, Won
from pacenote.games.grandprix.rules.race import Race
from pacenote.games.grandprix.state import Over, State


def over_the_line(race: Race, seat: int) -> Over | None:  # Rule 7.1
    if race.spaces[seat] <= race.setup.length:
        return None
    race.events.append(Won(seat))
    return Over(seat)


def nobody_left(race: Race) -> Over | None:  # Rule 7.2
    if race.order:
        return None
    race.events.append(NobodyWon())
    return Over(None)


def ranking(state: State) -> list[tuple[int, str]]:
    """Return every seat from first to last, with the reason if it is out (rule 7.1)."""
    running = [(seat, "") for seat in state.order]
    return running + [(gone.seat, gone.reason) for gone in reversed(state.out)]


def result(state: State, over: Over) -> Result:
    rows = (
        Standing(seat, place, finished=seat == over.winner, reason=reason)
        for place, (seat, reason) in enumerate(ranking(state), 1)
    )
    return Result(tuple(rows))


def score(over: Over, seat: int) -> Fraction:  # Chapter 8
    return Fraction(1, 2) if over.winner is None else Fraction(over.winner == seat)
