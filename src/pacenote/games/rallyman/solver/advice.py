"""Hints, in a co-driver's words."""

from fractions import Fraction

from pacenote.core.chance import percent
from pacenote.core.coaching import Advice, Value, Winning
from pacenote.core.wording import count, ordinal, sentence
from pacenote.games.rallyman.hand import GEARS, SIZE, gas_in
from pacenote.games.rallyman.moves import Attack, GiveUpGas, Move, Play, Sisu, Spare, Stay, Stop
from pacenote.games.rallyman.narration import where
from pacenote.games.rallyman.notation import write_die, write_move
from pacenote.games.rallyman.road import Road
from pacenote.games.rallyman.solver.evaluator import Evaluator
from pacenote.games.rallyman.solver.line import Call, Step, intended
from pacenote.games.rallyman.state import Attacking, Driving, State

GEAR_NAMES = ("neutral", *map(ordinal, GEARS))
SAME = 1e-9
_NOTICEABLE = 0.0005
_BETWEEN_STAGES = {
    "tyres snow": "snow tyres: three hazards to lose it on any surface, but only one gas die",
    "tyres asphalt": "asphalt tyres: both gas dice, but two hazards lose it on snow",
    "spare": "fit the spare now, while it costs no time, and start with the gas die back",
    "keep spare": "keep the spare for a later flat, and start a gas die short",
}


def advise(
    evaluator: Evaluator, state: State, seat: int, most: int, winning: Winning | None = None
) -> list[Advice]:
    """Moves come to the same thing if they are worth the same and end alike."""
    kept: list[tuple[Move, float, Call | None]] = []
    times = dict(evaluator.ranked(state, seat))
    chances = winning.chances if winning and winning.decides else dict.fromkeys(times, 0.0)
    worth = {move: chance if 0 < chance < 1 else times[move] for move, chance in chances.items()}
    for move in chances:
        if len(kept) > max(1, most - 1):
            break
        call = intended(evaluator, state, move)[0] if state.to_move else None
        alike = (each for each, _, other in kept if _alike(call, other))
        if not any(abs(worth[move] - worth[each]) < SAME for each in alike):
            kept.append((move, times[move], call))
    doubts, found = evaluator.doubts(state, seat), []
    for number, (move, seconds, call) in enumerate(kept[:most]):
        reason = _drive(evaluator, state, move, call) if call else _BETWEEN_STAGES[write_move(move)]
        if kept[1:]:
            other, against, _ = kept[0 if number else 1]
            gaps = seconds - against, chances[move] - chances[other]
            reason += f"; {_gap(*gaps, 'the best' if number else 'the next best')}"
        risk = _exactly(call.risk if call else 0)
        then = tuple(call.plays[1:]) if call and isinstance(move, Play) else ()
        found.append(Advice(move, Value(seconds, doubts), risk, f"{sentence(reason)}.", then))
    return found


def _alike(one: Call | None, other: Call | None) -> bool:
    def end(call: Call) -> object:
        return call.attack, call.seconds, [(step.space, step.gear) for step in call.steps[-1:]]

    return one is not None and other is not None and end(one) == end(other)


def _exactly(chance: float) -> Fraction:
    """Chances are made of sixths and of the deck's cards, so the fraction can be had back."""
    return Fraction(chance).limit_denominator(10**8)


def _gap(slower: float, likelier: float, other: str) -> str:
    """Compare a move with another, by its seconds and by its chance of winning."""
    pace = f"{abs(slower):,.1f} s" if abs(slower) >= 0.05 else "a shade"
    pace += " slower" if slower > 0 else " quicker"
    # A small difference in chance is told only where it outweighs the seconds.
    against = likelier * slower > 0 and abs(slower) >= SAME
    if abs(likelier) < (SAME if against else _NOTICEABLE):
        same = abs(slower) < SAME
        return f"nothing to choose between this and {other}" if same else f"{pace} than {other}"
    odds = f"{abs(likelier):.1%}" if abs(likelier) >= _NOTICEABLE else "a shade"
    odds += f" {'more' if likelier > 0 else 'less'} likely to win than {other}"
    return odds if abs(slower) < SAME else f"{odds}, {'though' if against else 'and'} {pace}"


def _dice_words(steps: tuple[Step, ...]) -> str:
    return ", ".join(
        write_die(step.die) + " by the shortcut" * step.shortcut + " secured" * step.secured
        for step in steps
    )


def line_words(road: Road, call: Call) -> str:
    last = call.steps[-1]
    reach = "over the line" if last.space == road.finish else f"to {where(road, last.space)}"
    return f"{_dice_words(call.steps)}, {reach} in {GEAR_NAMES[last.gear]}"


def _drive(evaluator: Evaluator, state: State, move: Move, call: Call) -> str:
    road, gear = evaluator.setup.roads[state.stage], GEAR_NAMES[state.car.gear]
    if isinstance(move, Stop | Stay):
        verb = "stop here" if isinstance(move, Stop) else "wait for the road to clear"
        return f"{verb} in {gear} and take the {call.seconds} s card, at no risk"
    if move == Sisu(False):
        return "; ".join(["keep Sisu and let the car go", *_retiring(call)])
    line = line_words(road, call) if call.steps else f"the turn ends here in {gear}"
    finishes = bool(call.steps) and call.steps[-1].space == road.finish
    return "; ".join([_opening(evaluator, state, move, call) + line, *_dangers(call, finishes)])


def _opening(evaluator: Evaluator, state: State, move: Move, call: Call) -> str:
    if isinstance(move, Sisu):
        return "play Sisu and hold it: "
    if isinstance(move, GiveUpGas):
        return f"give up the gas die that shows {'a' if move.hazard else 'no'} hazard: "
    if isinstance(state.phase, Attacking) and isinstance(move, Play) and move.hazard:
        turn = state.phase.turn
        return "play the hazard first: " if gas_in(turn.hand) > gas_in(turn.showing) else "play "
    if not isinstance(state.phase, Driving) or state.phase.turn.played:
        return "play "
    how = "time attack" if call.attack else "die by die"
    if isinstance(move, Attack):
        how += f" for {count(SIZE[move.hand], 'marker')}"
    if isinstance(move, Spare):
        return f"fit the spare for {evaluator.setup.options.spare_seconds} s, then {how}: "
    return f"{how}: "


def _dangers(call: Call, finishes: bool) -> list[str]:
    risk, sisu = _exactly(call.risk), _exactly(call.sisu)
    words = []
    if call.loses and finishes:
        words.append("control goes on the line, for one damage")
    elif call.loses:
        words.append("control is lost there")
    elif risk:
        words.append(f"{percent(risk)} to lose control")
    if sisu:
        words.append("it will take Sisu" if sisu == 1 else f"{percent(sisu)} to need Sisu")
    if not words:
        careful = not call.attack and len(call.steps) > 1
        words.append("no loss of control" + " if you take care once hazards show" * careful)
    return words + _retiring(call)


def _retiring(call: Call) -> list[str]:
    if not (chance := _exactly(call.retires)):
        return []
    return ["that retires the car" if chance == 1 else f"{percent(chance)} to retire"]
