"""Who drives in a race, and what makes a field of them legal."""

from collections.abc import Iterable, Sequence

from msgspec import Struct

from pacenote.core.chance import Roll
from pacenote.core.errors import BadInput, IllegalMove, at, quoted
from pacenote.core.game import BaseGame
from pacenote.core.language import tr, translated
from pacenote.core.names import clean_name
from pacenote.core.schema import Name


class Seat(Struct, frozen=True):
    """A seat is driven by a person, or by the bot that `bot` names."""

    name: Name
    bot: Name | None = None


def checked_seats(game: BaseGame, seats: Sequence[Seat], few: bool = False) -> tuple[Seat, ...]:
    """Return the seats with their names tidied. Only with `few` may there be too few to race."""
    least, most = game.seats[0], game.seats[-1]
    if len(seats) > most or (len(seats) < least and not few):
        problem = tr(
            "{game} is for {least} to {most} {driver}s, not {seats}",
            game=game.title,
            least=least,
            most=most,
            driver=translated(game.driver),
            seats=len(seats),
        )
        raise BadInput(problem, tr("Change the seats"), tr("seats"))
    checked: dict[str, Seat] = {}
    for number, seat in enumerate(seats, 1):
        with at(tr("seat {seat}", seat=number)):
            name = free_name(game, seat.name, checked)
        checked[name.casefold()] = Seat(name, seat.bot)
    return tuple(checked.values())


def free_name(game: BaseGame, text: str, taken: Iterable[str]) -> str:
    """Return a name tidied, unless it is among those `taken`, which are in folded case."""
    name = clean_name(text)
    if name.casefold() in taken:
        driver = translated(game.driver)
        problem = tr("two {driver}s are named {name}", driver=driver, name=quoted(name))
        raise IllegalMove(problem, tr("Rename one of them"))
    return name


def rolled_by_hand(roll: Roll, seats: Sequence[Seat]) -> bool:
    """Return whether a person makes this roll where dice are real. The program makes all others."""
    rollers = seats if roll.seat is None else (seats[roll.seat],)
    return not (roll.certain or roll.shuffled) and any(seat.bot is None for seat in rollers)
