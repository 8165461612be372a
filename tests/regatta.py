"""A toy game with what Rallyman lacks: sealed simultaneous orders, and a referee's rulings.

Every boat secretly orders 1 to 3 strokes, and boats that ordered alike move only one. If any did,
the wind is rolled, and a gust helps them all. At any time the referee may set a boat back.
"""

from fractions import Fraction
from typing import Annotated

from msgspec import Meta, Struct
from msgspec.structs import replace

from pacenote.core.chance import Die, Roll
from pacenote.core.errors import IllegalMove
from pacenote.core.game import read_course
from pacenote.core.protocol import (
    Decide,
    Decision,
    Event,
    Outcome,
    Preview,
    Resignation,
    Result,
    Rules,
    Ruling,
    Standing,
)
from pacenote.kit.game import Game

STROKES = (1, 2, 3)
WIND = Roll("wind", None, (Die.of("the wind", {"calm": 2, "gust": 1}),))


class River(Struct, frozen=True):
    name: str
    length: int


class Options(Struct, frozen=True):
    wind: Annotated[bool, Meta(title="Wind")] = True


class State(Struct, frozen=True):
    places: tuple[int, ...]
    afloat: tuple[int, ...]
    orders: tuple[tuple[int, int], ...] = ()
    """Seats and their sealed strokes."""
    windy: bool = False


class View(Struct, frozen=True):
    seat: int | None
    places: tuple[int, ...]
    waiting: tuple[int, ...]
    orders: tuple[tuple[int, int], ...]


class Said(Event, frozen=True):
    words: str


class Regatta(Rules):
    def __init__(self, river, options, seats):
        self.length, self.options, self.seats = river.length, options, seats

    def opening(self):
        return State((0,) * self.seats, tuple(range(self.seats)))

    def running(self, state):
        return state.afloat if max(state.places) < self.length else ()

    def _waiting(self, state):
        asked = () if state.windy else self.running(state)
        return tuple(seat for seat in asked if seat not in dict(state.orders))

    def pending(self, state):
        if self.running(state):
            return WIND if state.windy else Decide(self._waiting(state), sealed=True)
        marks = [(seat in state.afloat, place) for seat, place in enumerate(state.places)]
        rows = [
            Standing(seat, 1 + sum(other > mark for other in marks), mark[0])
            for seat, mark in enumerate(marks)
        ]
        return Result(tuple(sorted(rows, key=lambda row: row.place)))

    def view(self, state, seat):
        own = tuple(order for order in state.orders if order[0] == seat)
        return View(seat, state.places, self._waiting(state), own)

    def choices(self, view):
        return STROKES if view.seat in view.waiting else ()

    def preview(self, view, plan):
        return Preview(Fraction(0))

    def apply(self, state, given):
        match given:
            case Decision(seat, move) if seat in self._waiting(state) and move in STROKES:
                state = replace(state, orders=(*state.orders, (seat, move)))
                return self._row(state, Said(f"Boat {seat + 1} orders {move}."))
            case Outcome(faces) if self.pending(state) == WIND:
                WIND.check(faces)
                places = tuple(place + (faces == ("gust",)) for place in state.places)
                return replace(state, places=places, windy=False), [Said(f"It is {faces[0]}.")]
            case Resignation(seat) if seat in self.running(state):
                afloat = tuple(other for other in state.afloat if other != seat)
                return self._row(replace(state, afloat=afloat), Said(f"Boat {seat + 1} gives up."))
            case Ruling(seat) if seat in self.running(state):
                places = tuple(place - (s == seat) for s, place in enumerate(state.places))
                return replace(state, places=places), [Said(f"Boat {seat + 1} is set back.")]
        raise IllegalMove("that is not allowed now")

    def _row(self, state, said):
        if self._waiting(state) or not state.orders:
            return state, [said]
        strokes = [count for _, count in state.orders]
        moves = {seat: count if strokes.count(count) == 1 else 1 for seat, count in state.orders}
        places = tuple(place + moves.get(seat, 0) for seat, place in enumerate(state.places))
        windy = self.options.wind and len(set(strokes)) < len(strokes)
        return State(places, state.afloat, (), windy), [said, Said(f"The boats are at {places}.")]

    def write_move(self, move):
        return f"row {move}"

    def read_move(self, text):
        return _number_after("row", text)

    def write_ruling(self, ruling):
        return f"set back {ruling + 1}"

    def read_ruling(self, text):
        return _number_after("set back", text) - 1


def _number_after(words, text):
    for number in range(1, 10):
        if text.strip() == f"{words} {number}":
            return number
    raise IllegalMove("that cannot be read", f"Write '{words} 1'")


def regatta(rules=Regatta):
    return Game(
        name="regatta",
        title="Regatta",
        designer="Pacenote",
        blurb="A toy.",
        seats=range(1, 5),
        rules_version=1,
        course_type=River,
        options_type=Options,
        check_course=lambda river: river,
        rules=rules,
        coach=None,
        narrate=lambda rules, names, event: event.words,
        summarize=lambda river: river.name,
        draw=lambda river: "<svg/>",
        random_course=lambda seed: River("Any", 5 + seed % 10),
        courses=(),
        default_course="",
    )


def river(rules=Regatta):
    data = {"format": 1, "game": "regatta", "name": "Reach", "length": 12}
    return read_course(data, lambda name: regatta(rules))
