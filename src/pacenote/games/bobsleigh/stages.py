"""A competition, run by run, for a club's solo rounds."""

from collections.abc import Sequence

from msgspec.structs import replace

from pacenote.core.language import tr_later
from pacenote.core.match import Match
from pacenote.games.bobsleigh.bobsleigh import Bobsleigh
from pacenote.games.bobsleigh.course import Track
from pacenote.games.bobsleigh.options import Options
from pacenote.games.bobsleigh.rules.standings import placings
from pacenote.games.bobsleigh.rules.timing import CRASH_PENALTY
from pacenote.games.bobsleigh.state import Bob, State
from pacenote.kit.stages import Stages, StageTime


def _best_bob(state: State, seat: int) -> Bob:
    """Return the seat's best-placed bob, without any run that is still under way."""
    team = state.teams[seat]
    bobs = tuple(replace(bob, descents=bob.descents[: state.run]) for bob in team.bobs)
    return placings(replace(state, teams=(replace(team, bobs=bobs),)))[0].bob


class BobsleighStages(Stages[Track, Bobsleigh]):
    word = tr_later("run")
    hundredths = True
    penalties = (CRASH_PENALTY // 100,)

    def names(self, match: Match[Bobsleigh]) -> Sequence[str]:
        return [f"Run {number + 1}" for number in range(match.options.runs)]

    def times(self, match: Match[Bobsleigh], seat: int) -> Sequence[StageTime]:
        return [
            StageTime(descent.time / 100, descent.crashed)
            for descent in _best_bob(match.state, seat).descents
            if descent.time is not None
        ]

    def rejoining(self, layout: Track, options: Options, penalty: int) -> Options:
        return replace(options, crash="penalty")
