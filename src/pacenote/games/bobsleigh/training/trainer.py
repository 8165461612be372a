"""A Bobsleigh puzzle is a last run, whose order sheet is filled in and a few taps from the best."""

from collections.abc import Sequence
from random import Random
from types import MappingProxyType

from msgspec.structs import replace

from pacenote.core.language import tr, tr_later
from pacenote.core.match import Match
from pacenote.games.bobsleigh.bobsleigh import Bobsleigh
from pacenote.games.bobsleigh.odds import run_odds
from pacenote.games.bobsleigh.orders import Orders, Push, Sheet
from pacenote.games.bobsleigh.position import given_orders, write_position
from pacenote.games.bobsleigh.rules import push
from pacenote.games.bobsleigh.rules.competition import Setup, starters
from pacenote.games.bobsleigh.slips import slips
from pacenote.games.bobsleigh.state import View
from pacenote.games.bobsleigh.training.lesson import LESSON
from pacenote.kit.training import Habit, Moment, Training

_MOST_ROWS, _MOST_TAPS = 4, 7
_LEAST_CRASH = 0.002
_WHOLE_SHEET = 0.02
"""This is the margin for a mistake that comes back, where every row is the driver's own."""


class BobsleighTraining(Training[Bobsleigh]):
    themes = MappingProxyType(
        {
            "push": tr_later("The push"),
            "lines": tr_later("Safe or tight"),
            "numbers": tr_later("Which numbers"),
            "points": tr_later("Where the points go"),
            "carries": tr_later("Carries"),
        }
    )
    courses = "larch-hollow", "silver-horn", "widows-stair"
    lesson = LESSON
    margin = 0.003
    clear = 0.008
    part = tr_later("run")

    def task(self, match: Match[Bobsleigh]) -> str:
        if given_orders(match.state.teams[0].bobs[0]):
            return tr(
                "This sheet looks sensible, but loses time. Mend it in a few taps, and seal it."
            )
        return tr("Give the orders that take the least time on average.")

    def margin_in(self, match: Match[Bobsleigh]) -> float | None:
        return self.margin if given_orders(match.state.teams[0].bobs[0]) else _WHOLE_SHEET

    def parts(self, match: Match[Bobsleigh]) -> int:
        return int(match.state.run) or 1

    def natural(self, match: Match[Bobsleigh], view: View) -> Sequence[Sheet]:
        """It is to leave the sheet as it opens, with the last orders."""
        standing = starters(match.rules.setup, view.team, Sheet())
        return [Sheet(tuple((bob.number, orders) for bob, orders in standing))]

    def habit(
        self, match: Match[Bobsleigh], view: View, played: Sheet, best: Sheet
    ) -> Habit | None:
        return next((habit for habit, _ in slips(match.rules, view, played, best)), None)

    def level(self, match: Match[Bobsleigh], view: View) -> int:
        """It goes by how many rows of the sheet must change."""
        natural, best = self.natural(match, view)[0], match.coach.best(view)
        return min(max(len(_taps(natural.bobs[0][1], best.bobs[0][1])) - 1, 1), 3)

    def candidate(self, match: Match[Bobsleigh], theme: str, chance: Random) -> Moment | None:
        from pacenote.games.bobsleigh.training import natural  # It needs NumPy.

        track, options = match.rules.setup.track, match.rules.setup.options
        points = chance.choice((options.points, options.extra_points))
        bob = natural.seasoned_bob(match.rules.setup, chance)
        if theme == "push" and chance.random() < 0.8:
            # A cut that can only just be paid for is as likely to be wrong as right.
            cut = push.price(Push("cut", chance.choice((2, 3, 3))))
            points = max(cut + bob.fixed.count(()) + chance.randint(0, 1), len(track.corners))
        setup = Setup(track, replace(options, points=points))
        orders, best = natural.sheet_and_best(setup, bob, theme, chance)
        greedy = push.price(orders.push) > push.price(best.push)
        taps, odds = _taps(orders, best), run_odds(setup, bob, orders)
        # To give up every number takes many taps, but no thought.
        stripped = not any(take.numbers for take in best.corners)
        # The points that a smaller cut frees are spread over the corners, which takes a row more.
        quick = stripped or (len(taps) <= _MOST_ROWS + greedy and sum(taps) <= _MOST_TAPS)
        # Points left over give the answer away, and a remote crash is a needle in a haystack.
        if not (taps and quick) or odds.points_left or 0 < odds.crash < _LEAST_CRASH:
            return None
        return Moment(write_position(bob, options.runs, points, orders))


def _taps(orders: Orders, other: Orders) -> list[int]:
    """Return the taps that each row of the sheet needs, for the rows that need any."""
    pairs = zip(orders.corners, other.corners, strict=True)
    corners = (len({*a.numbers} ^ {*b.numbers}) + (a.tight != b.tight) for a, b in pairs)
    return [taps for taps in (int(orders.push != other.push), *corners) if taps]
