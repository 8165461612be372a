"""A position is a turn before its speed is chosen, as in `space1=9,space2=11,turn=1,dice=5-2`."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any

from msgspec.structs import replace

from pacenote.core.errors import BadInput, at, quoted
from pacenote.core.language import tr
from pacenote.games.grandprix.course import LEAST_CONTROL, MOST_CONTROL, Track
from pacenote.games.grandprix.rules.order import first_of
from pacenote.games.grandprix.state import Choosing, Exit, Rolling, State
from pacenote.kit.positions import read_code, read_number, read_numbers, within, write_code

MOST_CARS = 8
OUT, AUTO = "out", "auto"

_CARS = range(1, MOST_CARS + 1)
_EXAMPLE = "space1=9,control1=8,space2=11,turn=1,dice=5-2"


def _read_dice(value: str) -> tuple[int, int] | None:
    if value == "no":
        return None
    if not (dice := re.fullmatch(r"([1-6])[-+/]?([1-6])", value)):
        raise BadInput(
            tr("{text} is not two dice", text=quoted(value)), tr("Write such as 5-2, or no")
        )
    low, high = sorted(map(int, dice.groups()))
    if low == high:
        raise BadInput(
            tr("a double leaves no choice of speed"), tr("Give unlike dice, or leave them out")
        )
    return high, low


_READERS: dict[str, Callable[[str], object]] = {
    **{f"space{car}": lambda it: None if it == OUT else read_number(it) for car in _CARS},
    **{f"control{car}": read_number for car in _CARS},
    "order": read_numbers,
    "turn": read_number,
    "moved": lambda it: None if it == AUTO else read_numbers(it),
    "dice": _read_dice,
}


def read_position(track: Track, code: str) -> State:
    """Return the state that a code gives, or raise `BadInput`."""
    fields = read_code(code, _READERS, _EXAMPLE)
    with at("position"):
        race = _cars(track, fields)
        race = _whose_turn(race, fields)
    assert race.driver is not None
    dice = fields.get("dice")
    return replace(race, phase=Choosing(race.driver, *dice)) if dice else race


def _cars(track: Track, fields: Mapping[str, Any]) -> State:
    """Return the cars where they stand, with nobody's turn settled yet."""
    spaces, control = {}, {}
    for seat, car in enumerate(_CARS):
        there = car <= 2 or f"control{car}" in fields
        if (space := fields.get(f"space{car}", 0 if there else None)) is not None:
            spaces[seat], control[seat] = space, fields.get(f"control{car}", track.control)
            within(f"space{car}", space, 0, track.length)
            within(f"control{car}", control[seat], LEAST_CONTROL, MOST_CONTROL)
    if not spaces:
        raise BadInput(tr("every car is out"), tr("Give a car a space"), "space1")
    seats = range(max(spaces) + 1)
    queue = [*_seats("order", fields), *seats]
    order = tuple(sorted(spaces, key=lambda seat: (-spaces[seat], queue.index(seat))))
    return State(
        spaces=tuple(spaces.get(seat, 0) for seat in seats),
        control=tuple(control.get(seat, track.control) for seat in seats),
        order=order,
        out=tuple(Exit(seat, "out") for seat in seats if seat not in spaces),
        to_move=(),
        round=1,
        phase=Rolling(order[0]),
    )


def _seats(name: str, fields: Mapping[str, Any]) -> list[int]:
    """Read a list of cars. One that is out may be in it, as it was until it crashed."""
    cars = fields.get(name) or ()
    for index, car in enumerate(cars):
        if car in cars[:index]:
            raise BadInput(tr("car {car} is listed twice", car=car), tr("List it once"), name)
        if car not in (1, 2) and not {f"space{car}", f"control{car}"} & fields.keys():
            cure = tr("List only the cars that the position has, as in 2+1")
            raise BadInput(tr("there is no car {car}", car=car), cure, name)
    return [car - 1 for car in cars]


def _whose_turn(race: State, fields: Mapping[str, Any]) -> State:
    moved = _seats("moved", fields)
    waiting = [seat for seat in race.order if seat not in moved]
    if not waiting:
        raise BadInput(tr("every car has moved"), tr("Write moved=no, for a new round"), "moved")
    due = first_of(race.order, race.control, waiting)
    driver = fields.get("turn", due + 1) - 1
    if driver not in race.order:
        cure = tr("Give one of {cars}", cars=", ".join(map(str, numbered(sorted(race.order)))))
        raise BadInput(tr("car {car} is not running", car=driver + 1), cure, "turn")
    if driver in moved:
        cure = tr("Take it out of moved, or give the turn to another")
        raise BadInput(tr("car {car} has moved in this round", car=driver + 1), cure, "turn")
    if fields.get("moved") is not None and driver != due:
        car = due + 1
        problem = tr("car {car} has yet to move and is ahead, so it goes first", car=car)
        if race.control[due] > race.control[driver]:
            problem = tr(
                "car {car} has yet to move and has more Control, so it goes first", car=car
            )
        raise BadInput(problem, tr("Add {car} to moved, or write turn={car}", car=car), "turn")
    race = replace(race, phase=Rolling(driver))
    return replace(race, to_move=tuple(seat for seat in may_wait(race) if seat in waiting))


def may_wait(race: State) -> tuple[int, ...]:
    """Return the cars that rule 2.2 sends after the driver. Any other must have moved."""
    assert race.driver is not None
    driver, rivals = race.driver, sorted(set(race.order) - {race.driver})
    return tuple(s for s in rivals if first_of(race.order, race.control, (s, driver)) == driver)


def numbered(seats: Iterable[int]) -> tuple[int, ...]:
    return tuple(seat + 1 for seat in seats)


def moved_cars(race: State, waiting: Sequence[int]) -> tuple[int, ...]:
    return numbered(sorted(set(race.order) - {race.driver, *waiting}))


def queueing(race: State) -> list[int]:
    """Return the cars that share a space, from the front of the race."""
    return [seat for seat in race.order if race.queue(race.spaces[seat])[1:]]


def write_position(race: State) -> str | None:
    """Return the code, which leaves out an `order` or a `moved` that goes without saying."""
    if not isinstance(phase := race.phase, Rolling | Choosing):
        return None
    fields: dict[str, object] = {}
    for seat, car in enumerate(_CARS):
        if seat in race.order:
            fields |= {f"space{car}": race.spaces[seat], f"control{car}": race.control[seat]}
        elif car <= 2:
            fields[f"space{car}"] = OUT
    if list(race.order) != sorted(race.order, key=lambda seat: (-race.spaces[seat], seat)):
        fields["order"] = numbered(queueing(race))
    fields["turn"] = phase.driver + 1
    if set(may_wait(race)) - set(race.to_move):
        fields["moved"] = moved_cars(race, race.to_move)
    if isinstance(phase, Choosing):
        fields["dice"] = f"{phase.high}-{phase.low}"
    return write_code(fields)
