"""Chapter 2 gives the order of turns."""

from collections.abc import Sequence

from pacenote.games.grandprix.events import RoundBegan
from pacenote.games.grandprix.rules.race import Race
from pacenote.games.grandprix.state import Rolling, State


def next_turn(race: Race) -> Rolling:
    """Rule 2.1: a new round begins when every running car has had its turn."""
    if not race.to_move:
        race.round += 1
        race.to_move = sorted(race.order)
        race.events.append(RoundBegan(race.round))
    driver = first_of(race.order, race.control, race.to_move)
    race.to_move.remove(driver)
    return Rolling(driver)


def first_of(order: Sequence[int], control: Sequence[int], among: Sequence[int]) -> int:
    """By rule 2.2 the first of equals stays, and `order` is by distance and position."""
    first = None
    for seat in order:
        if seat in among and (first is None or control[seat] > control[first]):
            first = seat
    assert first is not None
    return first


def up_next(state: State) -> int | None:
    """Return who would follow this turn if nothing changed, which may be in the next round."""
    if state.driver is None:
        return None
    return first_of(state.order, state.control, state.to_move or state.order)
