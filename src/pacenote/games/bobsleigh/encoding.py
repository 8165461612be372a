"""This encodes Bobsleigh for agents that learn, as docs/programming/research.md describes.

A sheet is written a step at a time: for each bob its push, and then one action for each corner.
"""

from itertools import combinations
from typing import Any, get_args

from msgspec.structs import replace

from pacenote.games.bobsleigh.bobsleigh import Bobsleigh
from pacenote.games.bobsleigh.course import Kind
from pacenote.games.bobsleigh.notation import write_push, write_take
from pacenote.games.bobsleigh.orders import MOST_BOBS, NUMBERS, Orders, Push, Sheet, Take
from pacenote.games.bobsleigh.rules import ordering, push
from pacenote.games.bobsleigh.rules.best_lines import DICE
from pacenote.games.bobsleigh.rules.competition import starters
from pacenote.games.bobsleigh.state import Bob, View
from pacenote.kit.encoding import Encoding, Feature, PartialMove, fitted, one_hot

_MOST_POINTS = 99
_KINDS = get_args(Kind)
_LEADERS = 3

TAKES = tuple(
    Take(numbers, tight)
    for tight in (False, True)
    for size in range(len(NUMBERS) + 1)
    for numbers in combinations(NUMBERS, size)
)
PUSHES = tuple(push.affordable(_MOST_POINTS, push.MOST_EASE))
_PUSH_NAMES = tuple(write_push(each) or "P0" for each in PUSHES)
SEAL = len(TAKES) + len(PUSHES)
ANOTHER_BOB = SEAL + 1


class Writing(PartialMove, frozen=True):
    done: tuple[tuple[int, Orders], ...] = ()
    entering: bool = False
    """Before the first run, after a bob's last corner, the sheet may be sealed or go on."""
    push: Push | None = None
    corners: tuple[Take, ...] = ()


def _marked(numbers: tuple[int, ...]) -> list[bool]:
    return [number in numbers for number in NUMBERS]


def _odds(kind: Kind) -> list[float]:
    die = DICE[kind][0]
    weights = dict(zip(die.faces, die.weights, strict=True))
    return [weights.get(str(number), 0) / sum(die.weights) for number in NUMBERS]


class BobsleighEncoding(Encoding[View, Sheet]):
    actions = (*map(write_take, TAKES), *_PUSH_NAMES, "seal", "another bob")
    timed = True

    def __init__(self, rules: Bobsleigh) -> None:
        self._setup = rules.setup
        self._track, self._options = rules.setup.track, rules.setup.options
        corners, six, runs = len(self._track.corners), len(NUMBERS), self._options.runs
        seconds = runs * (corners + 3) * 6
        self.features = (
            Feature("asked", shape=(3,)),
            Feature("runs_left", runs),
            Feature("bob", MOST_BOBS),
            Feature("points", _MOST_POINTS + 2 * push.MOST_EASE),
            Feature("push", 5 * runs + 6, -push.MOST_EASE),
            Feature("corner", shape=(corners,)),
            Feature("corner_odds", shape=(six,)),
            Feature("corner_fixed", shape=(six,)),
            Feature("kinds", shape=(corners, len(_KINDS))),
            Feature("fixed", shape=(corners, six)),
            Feature("named", shape=(corners, six + 1)),
            Feature("team", seconds, shape=(MOST_BOBS, 2)),
            Feature("leaders", seconds, shape=(_LEADERS, 2)),
        )

    def _bob(self, view: View, begun: Writing) -> Bob | None:
        """Return the bob whose orders are being written, or would be next."""
        racing, index = view.team.racing, len(begun.done)
        if index < len(racing):
            return racing[index]
        return ordering.new_bob(self._track, index + 1) if view.run == 0 and racing else None

    def _spare(self, bob: Bob, begun: Writing) -> int:
        """Return the points left, once each corner still to come has a number."""
        left = ordering.points_left(self._options, bob, Orders(begun.push or Push(), begun.corners))
        return left - sum(not fixed for fixed in bob.fixed[len(begun.corners) :])

    def legal(self, view: View, begun: Writing | None) -> tuple[int, ...]:
        begun = begun or Writing()
        if begun.entering:
            return SEAL, ANOTHER_BOB
        bob = self._bob(view, begun)
        assert bob is not None
        spare = self._spare(bob, begun)
        if begun.push is None:
            pushes = enumerate(PUSHES, len(TAKES))
            return tuple(action for action, start in pushes if push.price(start) <= spare)
        fixed = set(bob.fixed[len(begun.corners)])
        least = 0 if fixed else 1
        return tuple(
            action
            for action, take in enumerate(TAKES)
            if least <= len(take.numbers) <= least + spare and fixed.isdisjoint(take.numbers)
        )

    def take(self, view: View, begun: Writing | None, action: int) -> Sheet | Writing:
        begun = begun or Writing()
        if action >= SEAL:
            return Sheet(begun.done) if action == SEAL else Writing(begun.done)
        if begun.push is None:
            return replace(begun, push=PUSHES[action - len(TAKES)])
        corners, bob = (*begun.corners, TAKES[action]), self._bob(view, begun)
        if len(corners) < len(self._track.corners):
            return replace(begun, corners=corners)
        assert bob is not None
        done = (*begun.done, (bob.number, Orders(begun.push, corners)))
        if len(done) == MOST_BOBS or self._bob(view, Writing(done)) is None:
            return Sheet(done)
        return Writing(done, entering=view.run == 0)

    def spell(self, view: View, move: Sheet) -> list[int]:
        bobs = starters(self._setup, view.team, move)
        actions: list[int] = []
        for bob, orders in bobs:
            actions += [ANOTHER_BOB] * bool(actions and view.run == 0)
            actions.append(len(TAKES) + PUSHES.index(orders.push))
            for take, fixed in zip(orders.corners, bob.fixed, strict=True):
                bought = tuple(number for number in take.numbers if number not in fixed)
                actions.append(TAKES.index(Take(bought, take.tight)))
        return actions + [SEAL] * (view.run == 0 and len(bobs) < MOST_BOBS)

    def observe(self, view: View, begun: Writing | None) -> bytes:
        begun, corners = begun or Writing(), self._track.corners
        mine = {bob.number: bob for bob in view.team.racing}
        rivals = (team for seat, team in enumerate(view.teams) if seat != view.seat)
        leaders = sorted(min(bob.total for bob in team.racing) for team in rivals if team.racing)
        found: dict[str, Any] = {
            "runs_left": self._options.runs - view.run,
            "kinds": [x for c in corners for x in one_hot(_KINDS.index(c.kind), len(_KINDS))],
            "team": [
                x
                for number in range(1, MOST_BOBS + 1)
                for x in ((1, mine[number].total / 100) if number in mine else (0, 0))
            ],
            "leaders": [x for total in leaders[:_LEADERS] for x in (1, total / 100)],
        }
        if bob := self._bob(view, begun):
            found["bob"], found["points"] = bob.number, self._spare(bob, begun)
            found["push"] = push.STANDARD - push.push_time(bob.cut, begun.push or Push())
            found["fixed"] = [x for fixed in bob.fixed for x in _marked(fixed)]
            found["named"] = [x for t in begun.corners for x in (*_marked(t.numbers), t.tight)]
            if begun.push is not None:
                at = len(begun.corners)
                found["corner"] = one_hot(at, len(corners))
                found["corner_odds"] = _odds(corners[at].kind)
                found["corner_fixed"] = _marked(bob.fixed[at])
        if view.asked:
            found["asked"] = one_hot(2 if begun.entering else int(begun.push is not None), 3)
        return fitted(self.features, found)

    def clock(self, view: View) -> float:
        return min(bob.total for bob in view.team.racing or view.team.bobs) / 100
