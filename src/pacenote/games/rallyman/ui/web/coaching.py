"""What the co-driver's pages ask of Rallyman."""

from collections.abc import Sequence

from markupsafe import Markup

from pacenote.core.match import Match
from pacenote.games.rallyman.bots import coach
from pacenote.games.rallyman.moves import Move
from pacenote.games.rallyman.rallyman import Rallyman
from pacenote.games.rallyman.state import View
from pacenote.games.rallyman.ui.web import pace_notes, traces
from pacenote.kit.web.coaching import CoachUI, Trace


class RallymanCoachUI(CoachUI[Rallyman]):
    notes_title = "Pace notes"
    risk = "to lose control"
    has_line = True

    def trace(
        self, match: Match[Rallyman], view: View, move: Move, then: Sequence[Move] | None
    ) -> Trace:
        if then is None:
            return traces.best_after(match.rules, coach(match.rules), view, move)
        return traces.as_played(match.rules, view, move, then)

    def stages(self, match: Match[Rallyman]) -> Sequence[str]:
        return [f"SS{n} {road.name}" for n, road in enumerate(match.rules.setup.roads, 1)]

    def notes(self, match: Match[Rallyman], stage: int) -> Markup:
        return pace_notes.page(match, stage)

    def line(self, match: Match[Rallyman], view: View) -> str:
        notes = coach(match.rules).pace_notes(view.stage + 1, weather=view.weather)
        return pace_notes.ideal_line(match.rules.setup.roads[view.stage], notes)
