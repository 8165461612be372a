from collections.abc import Iterator, Sequence
from math import inf
from typing import ClassVar

from pacenote.core.match import Match
from pacenote.games.grandprix import events
from pacenote.games.grandprix.drawing import board
from pacenote.games.grandprix.effects import SPEEDS, Speed
from pacenote.games.grandprix.grandprix import GrandPrix
from pacenote.games.grandprix.state import Choosing, State
from pacenote.kit.playtest import Board, Choice, Fork, Place, Playtest, Setback, Spot, decisions


class GrandPrixPlaytest(Playtest[GrandPrix]):
    turn = "round"
    lead_taken = "after each round"
    setbacks_are = "a crash, being stopped short, or losing Control"
    remedies: ClassVar = {
        "seat": "Roll for the grid, with grid = roll, or lengthen the track.",
        "length": "Raise the starting Control, or turn checks into stops, which crash nobody.",
        "defeats": "To ease a marker, soften its effect at the speed that most drivers take there.",
        "lead": "Put a stop or a steep check near the finish, where a leader can be caught.",
        "skill": "A marker that stops a car at High Speed, and is clear at Controlled Speed, makes "
        "the choice matter. Checks alone mostly add crashes.",
    }

    def length(self, match: Match[GrandPrix]) -> int:
        return int(match.state.round)

    def leaders(self, match: Match[GrandPrix]) -> list[int | None]:
        return [
            match.state_at(number + 1).order[0]
            for number, step in enumerate(match.steps)
            for event in step.events
            if isinstance(event, events.RoundBegan) and event.number > 1
        ]

    def setbacks(self, match: Match[GrandPrix]) -> Iterator[Setback]:
        for step in match.steps:
            for event in step.events:
                match event:
                    case events.Crashed(seat, space):
                        yield Setback(seat, (space,), "a crash", inf, out=True)
                    case events.Stopped(seat, space, short) if short > 0:
                        yield Setback(seat, (space,), "being stopped short", 1 + short)
                    case events.HazardMet(seat, space, effect) if effect.kind == "wear":
                        yield Setback(seat, (space,), "losing Control", 1)
                    case events.Failed(seat, _, "wobble" | "drop back" | "stop"):
                        yield Setback(seat, (step.before.spaces[seat],), "losing Control", 1)

    def forks(self, match: Match[GrandPrix], seat: int) -> Iterator[Fork]:
        for state, taken in decisions(match, seat):
            meant = {speed: self._meant(state, speed) for speed in SPEEDS}
            yield Fork([*meant["high"], *meant["controlled"]], meant[taken])

    def _meant(self, state: State, speed: Speed) -> list[Choice]:
        """Return a speed, and that speed over each marker that its die would reach."""
        assert isinstance(state.phase, Choosing)
        start, what = state.spaces[state.phase.driver], f"{speed} speed"
        reached = range(start + 1, start + state.phase.spaces(speed) + 1)
        hazards = self.rules.setup.track.hazards
        return [Choice(what), *(Choice(what, (h.space,)) for h in hazards if h.space in reached)]

    def remedy(self, choice: Choice) -> str:
        return f"Make markers kinder to {choice.what}, or harder on the other."

    def boards(self) -> Sequence[Board]:
        drawn = board(self.rules.setup.track)
        return [Board(self.rules.setup.track.name, drawn.oval.size, drawn.art)]

    def spot(self, place: Place) -> Spot:
        (space,), track = place, self.rules.setup.track
        name = f"space {space}" if space else "the grid"
        if hazard := track.markers().get(space):
            name = f"{hazard.name} ({name})"
        oval = board(track).oval
        return Spot(name, oval.at(oval.middle(space)))
