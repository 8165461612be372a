"""A capricious referee, for seeded random races on screen and at a real table."""

from typing import get_args

from pacenote.core.errors import IllegalMove
from pacenote.core.protocol import Entry, Measure, Measurement, Ruling
from pacenote.games.cirque import facts, rulings
from pacenote.games.cirque.moves import PARTS
from pacenote.games.cirque.pack import Sailing
from pacenote.games.cirque.pose import INCH, Pose


def any_ruling(match, chance):
    """It may well not be allowed."""
    circuit, pick = match.rules.setup.circuit, chance.choice
    seat, target = (chance.randrange(len(match.seats)) for _ in range(2))
    spoiler, yes = chance.randrange(len(circuit.spoilers) + 1), chance.random() < 0.5
    spot = chance.randint(0, circuit.width * INCH), chance.randint(0, circuit.depth * INCH)
    usual = [
        rulings.Gift(seat, chance.randint(1, 5)),
        rulings.CallCheck(seat, pick(get_args(rulings.Called))),
        rulings.RuleCheck(seat, pick(get_args(rulings.Verdict))),
        rulings.RuleForced(seat),
        rulings.Place(seat, Pose(*spot, chance.randrange(360))),
        rulings.PickSpoiler(spoiler),
        rulings.CallSpoiler(spoiler, target),
        rulings.CallRam(seat, target, yes),
        rulings.CallAttack(seat, target, pick(PARTS), yes),
        rulings.CallCad(seat),
        rulings.CallLightning(),
        rulings.Amend(seat, pick(get_args(rulings.Box)), chance.randint(0, 3)),
        rulings.Refit(seat, pick(match.options.pack.gallery)),
        rulings.Undo(),
    ]
    ending = [rulings.CallTime(), rulings.CallFinish(seat)]
    return pick(usual + ending * (match.state.turn > 6))


def any_fact(match, chance):
    state, pick = match.state, chance.choice
    racing = [seat for seat, pilot in enumerate(state.pilots) if pilot.racing and pilot.lined_up]
    spoilers = range(len(match.rules.setup.circuit.spoilers))
    aims = [facts.Aim(n, seat) for n in spoilers if n not in state.spoiled for seat in racing]
    return {
        "move": lambda: facts.Survey(pick(("spent", "brake"))),
        "sight": lambda: facts.Sight(pick((None, *get_args(facts.Quadrant)))),
        "aim": lambda: pick([facts.Aim(), *aims]),
        "order": lambda: facts.Order(tuple(chance.sample(racing, chance.randint(1, len(racing))))),
        "trim": lambda: facts.Trim(pick(get_args(Sailing))),
        "reply": lambda: facts.Reply(chance.random() < 0.7),
        "pause": facts.Ready,
    }[match.pending.what]()


def cirque_referee(match, seed, chance, meddling=0.03):
    """One race in three is at a real table."""
    if not match.steps and seed % 3 == 2:
        return Ruling(rulings.RealTable())
    lightning = match.state.lightning
    if lightning and isinstance(match.steps[-1].given, Entry):
        return Ruling(rulings.JoinLightning(len(match.seats) - 1))
    if len(match.seats) == len(match.opening_seats) and chance.random() < 0.005 + 0.02 * lightning:
        return Entry("Latecomer")
    if chance.random() < meddling:
        ruled = Ruling(any_ruling(match, chance))
        try:
            match.rules.apply(match.state, ruled)
        except IllegalMove:
            pass
        else:
            return ruled
    if isinstance(match.pending, Measure) and match.pending.by_hand:
        return Measurement(any_fact(match, chance))
    return None
