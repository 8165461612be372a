"""A plan is a line of dice, and what to do as the hazards come.

3 | 4 | gas | stop at 2 hazards | sisu      attack 3 4 gas | 3 | 4 | gas
"""

import re
from dataclasses import dataclass, field

from msgspec.structs import replace

from pacenote.core.errors import IllegalMove, quoted
from pacenote.core.language import tr
from pacenote.core.turns import Lines, Turns, tidy
from pacenote.games.rallyman import lines
from pacenote.games.rallyman.moves import Attack, GiveUpGas, Move, Play, Sisu, Spare, Stop
from pacenote.games.rallyman.narration import die_word
from pacenote.games.rallyman.notation import read_move, write_move
from pacenote.games.rallyman.rallyman import Rallyman
from pacenote.games.rallyman.rules.rally import NEW_TURN
from pacenote.games.rallyman.state import (
    Attacking,
    Driving,
    GivingUpGas,
    OfferingSisu,
    State,
    Turn,
    View,
)

NEVER = "never stop"
_STOP_AT = re.compile(r"stop at ([12]) hazards?")


@dataclass
class _Plan:
    moves: list[Move] = field(default_factory=list)
    conditions: list[str] = field(default_factory=list)
    sisu: Sisu | None = None
    most_hazards: int | None = None
    """With no condition, the turn ends before any die that could lose control."""

    def then(self, moves: list[Move]) -> Lines:
        return (*map(write_move, moves), *self.conditions)


def _read(plan: Lines) -> _Plan:
    read = _Plan()
    for line in tidy(plan):
        if line == NEVER or line.startswith("stop at"):
            if not (found := _STOP_AT.fullmatch(line)) and line != NEVER:
                cure = tr("Write 'stop at 1 hazard', 'stop at 2 hazards' or '{never}'", never=NEVER)
                raise IllegalMove(tr("{text} is not a condition", text=quoted(line)), cure)
            read.most_hazards = int(found[1]) if found else 3
        elif isinstance(move := read_move(line), Sisu):
            read.sisu = move
        else:
            read.moves.append(move)
            continue
        read.conditions.append(line)
    return read


def _drive(rules: Rallyman, view: View, turn: Turn, plan: _Plan) -> tuple[Move, Lines]:
    if turn.played and (not plan.moves or turn.hazards >= (plan.most_hazards or 3)):
        return Stop(), ()
    if not plan.moves:
        raise IllegalMove(tr("it names no dice"))
    move, *rest = plan.moves
    if isinstance(move, Play):
        die = rules.preview(view, [move])
        if die.landings[-1].too_fast:
            raise IllegalMove(tr("die {die} would be too fast", die=die_word(move.die)))
        if die.last_flat:
            raise IllegalMove(tr("a flat on the shortcut would retire the car"))
        if die.risk and turn.played and plan.most_hazards is None:
            return Stop(), ()
    elif isinstance(move, Attack) and rules.preview(view, [move]).risk == 1:
        raise IllegalMove(tr("that attack would be sure to lose control"))
    return move, plan.then(rest)


def _attack(rules: Rallyman, view: View, plan: _Plan) -> tuple[Move, Lines]:
    """The faces are known now, so take the planned order if it holds the road, or one that does."""
    wanted = [replace(move, hazard=False) for move in plan.moves if isinstance(move, Play)]
    cuts = sum(play.shortcut for play in wanted)

    def rank(way: lines.Way) -> tuple[bool | int, ...]:
        other = [replace(play, hazard=False) for play in way.plays] != wanted[: len(way.plays)]
        return way.loses, other, way.shortcuts > cuts, way.doomed, -way.gear

    way = min(lines.attack_orders(rules, view), key=rank, default=None)
    if way is None or way.shortcuts > cuts:
        raise IllegalMove(tr("the attack cannot be driven as it was planned"))
    return way.plays[0], plan.then([*way.plays[1:]])


class RallymanTurns(Turns[Rallyman]):
    def begins(self, state: State) -> bool:
        return not state.to_move or state.phase == NEW_TURN

    def keeps_turn(self, move: Move) -> bool:
        return isinstance(move, Spare)

    def cautious(self, rules: Rallyman, view: View) -> Move | None:
        if isinstance(view.phase, Attacking):
            return lines.ways(rules, view)[0].plays[0]
        return GiveUpGas(True) if isinstance(view.phase, GivingUpGas) else None

    def check(self, rules: Rallyman, plan: Lines) -> None:
        _read(plan)

    def follow(self, rules: Rallyman, view: View, plan: Lines) -> tuple[Move, Lines]:
        read = _read(plan)
        match view.phase:
            case Driving(turn):
                return _drive(rules, view, turn, read)
            case Attacking():
                return _attack(rules, view, read)
            case OfferingSisu() if read.sisu:
                return read.sisu, plan
            case OfferingSisu():
                raise IllegalMove(tr("it does not say whether to use Sisu"))
            case GivingUpGas():
                return GiveUpGas(True), plan
        if not read.moves:
            raise IllegalMove(tr("it does not answer this question"))
        return read.moves[0], read.then(read.moves[1:])


TURNS = RallymanTurns()
