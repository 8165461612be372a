"""A pilot's moves as short runs of actions. Angles are always from the model's own heading."""

from typing import Literal

from msgspec.structs import replace

from pacenote.games.cirque import moves
from pacenote.games.cirque.moves import PARTS, SHARPEST_TURN, Move, Part
from pacenote.games.cirque.pack import CATEGORIES, Conveyance
from pacenote.games.cirque.phases import Acting, Attacking, Dashing, Entering, Plotting, Quizzing
from pacenote.games.cirque.pose import INCH, inches, turn_between
from pacenote.games.cirque.rules.race import Setup
from pacenote.games.cirque.rules.sheet import lack
from pacenote.games.cirque.state import State
from pacenote.kit.encoding import PartialMove

ANGLE_STEP = 3
LENGTH_STEP = INCH // 2
SHEET_ROWS = 9
MOST_ANSWERS = 5

Asked = Literal[
    "conveyance", "action", "plot", "toward", "distance", "facing", "right", "attack", "answer"
]
Key = tuple[str, int]
"""This is an action's kind and its figure."""


class PartialPlot(PartialMove, frozen=True):
    turns: tuple[moves.Turn, ...] = ()
    mark: int = 0
    """This is how far along the next turn or the brake comes."""
    ram: bool = False


class PartialShift(PartialMove, frozen=True):
    toward: int | None = None
    distance: int | None = None


def plot_so_far(begun: PartialMove | None) -> PartialPlot:
    return begun if isinstance(begun, PartialPlot) else PartialPlot()


def asked(state: State, seat: int, begun: PartialMove | None) -> Asked | None:
    pilot = state.pilots[seat]
    if isinstance(begun, PartialShift):
        if begun.toward is None:
            return "toward"
        return "distance" if begun.distance is None else "facing"
    match phase := state.phase:
        case Entering() if pilot.status == "entering":
            return "conveyance"
        case Quizzing() if seat in phase.seats:
            return "answer"
        case Dashing() if seat in phase.seats:
            return "right" if pilot.crashed else "plot"
        case Acting() if seat == phase.seat:
            return "right" if pilot.crashed else "action"
        case Plotting() if seat == phase.seat:
            return "plot"
        case Attacking() if seat == phase.seat:
            return "attack"
    return None


def _heading(state: State, seat: int) -> int:
    pose = state.pilots[seat].pose
    return pose.heading if pose else 0


def _on_the_dial(degrees: int) -> int:
    return turn_between(0, round(degrees / ANGLE_STEP) * ANGLE_STEP)


class ActionSpace:
    def __init__(self, setup: Setup, seats: int) -> None:
        self._setup, self._seats, pack = setup, seats, setup.pack
        dice = (
            action.dice + (max(w.downwind, w.across, w.upwind) if (w := sheet.wind) else 0)
            for sheet in map(pack.sheet, CATEGORIES)
            for action in sheet.actions
        )
        self.farthest = max(6 * max(dice), pack.figures.manhandle)
        self._keys: list[Key] = [
            *((word, 0) for word in ("go", "brake", "ram", "manhandle", "mend", "pass")),
            *(("action", row) for row in range(SHEET_ROWS)),
            *(("answer", choice) for choice in range(MOST_ANSWERS)),
            *(("angle", by) for by in range(-180, 180, ANGLE_STEP)),
            *(("length", far) for far in range(0, self.farthest * INCH + 1, LENGTH_STEP)),
            *(("enter", index) for index in range(len(pack.gallery))),
            *(("attack", index) for index in range((seats - 1) * len(PARTS))),
        ]
        self._numbers = {key: action for action, key in enumerate(self._keys)}
        self.names = tuple(self._name(*key) for key in self._keys)

    def _name(self, kind: str, figure: int) -> str:
        match kind:
            case "action" | "answer":
                return f"{kind} {figure + 1}"
            case "angle":
                return f"{'left' if figure < 0 else 'right'} {abs(figure)}" if figure else "ahead"
            case "length":
                return f"at {inches(figure)}"
            case "enter":
                return f"enter {self._setup.pack.gallery[figure].name}"
            case "attack":
                return f"attack rival {figure // len(PARTS) + 1} {PARTS[figure % len(PARTS)]}"
        return kind

    def _attack(self, seat: int, target: int, part: Part) -> Key:
        return "attack", ((target - seat) % self._seats - 1) * len(PARTS) + PARTS.index(part)

    def _all(self, kind: str, least: int = -180, most: int = 1 << 30) -> list[Key]:
        return [key for key in self._keys if key[0] == kind and least <= key[1] <= most]

    def legal(self, state: State, seat: int, begun: PartialMove | None) -> tuple[int, ...]:
        return tuple(sorted(self._numbers[key] for key in self._open(state, seat, begun)))

    def _open(self, state: State, seat: int, begun: PartialMove | None) -> list[Key]:
        setup, pilot = self._setup, state.pilots[seat]
        match asked(state, seat, begun), state.phase:
            case "conveyance", _:
                return self._all("enter")
            case "action", _:
                rows = enumerate(setup.sheet(pilot).actions)
                keys = [
                    ("action", n) for n, row in rows if not lack(state, state.pilots[seat], row)
                ]
                return keys + [("mend", 0)] * pilot.damaged + [("manhandle", 0)] * (not pilot.aloft)
            case "plot", _:
                return self._plotting(state, seat, plot_so_far(begun))
            case "distance", _:
                return self._all("length", most=setup.pack.figures.manhandle * INCH)
            case "attack", Attacking(rivals=rivals):
                attacks = (self._attack(seat, near.seat, part) for near in rivals for part in PARTS)
                return [("pass", 0), *attacks]
            case "answer", Quizzing(question=question):
                offered = len(setup.pack.questions[question].offered)
                return [("pass", 0), *self._all("answer", most=offered - 1)]
        return self._all("angle")

    def _plotting(self, state: State, seat: int, plan: PartialPlot) -> list[Key]:
        pilot, whole = state.pilots[seat], state.rolled(seat) * INCH
        may_turn = not pilot.jammed and len(plan.turns) < self._setup.build(pilot).turns
        keys = [("brake", 0)] * (plan.mark < whole)
        if may_turn:
            keys += [key for key in self._all("angle", -SHARPEST_TURN, SHARPEST_TURN) if key[1]]
        if plan.mark == (plan.turns[-1].at if plan.turns else 0):
            # Otherwise the mark has just been moved, and something must happen at it.
            keys += [("go", 0), *self._all("length", plan.mark + 1, whole - (not may_turn))]
            keys += [("ram", 0)] * (not plan.ram and isinstance(state.phase, Plotting))
        return keys

    def take(
        self, state: State, seat: int, begun: PartialMove | None, action: int
    ) -> Move | PartialMove:
        kind, figure = self._keys[action]
        heading = (_heading(state, seat) + figure) % 360
        if isinstance(begun, PartialShift):
            if begun.toward is None:
                return PartialShift(heading)
            if begun.distance is None:
                return PartialShift(begun.toward, figure)
            return moves.Manhandle(begun.toward, begun.distance, heading)
        plan = plot_so_far(begun)
        match kind:
            case "enter":
                return moves.Enter(self._setup.pack.gallery[figure])
            case "action":
                return moves.Act(self._setup.sheet(state.pilots[seat]).actions[figure].name)
            case "angle" if asked(state, seat, begun) == "right":
                return moves.Right(heading)
            case "angle":
                return replace(plan, turns=(*plan.turns, moves.Turn(plan.mark, figure)))
            case "length":
                return replace(plan, mark=figure)
            case "ram":
                return replace(plan, ram=True)
            case "go" | "brake":
                return moves.Plot(plan.turns, plan.mark if kind == "brake" else None, plan.ram)
            case "attack":
                rival, part = divmod(figure, len(PARTS))
                return moves.Attack((seat + rival + 1) % self._seats, PARTS[part])
            case "answer":
                return moves.Answer(figure)
            case "manhandle":
                return PartialShift()
        return moves.Mend() if kind == "mend" else moves.Pass()

    def spell(self, state: State, seat: int, move: Move) -> list[int]:
        return [self._numbers[key] for key in self._spelled(state, seat, move)]

    def _spelled(self, state: State, seat: int, move: Move) -> list[Key]:
        def angle(heading: int | None) -> Key:
            return "angle", 0 if heading is None else _on_the_dial(heading - _heading(state, seat))

        match move:
            case moves.Enter(conveyance):
                alike = [_likeness(each, conveyance) for each in self._setup.pack.gallery]
                return [("enter", alike.index(max(alike)))]
            case moves.Act(name):
                rows = self._setup.sheet(state.pilots[seat]).actions
                return [("action", [row.name for row in rows].index(name))]
            case moves.Manhandle(toward, distance, facing):
                far = distance - distance % LENGTH_STEP
                return [("manhandle", 0), angle(toward), ("length", far), angle(facing)]
            case moves.Right(facing):
                return [angle(facing)]
            case moves.Plot():
                return _plotted(move, self.farthest * INCH)
            case moves.Attack(target, part):
                return [self._attack(seat, target, part)]
            case moves.Answer(choice):
                return [("answer", choice)]
        return [("mend" if isinstance(move, moves.Mend) else "pass", 0)]


def _likeness(one: Conveyance, other: Conveyance) -> tuple[bool, ...]:
    return one == other, one.category == other.category, one.size == other.size


def _plotted(plot: moves.Plot, farthest: int) -> list[Key]:
    """Lengths round down, so that a brake stays short of what it was avoiding.

    Only a first move, with its run-up, can be longer than the `farthest` mark.
    """
    keys, mark = [("ram", 0)] * plot.ram, 0
    marked = [(t.at, ("angle", by)) for t in plot.turns if (by := _on_the_dial(t.degrees))]
    marked.append((0, ("go", 0)) if plot.brake_at is None else (plot.brake_at, ("brake", 0)))
    for at, key in marked:
        if (at := min(at - at % LENGTH_STEP, farthest)) > mark:
            keys.append(("length", mark := at))
        keys.append(key)
    return keys
