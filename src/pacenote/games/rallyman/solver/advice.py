"""Hints, in a co-driver's words."""

from fractions import Fraction
from functools import reduce

from pacenote.core.chance import percent
from pacenote.core.coaching import Advice, Value, Winning
from pacenote.core.language import figure, tr, tr_later, tr_n, translated
from pacenote.core.wording import sentence
from pacenote.games.rallyman.hand import SIZE, gas_in
from pacenote.games.rallyman.moves import Attack, GiveUpGas, Move, Play, Sisu, Spare, Stay, Stop
from pacenote.games.rallyman.narration import die_word, gear_name, where
from pacenote.games.rallyman.notation import write_move
from pacenote.games.rallyman.road import Road
from pacenote.games.rallyman.solver.evaluator import Evaluator
from pacenote.games.rallyman.solver.line import Call, Step, intended
from pacenote.games.rallyman.state import Attacking, Driving, State

SAME = 1e-9
_NOTICEABLE = 0.0005
_BETWEEN_STAGES = {
    "tyres snow": tr_later(
        "snow tyres: three hazards to lose it on any surface, but only one gas die"
    ),
    "tyres asphalt": tr_later("asphalt tyres: both gas dice, but two hazards lose it on snow"),
    "spare": tr_later("fit the spare now, while it costs no time, and start with the gas die back"),
    "keep spare": tr_later("keep the spare for a later flat, and start a gas die short"),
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
        clauses = (
            _drive(evaluator, state, move, call)
            if call
            else [translated(_BETWEEN_STAGES[write_move(move)])]
        )
        if kept[1:]:
            other, against, _ = kept[0 if number else 1]
            gaps = seconds - against, chances[move] - chances[other]
            clauses.append(_gap(*gaps, tr("the best") if number else tr("the next best")))
        reason = reduce(lambda one, other: tr("{one}; {other}", one=one, other=other), clauses)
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
    # A small difference in chance is told only where it outweighs the seconds.
    against = likelier * slower > 0 and abs(slower) >= SAME
    time = f"{figure(abs(slower), ',.1f')} s" if abs(slower) >= 0.05 else tr("a shade")
    told = {"time": time, "other": other}
    if abs(likelier) < (SAME if against else _NOTICEABLE):
        if abs(slower) < SAME:
            return tr("nothing to choose between this and {other}", **told)
        if slower > 0:
            return tr("{time} slower than {other}", **told)
        return tr("{time} quicker than {other}", **told)
    told["chance"] = figure(abs(likelier), ".1%") if abs(likelier) >= _NOTICEABLE else tr("a shade")
    if abs(slower) < SAME:
        if likelier > 0:
            return tr("{chance} more likely to win than {other}", **told)
        return tr("{chance} less likely to win than {other}", **told)
    return {
        (True, True): tr("{chance} more likely to win than {other}, though {time} slower", **told),
        (True, False): tr("{chance} more likely to win than {other}, and {time} quicker", **told),
        (False, True): tr("{chance} less likely to win than {other}, and {time} slower", **told),
        (False, False): tr(
            "{chance} less likely to win than {other}, though {time} quicker", **told
        ),
    }[likelier > 0, slower > 0]


def _step_words(step: Step) -> str:
    die = die_word(step.die)
    if step.shortcut:
        die = tr("{die} by the shortcut", die=die)
    return tr("{die} secured", die=die) if step.secured else die


def line_words(road: Road, call: Call) -> str:
    last = call.steps[-1]
    told = {"dice": ", ".join(map(_step_words, call.steps)), "gear": gear_name(last.gear)}
    if last.space == road.finish:
        return tr("{dice}, over the line in {gear}", **told)
    return tr("{dice}, to {place} in {gear}", place=where(road, last.space), **told)


def _drive(evaluator: Evaluator, state: State, move: Move, call: Call) -> list[str]:
    """Return the clauses that tell a move of a turn."""
    road, gear = evaluator.setup.roads[state.stage], gear_name(state.car.gear)
    card = {"gear": gear, "seconds": call.seconds}
    if isinstance(move, Stop):
        return [tr("stop here in {gear} and take the {seconds} s card, at no risk", **card)]
    if isinstance(move, Stay):
        return [
            tr(
                "wait for the road to clear in {gear} and take the {seconds} s card, at no risk",
                **card,
            )
        ]
    if move == Sisu(False):
        return [tr("keep Sisu and let the car go"), *_retiring(call)]
    line = line_words(road, call) if call.steps else tr("the turn ends here in {gear}", gear=gear)
    finishes = bool(call.steps) and call.steps[-1].space == road.finish
    return [_opened(evaluator, state, move, call, line), *_dangers(call, finishes)]


def _opened(evaluator: Evaluator, state: State, move: Move, call: Call, line: str) -> str:
    """Say how a line is to be driven."""
    if isinstance(move, Sisu):
        return tr("play Sisu and hold it: {line}", line=line)
    if isinstance(move, GiveUpGas):
        if move.hazard:
            return tr("give up the gas die that shows a hazard: {line}", line=line)
        return tr("give up the gas die that shows no hazard: {line}", line=line)
    if isinstance(state.phase, Attacking) and isinstance(move, Play) and move.hazard:
        turn = state.phase.turn
        if gas_in(turn.hand) > gas_in(turn.showing):
            return tr("play the hazard first: {line}", line=line)
    if not isinstance(state.phase, Driving) or state.phase.turn.played:
        return tr("play {line}", line=line)
    if isinstance(move, Attack):
        return tr_n(
            "time attack for {n} marker: {line}",
            "time attack for {n} markers: {line}",
            SIZE[move.hand],
            line=line,
        )
    how = (
        tr("time attack: {line}", line=line) if call.attack else tr("die by die: {line}", line=line)
    )
    if isinstance(move, Spare):
        seconds = evaluator.setup.options.spare_seconds
        return tr("fit the spare for {seconds} s, then {turn}", seconds=seconds, turn=how)
    return how


def _dangers(call: Call, finishes: bool) -> list[str]:
    risk, sisu = _exactly(call.risk), _exactly(call.sisu)
    words = []
    if call.loses and finishes:
        words.append(tr("control goes on the line, for one damage"))
    elif call.loses:
        words.append(tr("control is lost there"))
    elif risk:
        words.append(tr("{chance} to lose control", chance=percent(risk)))
    if sisu == 1:
        words.append(tr("it will take Sisu"))
    elif sisu:
        words.append(tr("{chance} to need Sisu", chance=percent(sisu)))
    if not words and not call.attack and len(call.steps) > 1:
        words.append(tr("no loss of control if you take care once hazards show"))
    return (words or [tr("no loss of control")]) + _retiring(call)


def _retiring(call: Call) -> list[str]:
    if (chance := _exactly(call.retires)) == 1:
        return [tr("that retires the car")]
    return [tr("{chance} to retire", chance=percent(chance))] if chance else []
