"""1.1, 1.8 and 12: who has won."""

from pacenote.core.language import tr_later
from pacenote.core.protocol import Standing
from pacenote.games.rallyman.rules.setup import Setup
from pacenote.games.rallyman.state import Car, State

REASONS = tr_later("too fast"), tr_later("damage"), tr_later("flats"), tr_later("resigned")
"""A standing has one of these as its reason, which results and clubs show translated."""


def _rank(car: Car) -> tuple[int, int, int]:
    if car.status == "retired":
        return 1, -len(car.times), -car.reached
    return 0, car.total, 0


def scored_seconds(setup: Setup, car: Car) -> int:
    """Return the score of a car whose rally is over (12)."""
    return car.total + car.clock + setup.retirement_seconds if car.retirement else car.total


def places(state: State) -> list[int]:
    ranks = [_rank(car) for car in state.cars]
    return [1 + sum(other < rank for other in ranks) for rank in ranks]


def standings(setup: Setup, state: State) -> tuple[Standing, ...]:
    rows = []
    for seat, (car, place) in enumerate(zip(state.cars, places(state), strict=True)):
        scored, reason = scored_seconds(setup, car), car.retirement or ""
        rows.append(Standing(seat, place, not reason, None if reason else scored, scored, reason))
    return tuple(sorted(rows, key=lambda row: row.place))


def stage_winners(state: State, stage: int) -> tuple[int, ...]:
    times = {
        seat: car.times[stage].seconds
        for seat, car in enumerate(state.cars)
        if car.times[stage:] and not car.times[stage].retirement
    }
    return tuple(seat for seat, seconds in times.items() if seconds == min(times.values()))
