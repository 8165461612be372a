"""Seats as people write them: `you`, `you:Ann` or a bot's name, and then perhaps `:steam`.

A seat may also be a user's own bot class, or that and what it drives.
"""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from difflib import get_close_matches
from typing import Any

from pacenote.core.errors import BadInput, IllegalMove, at, nearest, quoted
from pacenote.core.match import Seat
from pacenote.core.names import clean_name, clean_text
from pacenote.core.protocol import Decision
from pacenote.core.schema import fold
from pacenote.core.wording import sentence
from pacenote.kit.game import Game
from pacenote.library.own_bots import Bot, OwnBot

PERSON = "you"

SeatGiven = str | type[Bot] | tuple[type[Bot], str]
SeatsGiven = str | type[Bot] | Sequence[SeatGiven]
_Picking = tuple[Seat, str | None]


@dataclass(frozen=True)
class Lineup:
    seats: tuple[Seat, ...]
    picks: tuple[Decision, ...]
    """These are the opening decisions of the seats that named what they drive."""
    labels: tuple[str, ...]
    """These give each seat without its name, as in `club:steam`."""
    guests: Mapping[str, OwnBot]
    """These are users' own bots, to stand beside the game's."""


def read_seats(game: Game, options: Any, seats: SeatsGiven) -> Lineup:
    """Read seats that people or bots may take, or raise `BadInput`."""
    return _lineup(game, options, seats, lambda text: _seat(game, options, text))


def read_bots(game: Game, options: Any, bots: SeatsGiven) -> Lineup:
    return _lineup(game, options, bots, lambda text: _bot(game, text))


def split_seats(seats: str) -> list[str]:
    return seats.strip().removesuffix(",").split(",")


def _lineup(game: Game, options: Any, given: SeatsGiven, read: Callable[[str], _Picking]) -> Lineup:
    seats, picks, labels = [], [], []
    guests: dict[str, OwnBot] = {}
    if isinstance(given, str):
        given = split_seats(given)
    elif isinstance(given, type):
        given = [given]
    for index, each in enumerate(given):
        with at(f"seat {index + 1}"):
            seat, pick = read(each) if isinstance(each, str) else _own_bot(game, each, guests)
            label = seat.bot or PERSON
            if game.first_move and pick is not None:
                picks.append(Decision(index, game.first_move(options, pick)))
                label += f":{clean_text(pick)}"
        seats.append(seat)
        labels.append(label)
    return Lineup(named(game, seats), tuple(picks), tuple(labels), guests)


def _own_bot(game: Game, given: object, guests: dict[str, OwnBot]) -> _Picking:
    """It goes by its class's name, with a number if another bot has that."""
    kind, pick = given if isinstance(given, tuple) and len(given) == 2 else (given, None)
    if not isinstance(kind, type):
        cure = "Give a bot's name, or your own bot's class and not an instance of it"
        raise BadInput(f"{quoted(given)} cannot take a seat", cure)
    if pick is not None and not game.first_move:
        raise BadInput(f"{game.title} has no choice of what to drive", f"Leave out {quoted(pick)}")
    guest, name, number = OwnBot(game, kind), clean_name(kind.__name__[:50]), 1
    label = name
    while fold(label) in (PERSON, *game.bots) or guests.setdefault(fold(label), guest) != guest:
        label = f"{name} ({(number := number + 1)})"
    return Seat("", label), pick


def _bot(game: Game, text: str) -> _Picking:
    bot, colon, pick = text.partition(":") if game.first_move else (text, "", "")
    return Seat("", game.bot_name(bot)), pick if colon else None


def _seat(game: Game, options: Any, text: str) -> _Picking:
    kind, colon, rest = text.partition(":")
    if fold(kind) == PERSON:
        return _person(game, options, rest) if colon else (Seat(""), None)
    if fold(kind if game.first_move else text) in game.bots:
        return _bot(game, text)
    known = [PERSON, *game.bots]
    cure = nearest(kind, known)
    if not get_close_matches(fold(kind), known):
        example = f"{PERSON}:{text.strip() or game.driver.capitalize()}"
        cure += f"; or name a person, as in {quoted(example)}"
    raise BadInput(f"{quoted(text.strip())} is neither you nor a bot of {game.title}", cure)


def _person(game: Game, options: Any, text: str) -> _Picking:
    """Read `Ann`, `Ann:steam` or `steam`. A word that could be either is what is driven."""
    if game.first_move:
        name, colon, pick = text.rpartition(":")
        if colon:
            return Seat(name and clean_name(name)), pick
        with suppress(IllegalMove):
            game.first_move(options, pick)
            return Seat(""), pick
    return Seat(clean_name(text)), None


def named(game: Game, seats: Sequence[Seat]) -> tuple[Seat, ...]:
    """A seat with no name gets one of the game's, its bot's, or a plain one.

    Those that would share one are numbered. None is "You": narration is in the third person.
    """
    taken = {seat.name.casefold() for seat in seats}
    spare = (name for name in game.bot_names if name.casefold() not in taken)
    names = [
        seat.name or (next(spare, sentence(seat.bot)) if seat.bot else game.driver.capitalize())
        for seat in seats
    ]
    counts = Counter(name.casefold() for name in names)
    return tuple(
        Seat(name if seat.name or counts[name.casefold()] == 1 else f"{name} {number}", seat.bot)
        for number, (seat, name) in enumerate(zip(seats, names, strict=True), 1)
    )
