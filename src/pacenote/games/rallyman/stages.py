"""A rally, stage by stage, for a club's solo rounds."""

from collections.abc import Sequence
from math import ceil

from pacenote.core.errors import BadInput
from pacenote.core.language import tr
from pacenote.core.match import Match
from pacenote.games.rallyman.course import Rally
from pacenote.games.rallyman.options import Options, with_rejoining
from pacenote.games.rallyman.rallyman import Rallyman
from pacenote.games.rallyman.random_rally import short_stage
from pacenote.games.rallyman.road import roads
from pacenote.kit.stages import Stages, StageTime

_SPACES_A_CARD = 5
"""A slowest card for so many spaces is slower than the novice drives, even on snow."""


def least_penalty(rally: Rally, options: Options) -> int:
    """Return a time in which ordinary driving covers the whole of any stage."""
    longest = max(road.length for road in roads(rally))
    return ceil(max(options.card_seconds) * longest / _SPACES_A_CARD)


class RallymanStages(Stages[Rally, Rallyman]):
    penalties = (300, 600, 900, 1200, 1800, 3600)

    def names(self, match: Match[Rallyman]) -> Sequence[str]:
        return [road.name for road in match.rules.setup.roads]

    def times(self, match: Match[Rallyman], seat: int) -> Sequence[StageTime]:
        times = match.state.cars[seat].times
        return [StageTime(time.seconds, time.retirement is not None) for time in times]

    def rejoining(self, layout: Rally, options: Options, penalty: int) -> Options:
        least = least_penalty(layout, options)
        if penalty < least:
            problem = tr(
                "at {seconds} s, it could pay to go out on a long stage of {rally}",
                seconds=penalty,
                rally=layout.name,
            )
            enough = [each for each in self.penalties if each >= least]
            cure = (
                tr("Choose {seconds} s or more", seconds=enough[0])
                if enough
                else tr("Let a retirement end the attempt")
            )
            raise BadInput(problem, cure, "rejoin")
        return with_rejoining(options, penalty)

    def daily(self, seed: int) -> Rally:
        return short_stage(seed)
