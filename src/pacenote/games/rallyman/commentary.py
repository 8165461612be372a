"""Rallyman's words in a review."""

from collections import Counter
from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import cached_property
from typing import TYPE_CHECKING

from pacenote.core.protocol import Decision
from pacenote.core.wording import listed, ordinal
from pacenote.games.rallyman import lines
from pacenote.games.rallyman.bots import coach
from pacenote.games.rallyman.hand import GAS
from pacenote.games.rallyman.moves import Attack, Move, Play, Spare, Stay, Stop
from pacenote.games.rallyman.narration import where
from pacenote.games.rallyman.notation import write_move
from pacenote.games.rallyman.rallyman import Rallyman
from pacenote.games.rallyman.rules.outlook import outlook
from pacenote.games.rallyman.rules.rally import NEW_TURN
from pacenote.games.rallyman.state import Attacking, View
from pacenote.kit.commentary import Commentary, likelier

if TYPE_CHECKING:
    from pacenote.games.rallyman.solver.line import Call

_NOTICEABLE = 0.005

_ANSWERS = {
    "stop": ("End the turn", ""),
    "stay": ("Stay", ""),
    "spare": ("Fit the spare", "the gas die that it wins back is not worth what it costs here"),
    "keep spare": ("Keep the spare", "it passes up a free repair, and starts a gas die short"),
    "sisu": ("Play Sisu", "it spends the one Sisu card where it is worth more in hand"),
    "keep sisu": ("Keep Sisu", "it loses control, which costs more than the card is worth in hand"),
    "give up gas": ("Give up the clear gas die", "it leaves the hazard still to be played"),
    "give up gas hazard": (
        "Give up the gas die with the hazard",
        "it leaves a worse order to play",
    ),
    "tyres asphalt": (
        "Asphalt tyres",
        "on snow two hazards lose control, which costs more than the second gas die gains",
    ),
    "tyres snow": (
        "Snow tyres",
        "they give up a gas die, which costs more than their grip saves on this road",
    ),
}
"""Each has a name, and what is wrong with it whenever it is not the best."""


def move_name(move: Move) -> str:
    if isinstance(move, Attack):
        return f"Time attack with the dice {listed(write_move(move).split()[1:])}"
    if isinstance(move, Play):
        die = "Gas" if move.die == GAS else f"Gear {move.die}"
        manner = " with its hazard" * move.hazard + " by the shortcut" * move.shortcut
        return die + manner + ", secured" * move.secured
    return _ANSWERS[write_move(move)][0]


def line_name(view: View, move: Move, plays: Sequence[Play]) -> str:
    """Return a move with the dice of its whole line, in their order."""
    dice = ", ".join(map(write_move, plays))
    if isinstance(move, Attack) and plays:
        return f"Time attack: {dice}"
    if isinstance(move, Play):
        return f"{'In this order' if isinstance(view.phase, Attacking) else 'Die by die'}: {dice}"
    return move_name(move)


def _likelier(what: str, chance: float, least: float) -> Iterator[str]:
    if chance > least + _NOTICEABLE:
        yield from likelier(what, Fraction(round(chance, 6)), Fraction(round(least, 6)))


def _end(view: View, call: "Call") -> tuple[int, int]:
    last = call.steps[-1] if call.steps else view.car
    return last.space, last.gear


class RallymanCommentary(Commentary[Rallyman]):
    @cached_property
    def _turns(self) -> list[int]:
        """Return, for each step, the number in its stage of the turn that its driver is taking."""
        begun: Counter[tuple[int, ...]] = Counter()
        numbers = []
        for step in self.match.steps:
            state, given = step.before, step.given
            whose, new = (state.stage, *state.to_move[:1]), state.phase == NEW_TURN
            numbers.append(begun[whose] + new)
            begun[whose] += new and isinstance(given, Decision) and given.move != Spare()
        return numbers

    def turn(self, step: int) -> str:
        state = self.match.state_at(step)
        if not state.to_move:
            return f"Before stage {state.stage + 1}"
        stage = f"Stage {state.stage + 1}, turn" if self.rules.setup.roads[1:] else "Turn"
        return f"{stage} {self._turns[step]}"

    def situation(self, view: View) -> str:
        return self._at(view, view.car.space, view.car.gear) if view.to_move else ""

    def _at(self, view: View, space: int, gear: int) -> str:
        place = where(self.rules.setup.roads[view.stage], space)
        return f"{place} in {ordinal(gear) if gear else 'neutral'}"

    def move(self, view: View, move: Move) -> str:
        return move_name(move)

    def advice(self, view: View, move: Move) -> str:
        call = self._line(view, move) if isinstance(move, Play | Attack) else None
        return line_name(view, move, call.plays if call else ())

    def _line(self, view: View, move: Move) -> "Call":
        call = coach(self.rules).line(view, move)
        assert call is not None
        return call

    def faults(self, view: View, played: Move, best: Move) -> Iterator[str]:
        """Each move is judged with the best of what could follow it in the turn."""
        if (answer := _ANSWERS.get(write_move(played))) and answer[1]:
            yield answer[1]
            return
        if isinstance(best, Spare):
            yield "it drives on a gas die short, which costs more than fitting the spare"
            return
        ours, theirs = self._line(view, played), self._line(view, best)
        if ours.loses and not theirs.loses:
            yield self._lost(view, played, ours)
            return
        found = [*self._dangers(view, ours, theirs), *self._ground(view, played, ours, theirs)]
        here, there = (self._at(view, *_end(view, call)) for call in (ours, theirs))
        if found:
            yield from found
        elif here != there:
            yield f"it ends at {here}, which suits the road ahead less well than {there}"
        else:
            yield "it comes to the same place, but leaves poorer choices if a roll goes badly"

    def _lost(self, view: View, played: Move, call: "Call") -> str:
        place = where(self.rules.setup.roads[view.stage], _end(view, call)[0])
        landings = self.rules.preview(view, [played]).landings
        if landings and landings[-1].trouble == "crash":
            return f"it is so much too fast for {place} that the car retires"
        if landings and landings[-1].too_fast:
            return f"it is too fast for {place}, and control is lost whatever the die shows"
        return f"however the turn goes on, control is lost by {place}"

    def _dangers(self, view: View, ours: "Call", theirs: "Call") -> Iterator[str]:
        ahead = outlook(self.rules.setup, view, False)
        slows = [lines.can_slow(ahead, s, 0, g) for s, g in (_end(view, c) for c in (ours, theirs))]
        if slows == [False, True] and not view.dirt:
            place = self._at(view, *_end(view, ours))
            yield f"from {place} the car cannot slow down for what comes next"
        yield from _likelier("retires the car", ours.retires, theirs.retires)
        yield from _likelier("loses control", ours.risk, theirs.risk)
        yield from _likelier("uses up Sisu", ours.sisu, theirs.sisu)

    def _ground(self, view: View, played: Move, ours: "Call", theirs: "Call") -> Iterator[str]:
        spaces = self.rules.setup.roads[view.stage].spaces
        (space, gear), (best_space, best_gear) = _end(view, ours), _end(view, theirs)
        if (spaces[space].place, gear) < (spaces[best_space].place, best_gear):
            ends = "ends the turn at" if isinstance(played, Stop | Stay) else "leads only to"
            there = self._at(view, best_space, best_gear)
            yield f"it {ends} {self._at(view, space, gear)}, when {there} was in reach"
        if theirs.attack and not ours.attack:
            yield f"it passes up the {len(theirs.steps)} s that a time attack gains"
        elif ours.seconds > theirs.seconds:
            yield f"the turn costs {ours.seconds} s, against {theirs.seconds} s"
        cuts, best_cuts = (sum(step.shortcut for step in call.steps) for call in (ours, theirs))
        if cuts > best_cuts:
            yield "its shortcut risks a flat for too little gain"
