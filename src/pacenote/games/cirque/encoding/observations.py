"""What a pilot sees. The ground and the way on are seen from where the plot has got to."""

from itertools import islice
from math import dist, inf
from typing import Any, get_args

from msgspec.structs import replace

from pacenote.games.cirque.cirque import Cirque
from pacenote.games.cirque.encoding import actions
from pacenote.games.cirque.facts import Stop, Survey
from pacenote.games.cirque.moves import Manhandle, Plot
from pacenote.games.cirque.pack import CATEGORIES, SIZES
from pacenote.games.cirque.phases import Attacking, Quizzing
from pacenote.games.cirque.pose import INCH, Pose, turn_between
from pacenote.games.cirque.rules.sheet import calls_for_save, dice_for
from pacenote.games.cirque.state import Pilot, State
from pacenote.games.cirque.table import bearing, nose
from pacenote.games.cirque.table.edges import AHEAD
from pacenote.games.cirque.table.ground import Patches
from pacenote.kit.encoding import Feature, PartialMove, fitted, one_hot

RAYS = range(-90, 91, 15)
SIGHT = 24
WAYPOINTS = 3

_ASKED, _STOPS = get_args(actions.Asked), get_args(Stop)
_COUNTS = (
    *("energy", "gained", "ceiling", "reserve", "wear", "fatigue"),
    *("wounds", "serious_wounds", "cad_marks"),
)
_FLAGS = ("racing", "crashed", "stalled", "damaged", "jammed", "aloft")
_FAR = 999


class Observer:
    def __init__(self, rules: Cirque, seats: int, farthest: int) -> None:
        self._setup, self._table = rules.setup, rules.table
        ground, circuit = self._table.ground, self._setup.circuit
        self._grounds = Patches(ground.impassable), ground.rough, ground.treacherous
        self.features = (
            Feature("asked", shape=(len(_ASKED),)),
            Feature("turns_left", self._setup.options.turn_limit),
            Feature("lightning"),
            Feature("question", len(self._setup.pack.questions)),
            Feature("category", shape=(len(CATEGORIES),)),
            Feature("size", shape=(len(SIZES),)),
            Feature("sheet", _FAR, shape=(len(_COUNTS),)),
            Feature("condition", shape=(len(_FLAGS),)),
            Feature("actions", 24, -20, (actions.SHEET_ROWS, 4)),
            Feature("plot", farthest, shape=(4,)),
            Feature("ends", shape=(len(_STOPS),)),
            Feature("on_the_way", _FAR, shape=(5,)),
            Feature("pose", max(circuit.width, circuit.depth), -1, (4,)),
            Feature("wind", 180, -180),
            Feature("gates_left", len(self._setup.lines)),
            Feature("to_gate", _FAR),
            Feature("route", _FAR, -180, (WAYPOINTS, 2)),
            Feature("rays", SIGHT, shape=(len(RAYS), 3)),
            Feature("rivals", _FAR, -_FAR, (seats - 1, 10)),
        )

    def observe(self, state: State, seat: int, begun: PartialMove | None) -> bytes:
        pilot, question = state.pilots[seat], actions.asked(state, seat, begun)
        found: dict[str, Any] = {
            "asked": one_hot(_ASKED.index(question) if question else None, len(_ASKED)),
            "turns_left": self._setup.options.turn_limit - state.turn,
            "lightning": state.lightning,
            "question": state.phase.question + 1 if isinstance(state.phase, Quizzing) else 0,
            "gates_left": len(self._setup.lines) - pilot.gates,
        }
        if pilot.status != "entering":
            found |= self._sheet(state, seat)
        if pilot.pose:
            there = pilot
            if question == "plot":
                plan = actions.plot_so_far(begun)
                found |= self._plot(state, seat, plan)
                there = _after(pilot, self._survey(state, seat, Plot(plan.turns, plan.mark)))
            elif isinstance(begun, actions.PartialShift) and begun.distance:
                assert begun.toward is not None
                shift = self._table.carry(state, seat, Manhandle(begun.toward, begun.distance))
                there = replace(pilot, pose=shift.pose, gates=pilot.gates + shift.gates)
            found |= self._surroundings(state, seat, there)
        return fitted(self.features, found)

    def _sheet(self, state: State, seat: int) -> dict[str, Any]:
        pilot = state.pilots[seat]
        rows: list[int] = []
        for row in self._setup.sheet(pilot).actions:
            dice = dice_for(self._setup, state, seat, row)
            rows += row.energy, dice, row.strain != "none", calls_for_save(state, pilot, row)
        return {
            "category": one_hot(CATEGORIES.index(pilot.conveyance.category), len(CATEGORIES)),
            "size": one_hot(SIZES.index(pilot.conveyance.size), len(SIZES)),
            "sheet": [getattr(pilot, name) for name in _COUNTS],
            "condition": [getattr(pilot, name) for name in _FLAGS],
            "actions": rows,
        }

    def _survey(self, state: State, seat: int, plot: Plot) -> Survey:
        return self._table.survey(state, seat, state.rolled(seat), plot)

    def _plot(self, state: State, seat: int, plan: actions.PartialPlot) -> dict[str, Any]:
        """Return what `go` would come to, as a player's tape measure would show."""
        pilot, survey = state.pilots[seat], self._survey(state, seat, Plot(plan.turns))
        build, end = self._setup.build(pilot), _after(pilot, survey)
        assert end.pose is not None
        turns_left = 0 if pilot.jammed else build.turns - len(plan.turns)
        kinds: list[str] = [mark.kind for mark in survey.marks]
        return {
            "plot": [state.rolled(seat), plan.mark / INCH, turns_left, plan.ram],
            "ends": one_hot(_STOPS.index(survey.stop), len(_STOPS)),
            "on_the_way": [
                sum(abs(mark.degrees) > build.free_turn for mark in survey.marks),
                *map(kinds.count, ("treacherous", "squeeze", "gate")),
                self._table.remaining_from(pilot, end.pose, end.gates),
            ],
        }

    def _surroundings(self, state: State, seat: int, there: Pilot) -> dict[str, Any]:
        pose, pilots = there.pose, state.pilots
        assert pose is not None
        spot = nose(pose)
        moved = replace(state, pilots=(*pilots[:seat], there, *pilots[seat + 1 :]))
        route = islice(self._table.route(moved, seat), WAYPOINTS)
        rivals = (*range(seat + 1, len(pilots)), *range(seat))
        return {
            "pose": [*spot, *AHEAD[pose.heading]],
            "wind": turn_between(pose.heading, state.wind),
            "to_gate": self._table.remaining_from(there, pose, there.gates),
            "route": [figure for point in route for figure in _seen(pose, point)],
            "rays": [far for by in RAYS for far in self._ray(spot, (pose.heading + by) % 360)],
            "rivals": [figure for rival in rivals for figure in self._rival(state, rival, there)],
        }

    def _ray(self, spot: tuple[float, float], heading: int) -> list[float]:
        (x, y), (dx, dy), circuit = spot, AHEAD[heading], self._setup.circuit
        met = (patches.along(x, y, dx * SIGHT, dy * SIGHT) for patches in self._grounds)
        wall, rough, treacherous = (SIGHT * (each[0][0] if each else 1) for each in met)
        edges = (
            (side * (step > 0) - at) / step if step else inf
            for side, at, step in ((circuit.width, x, dx), (circuit.depth, y, dy))
        )
        return [min(wall, *edges), rough, treacherous]

    def _rival(self, state: State, seat: int, mine: Pilot) -> list[float]:
        rival, phase = state.pilots[seat], state.phase
        if not (rival.pose and mine.pose):
            return [0] * 10
        return [
            1,
            *_seen(mine.pose, nose(rival.pose)),
            turn_between(mine.pose.heading, rival.pose.heading),
            SIZES.index(rival.conveyance.size),
            rival.aloft,
            rival.crashed,
            rival.gates - mine.gates,
            self._table.remaining(state, seat),
            isinstance(phase, Attacking) and any(near.seat == seat for near in phase.rivals),
        ]


def _after(pilot: Pilot, survey: Survey) -> Pilot:
    return replace(pilot, pose=survey.end, gates=pilot.gates + survey.gates)


def _seen(pose: Pose, spot: tuple[float, float]) -> tuple[float, float]:
    """Return its distance, and the turn that would face it."""
    return dist(nose(pose), spot), turn_between(pose.heading, round(bearing(nose(pose), spot)))
