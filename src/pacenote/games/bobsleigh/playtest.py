"""A balance report follows each seat's first bob."""

from collections.abc import Iterator, Sequence
from math import inf
from typing import ClassVar

from pacenote.core.match import Match
from pacenote.games.bobsleigh.bobsleigh import Bobsleigh
from pacenote.games.bobsleigh.drawing import board
from pacenote.games.bobsleigh.orders import Orders, Push
from pacenote.games.bobsleigh.rules import ordering, push
from pacenote.games.bobsleigh.state import Bob
from pacenote.kit.playtest import (
    Board,
    Choice,
    Fork,
    Place,
    Playtest,
    Setback,
    Spot,
    decisions,
    least,
)

_LEAST_SLIP = 2
"""It is in hundredths."""
_LINES = ("the safe line", "the tight line")
_BIG_CUT = 3
_LURES = {
    "the safe line": "The safe line pays where the best line is hard to cover: make the corner a "
    "combination, or give fewer points.",
    "the tight line": "The tight line pays where the best line is easy to cover: make the corner "
    "easy, low or high, or give more points.",
}


class BobsleighPlaytest(Playtest[Bobsleigh]):
    turn = "run"
    lead_taken = "after each run, or in a single run after each corner"
    setbacks_are = "a crash, or a corner that costs 0.02 s or more"
    remedies: ClassVar = {
        "length": "Have fewer combinations, give more points, or set crash = penalty.",
        "defeats": "To ease a corner, make it easy, low or high: those lines are easier to cover.",
        "lead": "Fewer runs, or more combinations and slingshots, leave more to the last rolls.",
        "skill": "Easy, low and high corners reward a player who knows the odds.",
    }

    def length(self, match: Match[Bobsleigh]) -> int:
        return max(len(bob.descents) for bob in _bobs(match))

    def leaders(self, match: Match[Bobsleigh]) -> list[int | None]:
        setup, times = self.rules.setup, [self._times(bob) for bob in _bobs(match)]
        marks = setup.options.runs if setup.options.runs > 1 else len(setup.track.corners)
        return [
            least({seat: sum(own[:mark]) for seat, own in enumerate(times) if len(own) >= mark})
            for mark in range(1, marks)
        ]

    def _times(self, bob: Bob) -> list[int]:
        if self.rules.setup.options.runs > 1:
            return [descent.time for descent in bob.descents if descent.time is not None]
        (run,) = bob.descents
        taken = [corner.time for corner in run.corners if not corner.crash]
        return [time + run.push * (index == 0) for index, time in enumerate(taken)]

    def setbacks(self, match: Match[Bobsleigh]) -> Iterator[Setback]:
        for seat, bob in enumerate(_bobs(match)):
            for descent in bob.descents:
                for index, taken in enumerate(descent.corners):
                    if taken.crash:
                        yield Setback(seat, (index,), "a crash", inf, out=descent.time is None)
                    elif taken.adjustment >= _LEAST_SLIP:
                        yield Setback(seat, (index,), "missing the line", taken.adjustment)

    def forks(self, match: Match[Bobsleigh], seat: int) -> Iterator[Fork]:
        for state, sheet in decisions(match, seat):
            bob = state.teams[seat].bobs[0]
            if orders := dict(sheet.bobs).get(bob.number):
                yield from self._forks(bob, orders)

    def _forks(self, bob: Bob, orders: Orders) -> Iterator[Fork]:
        pushes = push.affordable(ordering.spare_points(self.rules.setup.options, bob), 1)
        yield Fork({_push(each) for each in (*pushes, orders.push)}, [_push(orders.push)])
        for index, take in enumerate(orders.corners):
            for place in ((), (index,)):
                lines = [Choice(line, place) for line in _LINES]
                yield Fork(lines, [lines[take.tight]])

    def remedy(self, choice: Choice) -> str:
        pushes = "The push depends on the rules more than on the corners: try another pace."
        return _LURES.get(choice.what, pushes)

    def boards(self) -> Sequence[Board]:
        drawn = board(self.rules.setup.track)
        return [Board(self.rules.setup.track.name, drawn.route.size, drawn.art)]

    def spot(self, place: Place) -> Spot:
        (index,), track = place, self.rules.setup.track
        route = board(track).route
        name = f"{track.corners[index].name} (corner {index + 1})"
        return Spot(name, route.points[route.bends[index].apex])


def _bobs(match: Match[Bobsleigh]) -> list[Bob]:
    return [team.bobs[0] for team in match.state.teams]


def _push(made: Push) -> Choice:
    if made.kind == "cut":
        big = made.hundredths >= _BIG_CUT
        return Choice("cutting the push by " + ("3 or more" if big else "1 or 2"))
    names = {"standard": "the standard push", "permanent": "a permanent cut"}
    return Choice(names.get(made.kind, "easing the push"))
