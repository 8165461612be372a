"""A move and the rest of its turn, as a hint or a review draws it."""

from collections.abc import Sequence
from contextlib import suppress
from itertools import takewhile
from typing import TYPE_CHECKING

from msgspec.structs import replace

from pacenote.core.errors import IllegalMove
from pacenote.games.rallyman.commentary import line_name
from pacenote.games.rallyman.drawing import board
from pacenote.games.rallyman.moves import Attack, Move, Play
from pacenote.games.rallyman.notation import write_move
from pacenote.games.rallyman.preview import trace
from pacenote.games.rallyman.rallyman import Rallyman
from pacenote.games.rallyman.state import View
from pacenote.games.rallyman.ui.web.overlay import piece, route_through
from pacenote.kit.web.coaching import Trace

if TYPE_CHECKING:
    from pacenote.games.rallyman.solver.coach import RallyCoach


def best_after(rules: Rallyman, coach: "RallyCoach", view: View, move: Move) -> Trace:
    steps, plays = (call.steps, call.plays) if (call := coach.line(view, move)) else ((), [])
    drawn = _trace(rules, view, move, plays, [step.space for step in steps])
    return replace(drawn, plan=list(map(write_move, plays))) if isinstance(move, Play) else drawn


def as_played(rules: Rallyman, view: View, move: Move, then: Sequence[Move]) -> Trace:
    """As far as the turn went before anything but dice was chosen, or a flat changed it."""
    plays: list[Play] = []
    spaces: list[int] = []
    if isinstance(move, Play | Attack):
        opening = [move] if isinstance(move, Attack) else []
        moves = then if opening else [move, *then]
        with suppress(IllegalMove):
            for each in takewhile(lambda each: isinstance(each, Play), moves):
                assert isinstance(each, Play)
                play = replace(each, hazard=False) if opening else each
                spaces.append(trace(rules, view, [*opening, *plays, play])[1][-1].space)
                plays.append(play)
    return _trace(rules, view, move, plays, spaces)


def _trace(rules: Rallyman, view: View, move: Move, plays: list[Play], spaces: list[int]) -> Trace:
    words = line_name(view, move, plays)
    if not view.to_move:
        return Trace(words)
    drawn, start = board(rules.setup.roads[view.stage], view.weather), view.car.space
    if not spaces:
        here = drawn.spots[start]
        return Trace(words, labels=[((here.x, here.y - 36), words)])
    spots = [drawn.spots[space] for space in spaces]
    car = piece(view.driver, (spots[-1].x, spots[-1].y), spots[-1].heading)
    # Each die lies between two spaces, where it hides no note.
    legs = (drawn.path(a, b) for a, b in zip([start, *spaces], spaces, strict=False))
    return Trace(
        words,
        route=route_through(drawn, [start, *spaces]),
        labels=[
            (leg[len(leg) // 2], str(p.die or "G")) for leg, p in zip(legs, plays, strict=True)
        ],
        piece=car.still(),
    )
