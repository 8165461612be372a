"""Every refusal gives a reason, and the reason is true."""

import re
from functools import cache
from itertools import product
from random import Random

import pytest
from msgspec.structs import replace

from pacenote.core.errors import IllegalMove
from pacenote.core.protocol import Decision
from pacenote.games.rallyman.hand import GAS, HANDS, dice_in
from pacenote.games.rallyman.moves import Attack, FitTyres, GiveUpGas, Play, Sisu, Spare, Stay, Stop
from pacenote.games.rallyman.rules.why_not import why_not
from pacenote.games.rallyman.state import Attacking, Driving, Turn
from tests.games.rallyman.by_the_book import clean_lines, has_room, lands
from tests.games.rallyman.generated import decisions
from tests.games.rallyman.table import start, straight

BOTH = (False, True)
PLAYS = [Play(*fields) for fields in product(range(6), BOTH, BOTH, BOTH)]
OTHERS = [Stop(), Stay(), FitTyres("snow"), *(k(b) for k in (Spare, Sisu, GiveUpGas) for b in BOTH)]
COUNTS = {"no": 0, "one": 1, "two": 2, "2": 2, "3": 3, "4": 4}


class Case:
    """A refused move, and the facts that a reason may cite."""

    def __init__(self, rules, view, move):
        self.rules, self.view, self.move = rules, view, move
        self.options, self.car = rules.setup.options, view.cars[view.seat]
        self.turn = getattr(view.phase, "turn", Turn())
        self.hand, self.showing = dice_in(self.turn.hand), dice_in(self.turn.showing)
        self.dice = dice_in(move.hand) if isinstance(move, Attack) else ()
        if isinstance(move, Play):
            self.dice = (*dice_in(self.turn.played), move.die)
            self.gear = move.die or self.car.gear

    def lands(self, gear=None):
        return lands(self.rules, self.view, self.car, gear or self.gear, self.move.shortcut)

    def room(self, gear):
        return has_room(self.rules, self.view, self.car, self.lands()[0], gear)

    def lines(self, dice):
        lines = clean_lines(self.rules, self.view, self.car, dice)
        return [line for line in lines if len(line) == len(dice)]

    def gas(self):
        return max(0, (1 if self.car.tyres == "snow" else 2) - self.car.flats)


REASONS = {
    "does not answer": lambda c: (
        not isinstance(c.view.phase, Driving | Attacking)
        or isinstance(c.move, Sisu | GiveUpGas | FitTyres)
        or c.move == Spare(False)
    ),
    "plays all its dice": lambda c: c.turn.attack,
    "at least one die": lambda c: not c.turn.played and Stay() not in c.rules.choices(c.view),
    "is to stay": lambda c: Stay() in c.rules.choices(c.view),
    "may stay only": lambda c: c.move == Stay(),
    "spare has been used": lambda c: not c.car.spare,
    "no flat": lambda c: not c.car.flats,
    "spare is fitted": lambda c: c.turn.played or c.turn.attack or c.car.gear > 1,
    "standstill": lambda c: c.car.gear == 0 and c.move.die != 1,
    r"in gear (\d) the next": lambda c, n: c.car.gear == int(n) and abs(c.gear - int(n)) > 1,
    r"takes gear (\d) at most": lambda c, n: c.lands(int(n)) and not c.lands(),
    "no shortcut": lambda c: not c.lands(1),
    "full": lambda c: not c.room(5),
    r"level .* gear (\d)": lambda c, n: c.room(int(n)) and not c.room(c.gear),
    "attack is never too fast": lambda c: c.turn.attack and c.lands()[2],
    "other dice would have no": lambda c: all(
        line[0] != replace(c.move, hazard=False) for line in c.lines(c.hand)
    ),
    "securing is off": lambda c: c.move.secured and not c.options.securing,
    r"costs (\d) s .* hold (\d+)": lambda c, price, held: (
        c.move.secured and c.turn.secured + 1 == int(price) > int(held) == c.car.markers
    ),
    "cannot be secured": lambda c: c.turn.attack and c.move.secured,
    "not among the dice": lambda c: c.move.die not in c.hand,
    "only a gas die": lambda c: c.move.hazard and c.move.die != GAS,
    "no gas die shows": lambda c: c.move.hazard and GAS not in c.showing,
    "gas that is left": lambda c: c.hand.count(GAS) == c.showing.count(GAS),
    "until it is rolled": lambda c: c.move.hazard and not c.turn.attack,
    "has been played in": lambda c: c.dice.count(c.move.die) == 2,
    r"has (\w+) gas": lambda c, n: c.gas() == COUNTS[n] < c.dice.count(GAS),
    r"has (\w+) gear": lambda c, n: 5 - c.car.damage == COUNTS[n] < len(set(c.dice) - {GAS}),
    "attack is off": lambda c: not c.options.time_attack,
    "before any die": lambda c: c.turn.played or c.turn.attack,
    "two dice or more": lambda c: len(c.dice) < 2,
    "those dice have no clean": lambda c: not c.lines(c.dice),
}


@cache
def matched(reason):
    (found,) = filter(None, (re.search(pattern, reason) for pattern in REASONS))
    return found


def test_every_illegal_move_has_a_true_reason():
    chance, given = Random(1), set()
    for rules, view in decisions(range(200, 250)):
        legal = rules.choices(view)
        attacks = [Attack(hand) for hand in chance.sample(HANDS, 4)]
        for move in [*PLAYS[::4], *chance.sample(PLAYS, 8), *attacks, *chance.sample(OTHERS, 3)]:
            if move not in legal:
                reason = why_not(rules.setup, view, move)
                found = matched(reason)
                holds = REASONS[found.re.pattern]
                assert holds(Case(rules, view, move), *found.groups()), (reason, move, view)
                given.add(found.re.pattern)
    assert given == set(REASONS)


def test_a_refusal_lists_the_moves_that_are_left():
    with pytest.raises(IllegalMove, match=r"next gear .* Choose from: 2, gas, stop\.$"):
        start(straight(9)).drive("1, 3")


@pytest.mark.parametrize("move", ["1", None, [], Play(9), Play(-1), Attack(500), FitTyres("ice")])
def test_what_is_no_move_at_all_is_refused_like_any_other(move):
    with pytest.raises(IllegalMove, match="is not a move"):
        start(straight(9)).give(Decision(0, move))
