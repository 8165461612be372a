"""What a balance report reads from a race."""

from collections.abc import Iterator, Sequence
from math import dist, inf
from typing import ClassVar

import shapely

from pacenote.core.match import Match
from pacenote.core.protocol import Event
from pacenote.games.cirque import drawing, events
from pacenote.games.cirque.cirque import Cirque
from pacenote.games.cirque.moves import Act, Attack, Manhandle, Mend, Move
from pacenote.games.cirque.phases import Acting, Attacking
from pacenote.games.cirque.pose import INCH
from pacenote.games.cirque.rules.sheet import allowed
from pacenote.games.cirque.state import State
from pacenote.kit.playtest import Board, Choice, Fork, Place, Playtest, Setback, Spot, decisions

_SQUARE = 6
"""The table has no spaces, so setbacks are gathered in squares of so many inches."""
_BLOWS = Choice("attacking a pilot"), Choice("attacking a component")


class CirquePlaytest(Playtest[Cirque]):
    turn = "turn"
    lead_taken = "after each turn"
    setbacks_are = "a crash, a skid, a wound, a breakdown or being put out"
    remedies: ClassVar = {
        "seat": "Widen the starting line, and move the first gate further from it.",
        "conveyance": "Flyers ignore terrain, so the more of it lies on the line, the better they "
        "do. Each category's own figures are in the rules pack.",
        "size": "Choke points and sharp turns hold up the larger conveyances most.",
        "length": "Have less treacherous ground on the line, and fewer spoilers.",
        "defeats": "To ease a place, widen the way there and straighten its approach, or move the "
        "terrain or the spoiler beside it.",
        "lead": "Put a choke point or a spoiler near the finish, where a leader can be caught.",
        "skill": "Terrain offers a choice only on the line from inner flag to inner flag.",
    }

    def length(self, match: Match[Cirque]) -> int:
        return int(match.state.turn)

    def leaders(self, match: Match[Cirque]) -> list[int | None]:
        return [
            next(iter(self.rules.table.order(match.state_at(number + 1))), None)
            for number, step in enumerate(match.steps)
            for event in step.events
            if isinstance(event, events.TurnOpened) and event.turn > 1
        ]

    def setbacks(self, match: Match[Cirque]) -> Iterator[Setback]:
        for number, step in enumerate(match.steps):
            for seat, what, weight in filter(None, map(_harm, step.events)):
                states = match.state_at(number + 1), step.before
                if pose := next(filter(None, (s.pilots[seat].pose for s in states)), None):
                    square = pose.x // (_SQUARE * INCH), pose.y // (_SQUARE * INCH)
                    yield Setback(seat, square, what, weight, out=weight == inf)

    def forks(self, match: Match[Cirque], seat: int) -> Iterator[Fork]:
        for state, move in decisions(match, seat):
            if isinstance(state.phase, Attacking):
                struck = [_BLOWS[move.part != "pilot"]] if isinstance(move, Attack) else []
                yield Fork(_BLOWS, struck)
            elif isinstance(state.phase, Acting) and not state.pilots[seat].crashed:
                category = state.pilots[seat].conveyance.category
                offered = [_action(each, category) for each in self._actions(state, seat)]
                yield Fork(offered, [_action(move, category)])

    def _actions(self, state: State, seat: int) -> list[Move]:
        pilot = state.pilots[seat]
        moves: list[Move] = [Act(action.name) for action in allowed(self.rules.setup, state, seat)]
        return moves + [Mend()] * pilot.damaged + [Manhandle()] * (not pilot.aloft)

    def remedy(self, choice: Choice) -> str:
        return "What each action costs and does is in the rules pack, and not in the course."

    def groups(self, match: Match[Cirque], seat: int) -> dict[str, str]:
        driven = match.state.pilots[seat].conveyance
        return {"conveyance": driven.category, "size": driven.size}

    def boards(self) -> Sequence[Board]:
        circuit = self.rules.setup.circuit
        return [Board(circuit.name, drawing.board_size(circuit), drawing.board_art(circuit))]

    def spot(self, place: Place) -> Spot:
        circuit = self.rules.setup.circuit
        x, y = ((along + 0.5) * _SQUARE for along in place)
        lines = {"the start": circuit.start, "the finish": circuit.finish or circuit.start}
        lines |= {gate.name or f"gate {n}": gate for n, gate in enumerate(circuit.gates, 1)}
        nearest = min(lines, key=lambda name: dist(lines[name].at, (x, y)))
        ground = "the ground"
        for area in circuit.terrain:  # Each covers those before it.
            if shapely.intersects_xy(shapely.Polygon(area.outline), x, y):
                ground = area.name or f"the {'ground' if area.look == 'plain' else area.look}"
        return Spot(f"{ground} near {nearest} ({x:g}, {y:g})", drawing.spot(x, y))


def _harm(event: Event) -> tuple[int, str, float] | None:
    match event:
        case events.Left(seat, reason) if reason != "finished":
            return seat, "being put out", inf
        case events.Crashed(seat):
            return seat, "a crash", 3
        case events.Wounded(seat, serious):
            return seat, "a wound", 1 + 2 * serious
        case events.Hampered(seat):
            return seat, "a breakdown", 2
        case events.Displaced(seat):
            return seat, "a skid", 1
    return None


def _action(move: Move, category: str) -> Choice:
    if isinstance(move, Act):
        return Choice(f"{move.action} ({category})")
    return Choice("mending" if isinstance(move, Mend) else "manhandling")
