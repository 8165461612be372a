"""A driver's plan for this turn, and everything that could be done with it next."""

from collections.abc import Sequence
from fractions import Fraction
from functools import lru_cache

from msgspec import Struct
from msgspec.structs import replace

from pacenote.core.errors import IllegalMove
from pacenote.core.language import tr
from pacenote.core.wording import sentence
from pacenote.games.rallyman import lines
from pacenote.games.rallyman.hand import hand_of
from pacenote.games.rallyman.moves import Attack, Move, Play
from pacenote.games.rallyman.notation import read_move, write_move
from pacenote.games.rallyman.preview import Line, allows, trace
from pacenote.games.rallyman.rallyman import Rallyman
from pacenote.games.rallyman.rules.choices import decider, legal_moves
from pacenote.games.rallyman.rules.landing import Landing
from pacenote.games.rallyman.rules.why_not import why_not
from pacenote.games.rallyman.state import Attacking, Driving, State, Turn, View
from pacenote.kit.web.table import Onward

Plan = tuple[Play, ...]

UNROLLED = "unrolled"
"""It marks an attack's order as planned before its roll, which may have made another safer."""


def written(plan: Sequence[Move]) -> str:
    return "|".join(map(write_move, plan))


class Offer(Struct, frozen=True):
    plan: str = ""
    why: str = ""
    landing: Landing | None = None


class Target(Struct, frozen=True):
    way: lines.Way
    line: Line
    plan: str


_ways = lru_cache(maxsize=32)(lines.ways)


@lru_cache(maxsize=32)
def _targets(rules: Rallyman, view: View) -> list[Target]:
    best: dict[int, lines.Way] = {}
    for way in _ways(rules, view):
        best.setdefault(way.space, way)
    return [Target(w, rules.preview(view, w.plays), written(w.plays)) for w in best.values()]


class Planner:
    def __init__(self, rules: Rallyman, view: View, turn: Turn, wanted: Sequence[str]) -> None:
        self.rules = rules
        self.view = view
        self.turn = turn
        self.plan = self._fit([text for text in wanted if text != UNROLLED])
        self.line = rules.preview(view, self.plan)
        if UNROLLED in wanted and (safe := self.safer_order()):
            self.plan, self.line = safe.plays, rules.preview(view, safe.plays)
        self.written = [write_move(play) for play in self.plan]

    @classmethod
    def of(cls, rules: Rallyman, view: View, wanted: Sequence[str]) -> "Planner | None":
        """Return a planner, or None unless the view's seat has dice to play."""
        if isinstance(view.phase, Driving | Attacking) and view.seat == decider(view):
            return cls(rules, view, view.phase.turn, wanted)
        return None

    def _fit(self, wanted: Sequence[str]) -> Plan:
        """Keep as much of the page's plan as is still legal, after a flat or an attack's roll."""
        plan: Plan = ()
        for text in wanted:
            try:
                move = read_move(text)
            except IllegalMove:
                break
            if not isinstance(move, Play):
                break
            either = (move, replace(move, hazard=not move.hazard))
            fitting = [play for play in either if allows(self.rules, self.view, (*plan, play))]
            if not fitting:
                break
            plan = (*plan, fitting[0])
        return plan

    def adding(self, play: Play) -> Offer:
        if self.line.ends_turn:
            return Offer(why=tr("The turn would be over by then."))
        if play not in legal_moves(self.rules.setup, self.line.end):
            return Offer(why=self._why(self.line.end, play))
        plan = (*self.plan, play)
        return Offer(written(plan), landing=trace(self.rules, self.view, plan)[1][-1])

    def securing(self, index: int) -> Offer:
        """Secure one die of the plan, or roll it after all."""
        plan = list(self.plan)
        plan[index] = replace(plan[index], secured=not plan[index].secured)
        try:
            trace(self.rules, self.view, plan)
        except IllegalMove as error:
            return Offer(why=f"{sentence(error.problem)}.")
        return Offer(written(plan))

    def _why(self, state: State, move: Move) -> str:
        return f"{sentence(why_not(self.rules.setup, state, move))}."

    def attack(self) -> tuple[Attack, Fraction] | str:
        """Return the plan's dice as a time attack with its risk, or why they cannot be one."""
        attack = Attack(hand_of(play.die for play in self.plan))
        if any(play.secured for play in self.plan):
            return tr("Dice in a time attack cannot be secured.")
        if attack not in legal_moves(self.rules.setup, self.view):
            return self._why(self.view, attack)
        return attack, self.rules.preview(self.view, [attack]).risk

    def targets(self) -> list[Target]:
        return _targets(self.rules, self.view)

    def alternatives(self) -> list[lines.Way]:
        """Return other ways to where the plan ends, or in an attack the best ways to anywhere."""
        ways = _ways(self.rules, self.view)
        if self.turn.attack:
            places = self.rules.setup.roads[self.view.stage].spaces
            ways = sorted(ways, key=lambda w: (w.loses, w.doomed, -w.gear, -places[w.space].place))
            return [way for way in ways if way.plays != self.plan][:3]
        end = self.line.end.car
        mine = end.gear, sum(play.shortcut for play in self.plan)
        return [w for w in ways if w.space == end.space and (w.gear, w.shortcuts) != mine][:4]

    def safer_order(self) -> lines.Way | None:
        """If an attack's planned order loses control, return the best one that does not."""
        if not self.turn.attack or self.line.risk < 1:
            return None
        return next((way for way in _ways(self.rules, self.view) if not way.loses), None)

    def doomed(self) -> bool:
        return (
            bool(self.plan) and not self.line.ends_turn and lines.doomed(self.rules, self.line.end)
        )

    def next_die(self) -> Line:
        return self.rules.preview(self.view, self.plan[:1])

    def onward(self) -> Onward | None:
        """A line pauses before a die that could retire the car or, die by die, lose control."""
        if not self.plan or (next_die := self.next_die()).last_flat:
            return None
        if next_die.risk and not self.turn.attack:
            return None
        return Onward(self.written[0], self.written[1:])
