"""What the co-driver's pages ask of Rallyman."""

from collections.abc import Sequence

from markupsafe import Markup

from pacenote.core.game import Course
from pacenote.core.match import Match
from pacenote.games.rallyman.moves import Move
from pacenote.games.rallyman.state import View
from pacenote.games.rallyman.ui.web import ghosts, pace_notes, traces
from pacenote.games.rallyman.ui.web.matches import coach_of, rules_of, share_a_road
from pacenote.games.rallyman.ui.web.trials import trial_path
from pacenote.kit.web.coaching import CoachUI, Haunting, Trace
from pacenote.store.trials import Trial


class RallymanCoachUI(CoachUI):
    notes_title = "Pace notes"
    risk = "to lose control"
    has_line = True

    def trace(self, match: Match, view: View, move: Move, then: Sequence[Move] | None) -> Trace:
        if then is None:
            return traces.best_after(rules_of(match), coach_of(match), view, move)
        return traces.as_played(rules_of(match), view, move, then)

    def stages(self, match: Match) -> Sequence[str]:
        return [f"SS{n} {road.name}" for n, road in enumerate(rules_of(match).setup.roads, 1)]

    def notes(self, match: Match, stage: int) -> Markup:
        return pace_notes.page(match, stage)

    def line(self, match: Match, view: View) -> str:
        notes = coach_of(match).pace_notes(view.stage + 1, weather=view.weather)
        return pace_notes.ideal_line(rules_of(match).setup.roads[view.stage], notes)

    def same_road(self, course: Course, trial: Course) -> bool:
        return share_a_road(course, trial)

    def trial_path(self, study: str, stage: int) -> str:
        return trial_path(study, stage)

    def haunt(self, match: Match, trial: Trial, par: float | None, steps: range) -> Haunting:
        return ghosts.haunt(match, trial.ghost, par, steps, trial_path(trial.study, trial.stage))
