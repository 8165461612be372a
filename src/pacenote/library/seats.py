"""Seats as people write them: `you`, `you:Ann` or a bot's name."""

from collections import Counter
from collections.abc import Sequence
from difflib import get_close_matches

from pacenote.core.errors import BadInput, at, nearest, quoted
from pacenote.core.game import Game
from pacenote.core.match import Seat
from pacenote.core.names import clean_name
from pacenote.core.schema import fold

PERSON = "you"
# Narration is in the third person, where "You plays gear 1" would not do.
_UNNAMED = "Driver"


def read_seats(game: Game, seats: str | Sequence[str]) -> tuple[Seat, ...]:
    """Seats with people and bots. Drivers that would share a default name are numbered."""
    read = []
    for number, text in enumerate(_listed(seats), 1):
        with at(f"seat {number}"):
            read.append(_seat(game, text))
    return numbered(read)


def read_bots(game: Game, bots: str | Sequence[str]) -> tuple[Seat, ...]:
    read = []
    for number, text in enumerate(_listed(bots), 1):
        with at(f"seat {number}"):
            read.append(Seat("", game.bot_name(text)))
    return numbered(read)


def _listed(seats: str | Sequence[str]) -> Sequence[str]:
    return seats.strip().removesuffix(",").split(",") if isinstance(seats, str) else seats


def _seat(game: Game, text: str) -> Seat:
    kind, colon, name = text.partition(":")
    if fold(kind) == PERSON:
        return Seat(clean_name(name) if colon else "")
    if fold(text) in game.bots:
        return Seat("", game.bot_name(text))
    known = [PERSON, *game.bots]
    cure = nearest(kind, known)
    if not get_close_matches(fold(kind), known):
        cure += f"; or name a person, as in {quoted(f'{PERSON}:{text.strip() or _UNNAMED}')}"
    raise BadInput(f"{quoted(text.strip())} is neither you nor a bot of {game.title}", cure)


def numbered(seats: Sequence[Seat]) -> tuple[Seat, ...]:
    """A seat with no name gets its bot's, or a plain one, numbered where two would share it."""
    names = [seat.name or (seat.bot or _UNNAMED).capitalize() for seat in seats]
    counts = Counter(name.casefold() for name in names)
    return tuple(
        Seat(name if seat.name or counts[name.casefold()] == 1 else f"{name} {number}", seat.bot)
        for number, (seat, name) in enumerate(zip(seats, names, strict=True), 1)
    )
