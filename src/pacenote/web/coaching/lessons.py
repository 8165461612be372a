"""One decision of a review, on the board: the move that was played, beside the better one."""

from typing import Any

from markupsafe import Markup
from msgspec import Struct

from pacenote.analysis.debrief import Remark
from pacenote.core.coaching import Advice, Value
from pacenote.core.match import Match
from pacenote.core.protocol import Decide, Decision
from pacenote.kit.registry import game_of
from pacenote.kit.web.coaching import CoachUI, Trace
from pacenote.kit.web.table import BoardArt, Point

_SHAPE = 4 / 3
_MARGIN = 4.5
"""It is measured in labels' heights."""
_LEAST_WIDTH = 420
_ADVICE = 8


class Side(Struct, frozen=True):
    words: str
    drawn: Markup
    value: Value
    """This is what to expect with this move, and best play after it."""
    advice: Advice | None


class Diagram(Struct, frozen=True):
    board: BoardArt
    box: tuple[float, float, float, float]
    pieces: Markup
    played: Side
    better: Side
    traced: bool
    """It says whether the game draws moves. If not, both sides would show the same board."""


class Lesson(Struct, frozen=True):
    remark: Remark
    step: int
    """This is where the seat was asked, and so where to play again from."""
    diagram: Diagram | None
    """A resignation has none, since there is nothing to draw."""


def asked_at(match: Match, seat: int, step: int) -> int:
    """Return the step before any hint, and before any sealed orders that this one replaced."""
    while step and match.hinted(seat, step):
        step -= 1
    while step and not _asks(match, seat, step):
        step -= 1
    return step


def _asks(match: Match, seat: int, step: int) -> bool:
    pending = match.steps[step].pending
    return isinstance(pending, Decide) and seat in pending.seats


def lesson(match: Match, seat: int, remark: Remark) -> Lesson:
    decision = remark.graded
    given, rules = match.steps[decision.step].given, match.rules
    if not isinstance(given, Decision):
        return Lesson(remark, decision.step, None)
    ui, coaching = game_of(match).ui.table, game_of(match).ui.coaching
    step = asked_at(match, seat, decision.step)
    view, watched = (rules.view(match.state_at(step), who) for who in (seat, None))
    moves = given.move, rules.read_move(decision.best)
    played = coaching.trace(match, view, moves[0], _rest_of_turn(match, seat, decision.step))
    better = coaching.trace(match, view, moves[1], None)
    advice, values = match.coach.advise(view, _ADVICE), dict(match.coach.rank(view, moves))

    def side(move: Any, trace: Trace, kind: str, other: Trace) -> Side:
        said = next((each for each in advice if each.move == move), None)
        # The coach explains best play after a move, which may not be what was played after it.
        if said and coaching.trace(match, view, move, None).words != trace.words:
            said = None
        return Side(trace.words, coaching.drawn(trace, kind, other), values[move], said)

    board, scene = ui.board(match, watched), ui.scene(match, watched, ())
    points = [*played.points, *better.points] or list(scene.focus)
    diagram = Diagram(
        board=board,
        box=_box(board, points, _MARGIN * coaching.label_size),
        pieces=Markup(scene.overlay),
        played=side(moves[0], played, "played", better),
        better=side(moves[1], better, "better", played),
        traced=type(coaching).trace is not CoachUI.trace,
    )
    return Lesson(remark, step, diagram)


def _rest_of_turn(match: Match, seat: int, step: int) -> list[Any]:
    moves = []
    for later in match.steps[step + 1 : match.sealed_from()]:
        if match.game.turns.begins(later.before):
            break
        if isinstance(later.given, Decision) and later.given.seat == seat:
            moves.append(later.given.move)
    return moves


def _box(board: BoardArt, points: list[Point], margin: float) -> tuple[float, float, float, float]:
    """Return the part of the board that holds the points, or all of it."""
    if not points:
        return 0, 0, board.width, board.height
    xs, ys = [x for x, _ in points], [y for _, y in points]
    across, down = (max(each) - min(each) + 2 * margin for each in (xs, ys))
    width = max(across, down * _SHAPE, _LEAST_WIDTH)
    if width > 0.8 * board.width:
        return 0, 0, board.width, board.height
    height = min(width / _SHAPE, board.height)
    left = min(max((min(xs) + max(xs) - width) / 2, 0), board.width - width)
    top = min(max((min(ys) + max(ys) - height) / 2, 0), board.height - height)
    return round(left), round(top), round(width), round(height)
