from pacenote.core.language import ENGLISH, speaking
from pacenote.core.match import Match
from pacenote.core.protocol import Decision
from pacenote.games.bobsleigh.desk.papers import read_papers
from pacenote.games.bobsleigh.orders import Sheet
from pacenote.games.bobsleigh.state import State
from pacenote.kit.referee import Referee


class GameMaster(Referee):
    command = "bobsleigh", "run"
    real_table = False

    def runs(self, state: State) -> bool:
        return state.postal

    def standing(self, state: State, latest: Decision) -> Decision:
        return Decision(latest.seat, state.sealed[latest.seat] or Sheet())

    def holds_up(self, match: Match) -> bool:
        papers = read_papers(match.papers)
        return bool(papers.waiting or papers.notes_for(match.state.run + 1))

    def close_round(self, match: Match) -> bool:
        from pacenote.games.bobsleigh.desk.adjudication import race  # The readers load slowly.

        with speaking(ENGLISH):  # A player's visit may close the run, and the papers are stored.
            race(match)
        return True
