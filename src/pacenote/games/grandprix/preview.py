"""An outlook is what a speed would come to: the way to the Sticker, and the exact odds."""

from collections.abc import Iterator
from fractions import Fraction

from msgspec import Struct

from pacenote.core.protocol import Preview
from pacenote.games.grandprix.effects import Effect, Speed
from pacenote.games.grandprix.odds import odds
from pacenote.games.grandprix.rules.race import Setup
from pacenote.games.grandprix.state import Choosing, State


class Marker(Struct, frozen=True):
    space: int
    name: str
    effect: Effect


class Pass(Struct, frozen=True):
    space: int
    rivals: tuple[int, ...]


class Outlook(Preview, frozen=True):
    """`arrives`, `stopped`, `crashes` and `beaten` add up to 1, and `risk` is all but the first."""

    speed: Speed
    spaces: int
    sticker: int
    finishing: bool
    """The Sticker is beyond the line."""
    way: tuple[Marker | Pass, ...]
    """They are in the order that they would be met, with the cars where they stand now."""
    arrives: Fraction
    """The turn ends on the Sticker's space or beyond it, or wins."""
    stopped: Fraction
    """The turn ends short of the Sticker."""
    crashes: Fraction
    beaten: Fraction
    """A car that is being passed is pushed over the line."""
    wins: Fraction
    """This is the part of `arrives` that wins the race in this turn."""
    loses_control: Fraction
    """The car runs on with less Control than it has now."""

    @property
    def end(self) -> int:
        """This is where the car gets to if every check holds: the Sticker, or a stop before it."""
        last = self.way[-1] if self.way else None
        stops = isinstance(last, Marker) and last.effect.kind == "stop"
        return last.space if last and stops else self.sticker


def outlook(setup: Setup, state: State, phase: Choosing, speed: Speed) -> Outlook:
    seat, spaces = phase.driver, phase.spaces(speed)
    endings = odds(setup, state, seat, speed, spaces)
    by_kind = dict.fromkeys(("running", "crashed", "won", "beaten"), Fraction(0))
    stopped = loses_control = Fraction(0)
    for ending, chance in endings:
        by_kind[ending.how] += chance
        if ending.how == "running":
            stopped += chance * (ending.moved < spaces)
            loses_control += chance * (ending.control < state.control[seat])
    arrives = by_kind["running"] - stopped + by_kind["won"]
    sticker = state.spaces[seat] + spaces
    return Outlook(
        risk=1 - arrives,
        speed=speed,
        spaces=spaces,
        sticker=sticker,
        finishing=sticker > setup.length,
        way=tuple(_way(setup, state, seat, speed, sticker)),
        arrives=arrives,
        stopped=stopped,
        crashes=by_kind["crashed"],
        beaten=by_kind["beaten"],
        wins=by_kind["won"],
        loses_control=loses_control,
    )


def _way(
    setup: Setup, state: State, seat: int, speed: Speed, sticker: int
) -> Iterator[Marker | Pass]:
    ahead = state.order[: state.order.index(seat)]
    for space in range(state.spaces[seat], min(sticker, setup.length + 1)):
        if rivals := tuple(rival for rival in state.queue(space) if rival in ahead):
            yield Pass(space, rivals)
        if hazard := setup.markers.get(space + 1):
            effect = setup.effects[speed][space + 1]
            yield Marker(space + 1, hazard.name, effect)
            if effect.kind == "stop":
                return
