"""What a game tells a balance report about its finished races."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from typing import Any, ClassVar, Generic

from msgspec import Struct

from pacenote.core.game import R
from pacenote.core.match import Match
from pacenote.core.protocol import Decision, Progress

Place = tuple[int, ...]
"""A place is somewhere on the course, in the game's own terms. A course has only so many."""


class Setback(Struct, frozen=True):
    """Something went wrong for a seat at a place, and may have put it `out`."""

    seat: int
    place: Place
    what: str
    """It names the setback, as in `a spin`."""
    weight: float
    """It serves only to tell a driver's worst setback from its others."""
    out: bool = False


class Choice(Struct, frozen=True, order=True):
    """A report counts how often each of these is offered and taken."""

    what: str
    """It names the choice, as in `the shortcut`."""
    place: Place = ()
    """It is empty for a choice that is the same all over the course."""


class Fork(Struct, frozen=True):
    """At one moment, a driver had these to choose from."""

    offered: Collection[Choice]
    taken: Collection[Choice]


class Board(Struct, frozen=True):
    title: str
    size: complex
    art: str
    """It is an SVG fragment."""


class Spot(Struct, frozen=True):
    """A place has this name, and lies at this point on one of the `boards`."""

    name: str
    point: complex
    board: int = 0


class Playtest(Generic[R]):
    """Its methods take a finished race between bots. A subclass tells more than rules alone can."""

    turn: ClassVar[str] = "move"
    """It is what `length` counts."""
    lead_taken: ClassVar[str] = "on the track, before each of the first seat's moves"
    """It ends the sentence `The lead is taken ...`."""
    setbacks_are: ClassVar[str] = ""
    """It ends the sentence `A setback is ...`. Without it, reports say nothing of setbacks."""
    remedies: ClassVar[Mapping[str, str]] = {}
    """These advise a designer, by the topic of a finding. `length` is for too many put out."""

    def __init__(self, rules: R) -> None:
        self.rules = rules

    def length(self, match: Match[R]) -> int:
        """Return the number of turns that the race lasted."""
        return max(len(decisions(match, seat)) for seat in range(len(match.seats)))

    def leaders(self, match: Match[R]) -> list[int | None] | None:
        """Return who led at even intervals between the start and the finish, if that is known.

        None in the list is for a lead that is shared.
        """
        if self._progress(match.state) is None:
            return None
        looks = filter(None, (self._progress(state) for state, _ in decisions(match, 0)[1:]))
        return [least({seat: -at for seat, at in enumerate(look.spaces)}) for look in looks]

    def _progress(self, state: Any) -> Progress | None:
        return self.rules.progress(self.rules.view(state, None))

    def setbacks(self, match: Match[R]) -> Iterator[Setback]:
        """Yield every seat's setbacks. Each place must have a `spot`."""
        return iter(())

    def forks(self, match: Match[R], seat: int) -> Iterator[Fork]:
        """Yield the moments at which a seat had a choice."""
        for state, move in decisions(match, seat):
            moves = self.rules.choices(self.rules.view(state, seat))
            *offered, taken = (Choice(f"“{self.rules.write_move(m)}”") for m in (*moves, move))
            if len(offered) > 1:
                yield Fork({*offered, taken}, [taken])

    def boards(self) -> Sequence[Board]:
        """Return the pictures of the course on which spots lie."""
        return ()

    def spot(self, place: Place) -> Spot:
        """Return the name and the position of a place that a setback or a choice has named."""
        raise NotImplementedError(f"{type(self).__name__} names places, so it must define spot()")

    def remedy(self, choice: Choice) -> str:
        """Return what a designer might do to make a choice worth making, if anything."""
        return ""

    def groups(self, match: Match[R], seat: int) -> dict[str, str]:
        """Return a seat's group under each heading, besides seat and bot, to count wins by.

        The first heading is for whatever `Game.first_move` chooses.
        """
        return {}


def decisions(match: Match, seat: int) -> list[tuple[Any, Any]]:
    """Return each of a seat's moves, after the state in which it was made."""
    return [
        (step.before, step.given.move)
        for step in match.steps
        if isinstance(step.given, Decision) and step.given.seat == seat
    ]


def least(scores: dict[int, Any]) -> int | None:
    """Return the one seat with the lowest score, if there is just one."""
    lowest = min(scores.values(), default=None)
    seats = [seat for seat, score in scores.items() if score == lowest]
    return seats[0] if len(seats) == 1 else None
