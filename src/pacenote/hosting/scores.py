"""The scores of a round's table, which are stored with each change to it."""

from pacenote.core.match import Match
from pacenote.core.protocol import Decision, Result
from pacenote.kit.registry import game_of
from pacenote.store.scores import Score


def scores_of(match: Match, closed: bool) -> list[Score]:
    stages, seats = game_of(match).stages, range(len(match.seats))
    times = [tuple(stages.times(match, seat)) if stages else () for seat in seats]
    if not isinstance(match.pending, Result):
        return [Score(each, closed=closed) for each in times]
    moves = [step.given for step in match.steps if isinstance(step.given, Decision)]
    absent = {move.seat for move in moves} - {move.seat for move in moves if not move.stand_in}
    return [
        Score(times[row.seat], row.place, row.seconds, row.reason, row.seat in absent)
        for row in sorted(match.pending.standings, key=lambda row: row.seat)
    ]
