"""Rallyman's screen for `pacenote play`."""

from collections.abc import Sequence

from msgspec.structs import replace
from rich.console import Group, RenderableType
from rich.text import Text

from pacenote.games.rallyman.hand import GAS
from pacenote.games.rallyman.moves import Attack, Move, Play, Stop
from pacenote.games.rallyman.notation import read_move, write_move
from pacenote.games.rallyman.preview import allows
from pacenote.games.rallyman.rallyman import Rallyman
from pacenote.games.rallyman.state import Attacking, Driving, View
from pacenote.games.rallyman.ui.terminal_choices import choice_table, describe, guidance
from pacenote.games.rallyman.ui.terminal_dashboard import dashboard
from pacenote.games.rallyman.ui.terminal_road import LEGEND, pace_notes, road_strip, stage_card
from pacenote.kit.terminal.screen import Screen, heading

_ANSWERS = {"asphalt": "tyres asphalt", "snow": "tyres snow"}
_MANNERS = {"shortcut": "shortcut", "cut": "shortcut", "secured": "secured", "hazard": "hazard"}


class RallymanScreen(Screen[Rallyman]):
    help = (
        ("3, gas, g", "play one die: a gear within one of yours, or gas to hold the gear"),
        ("3 4 gas stop", "play several in turn; the line pauses if a hazard makes the next risky"),
        ("2 shortcut, 2 cut", "take a corner's shortcut with that die"),
        ("4 secured", "pay second markers to play that die without rolling it"),
        ("attack 3 4 gas", "roll those dice together and gain a second for each; then order them"),
        ("gas hazard", "in an attack, play the gas die that shows a hazard"),
        ("stop", "end the turn, and take your gear's card"),
        ("Enter", "make the move when there is only one"),
        ("", LEGEND),
    )

    def board(self, view: View, width: int) -> RenderableType:
        setup = self.rules.setup
        road = setup.roads[view.stage]
        title = f"Stage {view.stage + 1} of {len(setup.roads)}: {road.name}"
        parts: list[RenderableType] = [heading(title)]
        if view.to_move:
            parts += [road_strip(road, view, width), pace_notes(road, view)]
        else:
            parts.append(stage_card(setup, view))
        return Group(
            *parts,
            Text(),
            dashboard(self.rules, view, self.names),
            Text(),
            choice_table(self.rules, view, every=False),
            Text(guidance(self.rules, view), "italic"),
        )

    def choices(self, view: View) -> RenderableType:
        return choice_table(self.rules, view, every=True)

    def read_plan(self, view: View, text: str) -> list[Move]:
        plan = self._moves(view, text)
        if isinstance(view.phase, Attacking):
            plan = self._with_gas_in_hand(view, plan)
        self.rules.preview(view, plan)
        return plan

    def _moves(self, view: View, text: str) -> list[Move]:
        words = text.casefold().replace(",", " ").split()
        whole = " ".join(words)
        if words[:1] == ["attack"] or not isinstance(view.phase, Driving | Attacking):
            return [read_move(_ANSWERS.get(whole, whole))]
        phrases: list[str] = []
        for word in words:
            if phrases and word in _MANNERS:
                phrases[-1] += f" {_MANNERS[word]}"
            else:
                phrases.append(word)
        return [read_move(phrase) for phrase in phrases or [""]]

    def _with_gas_in_hand(self, view: View, plan: list[Move]) -> list[Move]:
        """Plain `gas` means the one that shows a hazard, once no other is left."""
        fitted: list[Move] = []
        for move in plan:
            gas = isinstance(move, Play) and move.die == GAS
            if gas and not allows(self.rules, view, [*fitted, move]):
                other = replace(move, hazard=True)
                move = other if allows(self.rules, view, [*fitted, other]) else move
            fitted.append(move)
        return fitted

    def preview(self, view: View, text: str) -> str:
        plan = self.read_plan(view, text)
        if isinstance(plan[0], Attack):
            # The order that the dice were typed in says where the attack is meant to end.
            order = [read_move(word) for word in text.replace(",", " ").split()[1:]]
            if allows(self.rules, view, [*plan, *order]):
                return f"In that order: {describe(self.rules, view, [*plan, *order])}."
        return f"{' '.join(map(write_move, plan))}: {describe(self.rules, view, plan)}."

    def warning(self, view: View, plan: Sequence[Move]) -> str:
        line = self.rules.preview(view, plan)
        landings = line.landings
        if not landings or not landings[-1].too_fast:
            return "A third flat on the shortcut would retire the car." if line.last_flat else ""
        if landings[-1].trouble == "crash":
            return "That is so fast for the corner that the car will retire."
        return f"That is too fast for the {landings[-1].trouble}: the car will lose control."

    def interruption(self, before: View, view: View, rest: Sequence[Move]) -> str:
        phase = view.phase
        if not isinstance(phase, Driving | Attacking):
            return "There is something to decide first."
        if not phase.turn.played:
            return "The turn is over."
        if not allows(self.rules, view, rest[:1]):
            return "The line is no longer open."
        assert isinstance(before.phase, Driving | Attacking)
        warned = isinstance(phase, Driving) and phase.turn.hazards > before.phase.turn.hazards
        if warned and not isinstance(rest[0], Stop) and self.rules.preview(view, rest[:1]).risk:
            return "After that hazard, the next die could lose control."
        return ""
