"""Rallyman for agents that learn, as docs/programming/research.md describes."""

from functools import lru_cache
from struct import Struct

from pacenote.games.rallyman import moves
from pacenote.games.rallyman.hand import GAS, GAS_DICE, GEARS, HANDS, SIZE, gas_in, holds
from pacenote.games.rallyman.moves import Attack, Move, Play
from pacenote.games.rallyman.rallyman import Rallyman
from pacenote.games.rallyman.road import Road, Weather
from pacenote.games.rallyman.rules.traffic import on_road
from pacenote.games.rallyman.state import (
    Attacking,
    Car,
    ChoosingTyres,
    Driving,
    GivingUpGas,
    Mending,
    OfferingSisu,
    Turn,
    View,
)
from pacenote.kit.encoding import Feature, Limits, MoveEncoding, floats, one_hot

MOVES: tuple[Move, ...] = (
    *(
        Play(die, shortcut, secured)
        for secured in (False, True)
        for shortcut in (False, True)
        for die in (GAS, *GEARS)
    ),
    Play(GAS, hazard=True),
    Play(GAS, shortcut=True, hazard=True),
    moves.Stop(),
    moves.Stay(),
    *(kind(yes) for kind in (moves.Spare, moves.Sisu, moves.GiveUpGas) for yes in (True, False)),
    *map(moves.FitTyres, moves.TYRES),
    *(Attack(hand) for hand in HANDS if SIZE[hand] >= 2),
)

WINDOW = 16
"""These are the places that a car sees, its own first."""

_ASKING = (ChoosingTyres, Mending, Driving, Attacking, OfferingSisu, GivingUpGas)
_ASKED = {kind: floats(one_hot(n, len(_ASKING))) for n, kind in enumerate(_ASKING)}
_NOT_ASKED = floats(one_hot(None, len(_ASKING)))
_STATUS = {"waiting": 0, "running": 1, "finished": 2, "retired": 3}
_DICE = [floats([gas_in(hand), *(holds(hand, gear) for gear in GEARS)]) for hand in HANDS]
_NO_TURN = Turn()
_NO_DIRT = floats([0] * WINDOW)
_COLUMNS = 11
_MOST = 99
"""This is above any count of dirt, damage or cards that matters."""
_OWN = Struct("16f").pack
_RIVAL = Struct("8f").pack


@lru_cache(maxsize=32)
def _windows(road: Road, weather: Weather) -> list[bytes]:
    """Return, for each space, where it is and what a car there sees."""
    rows, snow = [], []
    for space in road.places:
        corner, part = space.corner, space.part
        row: list[float] = [0] * 5
        if corner:
            notes = corner.inside_note, corner.slide_note, len(corner.slide), corner.shortcut_note
            row = [*notes, 1 if corner.turns == "right" else -1]
        snow.append(road.snowy(space.id, weather))
        row += [part.bump or 0, *part.damage, snow[-1], part.narrow, 0]
        rows.append(floats(row))
    rows[0] = floats([0] * _COLUMNS)
    rows[-1:] = [floats([0] * (_COLUMNS - 1) + [1])] * WINDOW
    last = len(snow) - 1
    return [
        floats([space.id, last - space.place, *_way_through(road, space.id)])
        + floats([sum(snow[space.place :]) / len(snow[space.place :])])
        + b"".join(rows[space.place : space.place + WINDOW])
        for space in road.spaces
    ]


def _way_through(road: Road, space: int) -> tuple[int, bool]:
    """Return how far into a slide the space is, and whether it is a shortcut."""
    here = road.spaces[space]
    slid = space - here.corner.inside if here.corner and here.kind == "slide" else 0
    return slid, here.kind == "shortcut"


@lru_cache(maxsize=4096)
def _dirt_ahead(dirt: tuple[int, ...], place: int) -> bytes:
    return floats([min(dirt.count(place + ahead), _MOST) for ahead in range(WINDOW)])


def _seconds(car: Car) -> int:
    seconds = car.chrono - car.markers
    for time in car.times:
        seconds += time.seconds
    return seconds


class RallymanEncoding(MoveEncoding[View, Move]):
    timed = face_up = True

    def __init__(self, rules: Rallyman) -> None:
        super().__init__(rules, MOVES)
        setup = rules.setup
        self._roads, options, seats = setup.roads, setup.options, setup.seats
        self._serviced = [stage.assistance for stage in setup.rally.stages]
        self._rivals = [[*range(seat + 1, seats), *range(seat)] for seat in range(seats)]
        # Some car gains a space in every round, so these bound the turns and their cost.
        turns = seats * sum(len(road.spaces) for road in self._roads)
        dearest = max(options.card_seconds) + options.loss_seconds + options.spare_seconds
        markers = turns * (len(GEARS) + GAS_DICE)
        penalties = setup.retirement_seconds + len(self._roads) * options.rejoin_seconds
        longest = turns * dearest + penalties + markers
        self.limits = Limits(10 * seats * turns, longest)
        spaces, dice = max(len(road.spaces) for road in self._roads), (len(GEARS) + 1,)
        self.features = (
            Feature("asked", shape=(len(_ASKING),)),
            Feature("played", GAS_DICE, shape=dice),
            Feature("hand", GAS_DICE, shape=dice),
            Feature("showing", GAS_DICE, shape=dice),
            Feature("hazards", 3),
            Feature("secured", len(GEARS) + GAS_DICE),
            Feature("stage", len(self._roads)),
            Feature("assistance"),
            Feature("gear", len(GEARS)),
            Feature("snow_tyres"),
            Feature("damage", _MOST),
            Feature("flats", 3),
            Feature("spare"),
            Feature("sisu"),
            Feature("markers", markers),
            Feature("corner_dirt", _MOST),
            Feature("seconds", longest, -markers),
            Feature("deck", max(setup.full_deck), shape=(3,)),
            Feature("space", spaces),
            Feature("to_go", spaces),
            Feature("sliding", 8),
            Feature("on_shortcut"),
            Feature("snow_ahead"),
            Feature("road", 9, -1, (WINDOW, _COLUMNS)),
            Feature("dirt", _MOST, shape=(WINDOW,)),
            Feature("rivals", longest, -longest, (seats - 1, 8)),
        )

    def observe(self, view: View, begun: None) -> bytes:
        seat, phase, stage = view.seat, view.phase, view.stage
        assert seat is not None
        car, road = view.cars[seat], self._roads[stage]
        turn, asked = _NO_TURN, _NOT_ASKED
        if type(phase) is ChoosingTyres or type(phase) is Mending:
            if phase.seats[0] == seat:
                asked = _ASKED[type(phase)]
        elif view.to_move and view.to_move[0] == seat:
            asked = _ASKED.get(type(phase), _NOT_ASKED)
            turn = getattr(phase, "turn", None) or turn
        seconds, place = _seconds(car), road.spaces[car.space].place
        parts = [
            asked,
            _DICE[turn.played],
            _DICE[turn.hand],
            _DICE[turn.showing],
            _OWN(
                turn.hazards,
                turn.secured,
                stage,
                self._serviced[stage],
                car.gear,
                car.tyres == "snow",
                car.damage,
                car.flats,
                car.spare,
                car.sisu,
                car.markers,
                car.dirt if car.dirt < _MOST else _MOST,
                seconds,
                *view.deck,
            ),
            _windows(road, view.weather)[car.space],
            _dirt_ahead(view.dirt, place) if view.dirt else _NO_DIRT,
        ]
        for other in self._rivals[seat]:
            rival = view.cars[other]
            there = road.spaces[rival.space]
            parts.append(
                _RIVAL(
                    _STATUS[rival.status],
                    there.place - place,
                    on_road(rival),
                    there.kind == "shortcut",
                    rival.gear,
                    rival.damage,
                    other in view.to_move,
                    _seconds(rival) - seconds,
                )
            )
        return b"".join(parts)

    def clock(self, view: View) -> float:
        assert view.seat is not None
        return _seconds(view.cars[view.seat])
