"""Le Grand Cirque's training. It has no puzzles, since its coach is never exact."""

from pacenote.core.language import tr
from pacenote.core.match import Match
from pacenote.games.cirque.cirque import Cirque
from pacenote.games.cirque.moves import Move
from pacenote.games.cirque.phases import Acting, Attacking
from pacenote.games.cirque.state import View
from pacenote.games.cirque.training.lesson import LESSON
from pacenote.kit.training import Habit, Training


class CirqueTraining(Training[Cirque]):
    lesson = LESSON

    def task(self, match: Match[Cirque]) -> str:
        match match.state.phase:
            case Attacking():
                return tr("Choose the best blow, or none.")
            case Acting(seat=seat) if not match.state.pilots[seat].crashed:
                return tr("Choose the best action.")
        return tr("Drag out the best move.")

    def habit(self, match: Match[Cirque], view: View, played: Move, best: Move) -> Habit:
        from pacenote.games.cirque.training.habits import habit  # Shapely is slow to import.

        return habit(match.rules, view, played, best)
