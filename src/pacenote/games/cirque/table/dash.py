"""Setting a model down after a move that passed through its rivals (rules 1.3 and 11.2)."""

from collections.abc import Iterator, Sequence

from pacenote.games.cirque.moves import Plot
from pacenote.games.cirque.pose import INCH
from pacenote.games.cirque.table.body import Body, nose
from pacenote.games.cirque.table.drive import SHORT, Leg
from pacenote.games.cirque.table.sweep import APART, in_lane, seen_from


def shortened(body: Body, plot: Plot, legs: Sequence[Leg]) -> Iterator[Plot]:
    """The plot, cut off at each place where the model may have room, the furthest first."""
    for leg in reversed(legs):
        seen = seen_from(body.models, *nose(leg.start), leg.start.heading, body.half + APART)
        stops = {first - SHORT for first, _, _ in in_lane(seen, body.half + SHORT)}
        ends = {leg.length, 0} | {stop for stop in stops if 0 < stop < leg.length}
        for length in sorted(ends, reverse=True):
            yield Plot(plot.turns[: leg.turns], brake_at=round((leg.driven + length) * INCH))
