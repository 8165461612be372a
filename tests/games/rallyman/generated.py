"""Small crowded rallies under odd options, and the states that random play reaches in them."""

from random import Random

from pacenote.core.chance import Roll
from pacenote.core.protocol import Decide, Decision, Outcome, Result
from pacenote.games.rallyman.course import Rally
from pacenote.games.rallyman.course_check import checked
from pacenote.games.rallyman.options import Deck, Options, with_rejoining
from pacenote.games.rallyman.rallyman import Rallyman
from tests.games.rallyman.table import bump, corner, stage, straight


def _parts(chance):
    def ground():
        return {
            "damage": (chance.randint(0, 2), chance.randint(0, 2)),
            "snow": chance.random() < 0.3,
            "narrow": chance.random() < 0.3,
            "checkpoint": chance.random() < 0.1,
        }

    kind = chance.choice(("straight", "corner", "corner", "bump"))
    if kind == "straight":
        return [straight(chance.randint(1, 4), **ground())]
    if kind == "bump":
        return [bump(chance.randint(1, 5), **ground()), straight(3, **ground())]
    inside = chance.randint(1, 4)
    notes = {"shortcut": chance.choice((None, 1, 2, 3, 4, 5))}
    if chance.random() < 0.6:
        notes |= {"slide": chance.randint(inside + 1, 5), "slide_spaces": chance.randint(1, 4)}
    return [corner(inside, chance.choice(("left", "right")), **notes, **ground())]


def _options(chance):
    switches = ("time_attack", "securing", "sisu", "traffic", "reshuffle")
    settings = {name: chance.random() < 0.75 for name in switches}
    if chance.random() < 0.3:
        settings |= {
            "gear_hazards": tuple(chance.randint(0, 6) for _ in range(5)),
            "gas_hazards": chance.randint(0, 6),
            "card_seconds": tuple(chance.randint(0, 60) for _ in range(5)),
            "loss_seconds": chance.choice((0, 20, 200)),
            "spare_seconds": chance.choice((0, 20, 200)),
            "loss_cards": tuple(chance.choice(((6, 0, 0), (0, 6, 0), (1, 2, 3))) for _ in range(5)),
            "shortcut_cards": Deck(chance.randint(0, 1), chance.randint(0, 2), 1),
        }
    return Options(
        overtake_gear=chance.random() < 0.3,
        shakedown=chance.random() < 0.1,
        weather=chance.choice(("fixed", "fixed", "variable", "dry")),
        start_order=chance.choice(("seats", "lot")),
        **settings,
    )


def odd_rules(seed, rejoin=0):
    chance = Random(seed)
    stages = tuple(
        stage(
            *(part for _ in range(chance.randint(1, 10)) for part in _parts(chance)),
            assistance=chance.random() < 0.5,
        )
        for _ in range(chance.randint(1, 3))
    )
    options = with_rejoining(_options(chance), rejoin)
    return Rallyman(checked(Rally("Odd", stages)), options, chance.randint(1, 4))


def play_out(rules, seed, bots=None, state=None):
    """Each step of a rally, as (state, input, events, next state). Without bots, at random."""
    chance, state = Random(seed), state or rules.opening()
    while not isinstance(pending := rules.pending(state), Result):
        if isinstance(pending, Roll):
            given = Outcome(tuple(die.face_at(chance.getrandbits(30)) for die in pending.dice))
        else:
            (seat,) = pending.seats
            view = rules.view(state, seat)
            move = bots[seat].choose(view, chance) if bots else _any_kind(rules, view, chance)
            given = Decision(seat, move)
        after, events = rules.apply(state, given)
        yield state, given, events, after
        state = after


def _any_kind(rules, view, chance):
    """A kind of move first, or the many attacks would crowd out everything else."""
    moves = rules.choices(view)
    kind = chance.choice(list(dict.fromkeys(map(type, moves))))
    return chance.choice([move for move in moves if type(move) is kind])


def decisions(seeds):
    """(rules, view) at every decision of one odd rally for each seed."""
    for seed in seeds:
        rules = odd_rules(seed)
        for state, *_ in play_out(rules, seed):
            if isinstance(pending := rules.pending(state), Decide):
                yield rules, rules.view(state, pending.seats[0])
