"""5.5, 5.6 and 8.1: the shortcut cards."""

from functools import lru_cache

from msgspec.structs import replace

from pacenote.core.chance import Die, Roll
from pacenote.games.rallyman.events import Card, CardDrawn, Log
from pacenote.games.rallyman.rules import control
from pacenote.games.rallyman.rules.driving import go_on
from pacenote.games.rallyman.rules.finish import end_turn
from pacenote.games.rallyman.rules.rally import retire_driver
from pacenote.games.rallyman.rules.repairs import MOST_FLATS
from pacenote.games.rallyman.rules.setup import Setup
from pacenote.games.rallyman.state import DrawingShortcut, State, with_car

CARDS: tuple[Card, ...] = ("clean", "dirt", "flat")


@lru_cache(maxsize=1024)
def draw(seat: int, deck: tuple[int, ...]) -> Roll:
    die = Die.of("the shortcut card", dict(zip(CARDS, deck, strict=True)))
    return Roll("shortcut", seat, (die,))


def card_drawn(setup: Setup, state: State, phase: DrawingShortcut, face: str, log: Log) -> State:
    seat, car = state.driver, state.car
    card = next(card for card in CARDS if card == face)
    log.append(CardDrawn(seat, card))
    if not setup.options.reshuffle:
        deck = tuple(left - (kind == card) for kind, left in zip(CARDS, state.deck, strict=True))
        state = replace(state, deck=deck if any(deck) else setup.full_deck)
    if card == "dirt":
        place = setup.roads[state.stage].spaces[car.space].place
        state = replace(state, dirt=tuple(sorted((*state.dirt, place))))
    elif card == "flat" and not setup.options.shakedown:
        state = with_car(state, seat, replace(car, flats=car.flats + 1))
        if state.car.flats > MOST_FLATS:
            return retire_driver(setup, state, "flats", log)
    if phase.turn is None:
        return end_turn(setup, state, state.car, log)
    if phase.losing:
        return control.lose(setup, state, phase.losing, log)
    return go_on(setup, state, phase.turn, log)
