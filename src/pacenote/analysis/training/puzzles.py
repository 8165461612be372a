"""Puzzles: positions where the natural move is clearly wrong, and the grading of an answer."""

from collections.abc import Sequence
from random import Random
from typing import Any

from msgspec import Struct

from pacenote.analysis.review import staked_gravity
from pacenote.analysis.training.lines import at_moment, calm_turn, decider
from pacenote.core.errors import BadInput
from pacenote.core.language import tr_later
from pacenote.core.match import Match
from pacenote.kit.registry import game_of
from pacenote.kit.solving.progress import report
from pacenote.kit.training import Habit, Moment

LEVELS = {1: tr_later("Easy"), 2: tr_later("Medium"), 3: tr_later("Hard")}

_TRIES = 400
"""So many places are looked at on one course."""
_FUSSY_TRIES = 80
"""After so many, a puzzle of another level will do."""
_ROUNDING = 1e-9


class Slip(Struct, frozen=True):
    """This is one move of an answer that was not the best. Its figures are as a `Verdict`'s."""

    after: int
    """So many of the answer's moves come before it."""
    view: Any
    played: Any
    best: Any
    cost: float
    ground: float
    risked: float
    gravity: float


class Verdict(Struct, frozen=True):
    """Its figures suppose the answer while no roll disturbs it, and best play once one does."""

    cost: float
    ground: float
    """These are the turns that it gives away, where the coach counts them."""
    risked: float | None
    """This is the chance of winning that it gives away, where that decides a timed race."""
    right: bool
    worst: Slip | None
    estimate: str


class Puzzle(Struct, frozen=True):
    course: str
    moment: Moment
    theme: str
    level: int


def margin_of(match: Match) -> float:
    return game_of(match).trainer.margin_in(match) or match.coach.mistake / 6


def grade(match: Match, seat: int, answer: Sequence[Any]) -> Verdict:
    """Weigh a whole turn against best play, or raise `IllegalMove`."""
    coach, moves, slips = match.coach, iter(answer), []
    estimate, staked = "", False
    turn = calm_turn(match.snapshot(), seat, lambda _view: next(moves, None))
    for number, (view, move, reach) in enumerate(turn):
        match.rules.preview(view, [move])  # It refuses an illegal move, in the rules' own words.
        values = dict(coach.rank(view, [move]))
        odds = odds if (odds := coach.winning(view)) and odds.decides else None
        best = next(iter(odds.chances if odds else values))
        value, most = values[move], values[best]
        lost, estimate = coach.behind(value.amount, most.amount), estimate or most.estimate
        gravity, risked = coach.gravity(lost, value.ground, most.amount), 0.0
        if odds:
            staked, estimate = True, odds.estimate
            gravity = staked_gravity(coach, move, values, odds)
            risked = max(0, odds.chances[best] - odds.chances[move])
        if max(lost, value.ground, risked) > _ROUNDING and not coach.too_close(value, most):
            shares = (reach * each for each in (lost, value.ground, risked, gravity))
            slips.append(Slip(number, view, move, best, *shares))
    cost, gravity = sum(each.cost for each in slips), sum(each.gravity for each in slips)
    # What a review calls a mistake is never right. A rough coach can fault nothing less.
    near = (gravity * coach.mistake if staked else cost) <= margin_of(match)
    right = gravity < 1 and (near or coach.rough)
    return Verdict(
        cost=cost,
        ground=sum(each.ground for each in slips),
        risked=sum(each.risked for each in slips) if staked else None,
        right=bool(right),
        worst=max(slips, key=lambda each: each.gravity, default=None),
        estimate=estimate,
    )


def habit_of(match: Match, verdict: Verdict) -> Habit | None:
    if (slip := verdict.worst) is None:
        return None
    return game_of(match).trainer.habit(match, slip.view, slip.played, slip.best)


def _clearly(match: Match) -> float:
    return game_of(match).trainer.clear or match.coach.mistake


def trap(match: Match, seat: int) -> Verdict | None:
    """Return what the natural move comes to, if it is clearly wrong by exact figures."""
    natural = game_of(match).trainer.natural(match, match.view(seat))
    verdict = grade(match, seat, natural)
    return verdict if verdict.cost >= _clearly(match) and not verdict.estimate else None


def level_of(match: Match, seat: int, natural: Verdict) -> int:
    """A puzzle is hard if the `club` bot fails it too, and easy if the natural move is far off."""
    if level := game_of(match).trainer.level(match, match.view(seat)):
        return level
    rules, bot = match.rules, match.game.bots["club"](match.rules)
    turn = calm_turn(match.snapshot(), seat, lambda view: bot.choose(view, Random(0)))
    first, *rest = (move for _, move, _ in turn)
    then = [rules.write_move(move) for move in rest]
    answer = game_of(match).trainer.answer(rules, match.view(seat), first, then)
    if not grade(match, seat, answer).right:
        return 3
    return 1 if natural.cost >= 2 * _clearly(match) else 2


def find(grids: dict[str, Match], theme: str, level: int, seed: int) -> Puzzle:
    """Return a puzzle on one of these courses, as near the level as can soon be found.

    The same arguments give the same puzzle. Without a `theme`, any will do.
    """
    chance = Random(seed)
    for name in chance.sample(sorted(grids), len(grids)):
        if found := _find_on(name, grids[name], theme, level, chance):
            return found
    raise BadInput(
        tr_later("no such puzzle has turned up"), tr_later("Ask again, or choose another theme")
    )


def _find_on(name: str, grid: Match, theme: str, level: int, chance: Random) -> Puzzle | None:
    training, found = game_of(grid).trainer, list[tuple[bool, int, Puzzle]]()
    # Themes are drawn evenly, or the commonest would crowd the others out.
    wanted = theme or chance.choice(sorted(training.themes))
    # Half the time the first habit met is passed over, so that a theme has no stock answer.
    picky, common = chance.random() < 0.5, None
    for tried in range(_TRIES):
        if found and (found[-1][:2] == (False, 0) or tried >= _FUSSY_TRIES):
            break
        if not theme and tried and not tried % _FUSSY_TRIES:
            wanted = chance.choice(sorted(training.themes))
        if (moment := training.candidate(grid, wanted, chance)) is None:
            continue
        match = at_moment(grid, moment)
        if (seat := decider(match, 0)) is None or not (natural := trap(match, seat)):
            continue
        report(tr_later("Looking for a puzzle"), tried / _TRIES)
        if (habit := habit_of(match, natural)) and habit.theme == wanted:
            common = common or habit
            puzzle = Puzzle(name, moment, wanted, level_of(match, seat, natural))
            found.append((picky and habit == common, abs(puzzle.level - level), puzzle))
    return min(found, key=lambda each: each[:2])[2] if found else None
