"""What each phase waits for: whose decision, which dice, or which fact."""

from functools import cache

from pacenote.core.chance import Die, Roll, d6
from pacenote.core.protocol import Decide, Measure, Pending
from pacenote.games.cirque import phases
from pacenote.games.cirque.rules import agenda, bad_things, balance, finish, fortune, start
from pacenote.games.cirque.rules.race import Setup
from pacenote.games.cirque.state import JOKER, State

_PLAIN_ROLLS: dict[type[phases.Task], tuple[str, int]] = {
    phases.WindRolling: ("wind", 1),
    phases.FortuneRolling: ("fortune", fortune.FORTUNE_DICE),
    phases.AnswerRolling: ("answer", 1),
    phases.DriftRolling: ("drift", 1),
    phases.Saving: ("saving throw", bad_things.SAVE_DICE),
    phases.BadThingRolling: ("bad things", bad_things.TABLE_DICE),
    phases.Draining: ("energy lost", 1),
    phases.CadRolling: ("cad check", 1),
}


@cache
def _dice(name: str, number: int) -> tuple[Die, ...]:
    if number == 1:
        return (d6(f"{name} die"),)
    return tuple(d6(f"{name} die {n}") for n in range(1, number + 1))


def _draw(what: str, seat: int | None, cards: list[str], jokers: int = 0) -> Roll:
    faces, weights = tuple(cards), (1,) * len(cards)
    if jokers:
        faces, weights = (*faces, JOKER), (*weights, jokers)
    return Roll(what, seat, (Die(what, faces, weights),), shuffled=True)


def pending(setup: Setup, state: State) -> Pending:
    phase, pilots = state.phase, state.pilots
    if fact := agenda.FACTS.get(type(phase)):
        return Measure(fact.what, by_hand=state.real)
    if plain := _PLAIN_ROLLS.get(type(phase)):
        return Roll(plain[0], getattr(phase, "seat", None), _dice(*plain))
    match phase:
        case phases.Acting() | phases.Plotting() | phases.Attacking():
            return Decide((phase.seat,))
        case phases.CardTurning():
            return _draw("card", None, [pilots[seat].card for seat in state.deck], state.jokers)
        case phases.MoveRolling():
            return Roll("move", phase.seat, _dice("move", phase.dice))
        case phases.Checking():
            what = "hard check" if phase.hard else "easy check"
            return Roll(what, phase.seat, _dice("check", balance.CHECK_DICE))
        case phases.ChartRolling():
            return Roll(f"{phase.chart} chart", phase.seat, _dice("chart", 1))
        case phases.Displacing():
            return Roll("displacement", phase.seat, (d6("side die"), d6("inches die")))
        case phases.Ramming():
            dice = _dice("rammer", phase.dice) + _dice("target", phase.target_dice)
            return Roll("ram", phase.seat, dice)
        case phases.Fighting():
            dice = _dice("attacker", phase.dice) + _dice("defender", phase.target_dice)
            return Roll("attack", phase.seat, dice)
        case phases.Entering():
            return Decide(tuple(s for s, pilot in enumerate(pilots) if pilot.status == "entering"))
        case phases.Quizzing() | phases.Dashing():
            return Decide(phase.seats, sealed=isinstance(phase, phases.Dashing))
        case phases.Dealing():
            dealt = {pilot.card for pilot in pilots}
            return _draw("deal", phase.seat, [card for card in start.DECK if card not in dealt])
        case phases.Fuelling():
            dice = _dice("energy", setup.sheet(pilots[phase.seat]).energy_dice)
            return Roll("energy", phase.seat, dice)
        case phases.QuestionDrawing():
            fresh = (n for n in range(len(setup.pack.questions)) if n not in state.asked)
            return _draw("question", None, [str(number + 1) for number in fresh])
    assert isinstance(phase, phases.Over)
    return finish.result(state, phase)
