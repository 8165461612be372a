"""Rallyman's words in a review."""

from collections import Counter
from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import cached_property
from typing import TYPE_CHECKING

from pacenote.core.language import tr, tr_later, translated
from pacenote.core.protocol import Decision
from pacenote.core.wording import listed
from pacenote.games.rallyman import lines
from pacenote.games.rallyman.bots import coach
from pacenote.games.rallyman.hand import GAS
from pacenote.games.rallyman.moves import Attack, Move, Play, Spare, Stay, Stop
from pacenote.games.rallyman.narration import die_word, gear_name, where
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
    "stop": (tr_later("End the turn"), ""),
    "stay": (tr_later("Stay"), ""),
    "spare": (
        tr_later("Fit the spare"),
        tr_later("the gas die that it wins back is not worth what it costs here"),
    ),
    "keep spare": (
        tr_later("Keep the spare"),
        tr_later("it passes up a free repair, and starts a gas die short"),
    ),
    "sisu": (
        tr_later("Play Sisu"),
        tr_later("it spends the one Sisu card where it is worth more in hand"),
    ),
    "keep sisu": (
        tr_later("Keep Sisu"),
        tr_later("it loses control, which costs more than the card is worth in hand"),
    ),
    "give up gas": (
        tr_later("Give up the clear gas die"),
        tr_later("it leaves the hazard still to be played"),
    ),
    "give up gas hazard": (
        tr_later("Give up the gas die with the hazard"),
        tr_later("it leaves a worse order to play"),
    ),
    "tyres asphalt": (
        tr_later("Asphalt tyres"),
        tr_later(
            "on snow two hazards lose control, which costs more than the second gas die gains"
        ),
    ),
    "tyres snow": (
        tr_later("Snow tyres"),
        tr_later("they give up a gas die, which costs more than their grip saves on this road"),
    ),
}
"""Each has a name, and what is wrong with it whenever it is not the best."""


def _play_words(play: Play) -> str:
    """In English these are the record's own words."""
    words = {
        "gas": die_word(GAS),
        "hazard": tr("hazard"),
        "shortcut": tr("shortcut"),
        "secured": tr("secured"),
    }
    return " ".join(words.get(word, word) for word in write_move(play).split())


def move_name(move: Move) -> str:
    if isinstance(move, Attack):
        dice = [die_word(GAS) if die == "gas" else die for die in write_move(move).split()[1:]]
        return tr("Time attack with the dice {dice}", dice=listed(dice))
    if not isinstance(move, Play):
        return translated(_ANSWERS[write_move(move)][0])
    die = tr("Gas") if move.die == GAS else tr("Gear {gear}", gear=move.die)
    if move.hazard:
        die = tr("{die} with its hazard", die=die)
    if move.shortcut:
        die = tr("{die} by the shortcut", die=die)
    return tr("{die}, secured", die=die) if move.secured else die


def line_name(view: View, move: Move, plays: Sequence[Play]) -> str:
    """Return a move with the dice of its whole line, in their order."""
    dice = ", ".join(map(_play_words, plays))
    if isinstance(move, Attack) and plays:
        return tr("Time attack: {dice}", dice=dice)
    if not isinstance(move, Play):
        return move_name(move)
    if isinstance(view.phase, Attacking):
        return tr("In this order: {dice}", dice=dice)
    return tr("Die by die: {dice}", dice=dice)


def _likelier(fault: str, chance: float, least: float) -> Iterator[str]:
    if chance > least + _NOTICEABLE:
        yield from likelier(fault, Fraction(round(chance, 6)), Fraction(round(least, 6)))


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
            return tr("Before stage {stage}", stage=state.stage + 1)
        if self.rules.setup.roads[1:]:
            return tr("Stage {stage}, turn {turn}", stage=state.stage + 1, turn=self._turns[step])
        return tr("Turn {turn}", turn=self._turns[step])

    def situation(self, view: View) -> str:
        return self._at(view, view.car.space, view.car.gear) if view.to_move else ""

    def _at(self, view: View, space: int, gear: int) -> str:
        place = where(self.rules.setup.roads[view.stage], space)
        return tr("{place} in {gear}", place=place, gear=gear_name(gear))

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
            yield translated(answer[1])
            return
        if isinstance(best, Spare):
            yield tr("it drives on a gas die short, which costs more than fitting the spare")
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
            yield tr(
                "it ends at {here}, which suits the road ahead less well than {there}",
                here=here,
                there=there,
            )
        else:
            yield tr("it comes to the same place, but leaves poorer choices if a roll goes badly")

    def _lost(self, view: View, played: Move, call: "Call") -> str:
        place = where(self.rules.setup.roads[view.stage], _end(view, call)[0])
        landings = self.rules.preview(view, [played]).landings
        if landings and landings[-1].trouble == "crash":
            return tr("it is so much too fast for {place} that the car retires", place=place)
        if landings and landings[-1].too_fast:
            return tr(
                "it is too fast for {place}, and control is lost whatever the die shows",
                place=place,
            )
        return tr("however the turn goes on, control is lost by {place}", place=place)

    def _dangers(self, view: View, ours: "Call", theirs: "Call") -> Iterator[str]:
        ahead = outlook(self.rules.setup, view, False)
        slows = [lines.can_slow(ahead, s, 0, g) for s, g in (_end(view, c) for c in (ours, theirs))]
        if slows == [False, True] and not view.dirt:
            place = self._at(view, *_end(view, ours))
            yield tr("from {place} the car cannot slow down for what comes next", place=place)
        fault = tr_later("it retires the car {chance} of the time, against {least}")
        yield from _likelier(fault, ours.retires, theirs.retires)
        fault = tr_later("it loses control {chance} of the time, against {least}")
        yield from _likelier(fault, ours.risk, theirs.risk)
        fault = tr_later("it uses up Sisu {chance} of the time, against {least}")
        yield from _likelier(fault, ours.sisu, theirs.sisu)

    def _ground(self, view: View, played: Move, ours: "Call", theirs: "Call") -> Iterator[str]:
        spaces = self.rules.setup.roads[view.stage].spaces
        (space, gear), (best_space, best_gear) = _end(view, ours), _end(view, theirs)
        if (spaces[space].place, gear) < (spaces[best_space].place, best_gear):
            ends = {
                "here": self._at(view, space, gear),
                "there": self._at(view, best_space, best_gear),
            }
            if isinstance(played, Stop | Stay):
                yield tr("it ends the turn at {here}, when {there} was in reach", **ends)
            else:
                yield tr("it leads only to {here}, when {there} was in reach", **ends)
        if theirs.attack and not ours.attack:
            yield tr("it passes up the {n} s that a time attack gains", n=len(theirs.steps))
        elif ours.seconds > theirs.seconds:
            yield tr(
                "the turn costs {ours} s, against {theirs} s",
                ours=ours.seconds,
                theirs=theirs.seconds,
            )
        cuts, best_cuts = (sum(step.shortcut for step in call.steps) for call in (ours, theirs))
        if cuts > best_cuts:
            yield tr("its shortcut risks a flat for too little gain")
