"""A target over the rest of a rally: the slack at each finish is the next stage's budget."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

import numpy as np

from pacenote.core.errors import BadInput
from pacenote.core.language import tr_later
from pacenote.games.rallyman.moves import TYRES, Tyres
from pacenote.games.rallyman.road import START, Weather
from pacenote.games.rallyman.rules.dice import gas_dice
from pacenote.games.rallyman.solver.plan import Plan
from pacenote.games.rallyman.solver.tape import DAMAGES, KITS, Floats, Shorts, condition
from pacenote.games.rallyman.solver.target.kernels import BARRED, EXITS, NEVER, RETIRED
from pacenote.games.rallyman.solver.target.leg import Start, TargetLeg
from pacenote.games.rallyman.solver.target.tapes import Going
from pacenote.games.rallyman.solver.turn import condition_of
from pacenote.games.rallyman.state import Car, State
from pacenote.kit.solving import progress

MOST_BYTES = 700 * 2**20
"""This bounds the tables. Python, its libraries and the tapes take about 300 MB more."""
MOST_ZONES = 6
"""In variable weather each sky is solved, so every further zone doubles the work."""
_SIZING = tr_later("Sizing up the target")

_SOLVING = {
    "asphalt": tr_later("Solving stage {n} on asphalt tyres for the target"),
    "snow": tr_later("Solving stage {n} on snow tyres for the target"),
}


class Asked(NamedTuple):
    """This is a moment of a turn, with the markers that the car then holds."""

    leg: TargetLeg
    row: int
    condition: int
    markers: int

    def bounds(self) -> tuple[int, int]:
        """Return the least target that has any chance, and the least that is known to be sure."""
        least, sure = self.leg.bounds(self.row, self.condition)
        return least - self.markers, sure - self.markers

    def chance(self, target: int) -> float:
        """Return the chance of making one of the times that were solved for."""
        return self.leg.chance(self.row, self.condition, target + self.markers)


class _Sequel(NamedTuple):
    """This is what follows an exit, for a car that is still in the rally."""

    penalty: int
    skies: list[tuple[float, list[tuple[TargetLeg, int]]]]
    """Each has its chance, and the legs and conditions to choose from. The last stage has none."""

    def bounds(self) -> tuple[int, int]:
        least, sure = [], []
        for _, choices in self.skies:
            each = [leg.bounds(START, state) for leg, state in choices]
            least.append(min(low for low, _ in each))
            sure.append(min(high for _, high in each))
        return self.penalty + min(least, default=0), self.penalty + max(sure, default=0)

    def budgets(self, slack: int) -> list[tuple[tuple[TargetLeg, int], int]]:
        """Return every choice under any sky, with the budget that this slack leaves it."""
        return [(choice, slack - self.penalty) for _, choices in self.skies for choice in choices]

    def chance(self, slack: int) -> float:
        least, sure = self.bounds()
        if not least <= slack < sure:
            return float(slack >= sure)
        return sum(
            odds * max(leg.chance(START, state, slack - self.penalty) for leg, state in choices)
            for odds, choices in self.skies
        )


class TargetSolver:
    """It answers one question: `ask` about moments of one stage, then `bound`, then `solve`."""

    def __init__(self, plan: Plan, stage: int) -> None:
        self._plan, self._setup, self._first = plan, plan.setup, stage
        self._legs: list[dict[tuple[Tyres, Weather], TargetLeg]] = [{} for _ in plan.setup.roads]
        self._sequels: dict[tuple[int, Tyres], list[_Sequel | None]] = {}
        self._asked: list[Asked] = []
        self._kept = 0
        progress.report(_SIZING, 0)

    def skies(self, number: int) -> list[tuple[Weather, float]]:
        """Return each way that a stage's weather can fall, with its chance."""
        zones = len(self._setup.roads[number].zones)
        if self._setup.options.weather == "variable" and zones > MOST_ZONES:
            raise BadInput(
                f"the skies over the {zones} zones of stage {number + 1} are too many to solve",
                "Set weather=fixed, or ask from a position in that stage alone",
                "target",
            )
        return [(sky, odds) for sky, odds in self._plan.skies(number) if odds]

    def _leg(self, number: int, tyres: Tyres, sky: Weather, place: int = 0) -> TargetLeg:
        road, legs = self._setup.roads[number], self._legs[number]
        felt = sky if tyres == "asphalt" else (False,) * len(road.zones)
        if (tyres, felt) not in legs:
            going = Going(road, self._setup.options, felt, gas_dice(Car(tyres=tyres)))
            legs[tyres, felt] = TargetLeg(going, place)
        return legs[tyres, felt]

    def ask(self, state: State, moments: Sequence[tuple[int, int]]) -> list[Asked]:
        """Enter moments of the driver's turn, each with the markers then held."""
        car = state.car
        place = self._setup.roads[state.stage].spaces[car.space].place
        leg = self._leg(state.stage, car.tyres, state.weather, place)
        rows = leg.add_rows([moment for moment, _ in moments], condition_of(car))
        asked = [
            Asked(leg, row, condition_of(car), markers)
            for row, (_, markers) in zip(rows, moments, strict=True)
        ]
        self._asked += asked
        return asked

    def _sequel(self, number: int, tyres: Tyres, way: int) -> _Sequel | None:
        """Return what follows an exit (8.3, 8.4, 10.2, 11.2 and 14), or None if the car is out."""
        last = number + 1 == len(self._setup.roads)
        assisted = self._setup.rally.stages[number].assistance
        spare, damage, kit = way // KITS // (DAMAGES + 1), way // KITS % (DAMAGES + 1), way % KITS
        penalty = 0
        if way >= RETIRED or (damage == DAMAGES and not assisted and not last):
            penalty, spare, damage, kit = self._setup.options.rejoin_seconds, 1, 0, 0
            if way == BARRED or not penalty:
                return None
        if last:
            return _Sequel(penalty, [])
        flats, sisu = divmod(kit, 2)
        choices = [(tyres, condition(spare, damage, flats, sisu))]
        if assisted:
            choices = [(each, condition(True, 0, 0, sisu)) for each in TYRES]
        elif spare and flats:
            choices.append((tyres, condition(False, damage, flats - 1, sisu)))
        skies = [
            (odds, [(self._leg(number + 1, each, sky), state) for each, state in choices])
            for sky, odds in self.skies(number + 1)
        ]
        return _Sequel(penalty, skies)

    @property
    def _stages(self) -> range:
        return range(self._first, len(self._setup.roads))

    def bound(self) -> None:
        """Find each moment's bounds, from the last finish back."""
        for number in self._stages:
            for tyres in dict.fromkeys(tyres for tyres, _ in self._legs[number]):
                self._sequels[number, tyres] = [
                    self._sequel(number, tyres, w) for w in range(EXITS)
                ]
        for done, number in enumerate(reversed(self._stages)):
            for (tyres, _), leg in self._legs[number].items():
                progress.report(_SIZING, done / len(self._stages) / 2)
                leg.bound(self._exit_bounds(number, tyres))
                self._kept += leg.kept_bytes
                self._check(0)

    def _exit_bounds(self, number: int, tyres: Tyres) -> Shorts:
        sequels = self._sequels[number, tyres]
        return np.array([each.bounds() if each else (NEVER, NEVER) for each in sequels], np.int32)

    @property
    def longest(self) -> int:
        """Return a time that no finisher exceeds."""
        rejoin = self._setup.options.rejoin_seconds
        return sum(rejoin + next(iter(self._legs[n].values())).longest for n in self._stages)

    def _check(self, more: int) -> None:
        if self._kept + more > MOST_BYTES:
            raise BadInput(
                f"solving for it would need more than {MOST_BYTES // 2**20:,} MB of memory",
                "Give a quicker target, one stage with --stage, or a position nearer the finish",
                "target",
            )

    def solve(self, targets: range) -> None:
        """Solve for each of these times. If that would not fit, refuse before any is worked out."""
        self._survey(targets)
        for number in reversed(self._stages):
            for (tyres, _), leg in self._legs[number].items():
                label = _SOLVING[tyres].format(n=number + 1)
                leg.solve(*self._exit_chances(number, tyres, leg), partial(progress.report, label))

    def _survey(self, targets: range) -> None:
        starts: dict[TargetLeg, list[Start]] = {}
        for leg, row, state, markers in self._asked:
            starts.setdefault(leg, []).append(Start(row, state, markers, targets))
        solving = 0
        for done, number in enumerate(self._stages):
            tops: dict[tuple[TargetLeg, int], int] = {}
            for (tyres, _), leg in self._legs[number].items():
                progress.report(_SIZING, (1 + done / len(self._stages)) / 2)
                self._kept -= leg.kept_bytes
                leg.survey(starts.get(leg, ()), partial(self._check_leg, leg, solving))
                self._kept += leg.kept_bytes
                solving = max(solving, leg.solving_bytes)
                for sequel, slack in zip(self._sequels[number, tyres], leg.slacks, strict=True):
                    for choice, top in sequel.budgets(int(slack)) if sequel else ():
                        tops[choice] = max(tops.get(choice, -NEVER), top)
            for (leg, state), top in tops.items():
                starts.setdefault(leg, []).append(Start(START, state, 0, range(-NEVER, top + 1)))
        progress.report(_SIZING, 1)

    def _check_leg(self, leg: TargetLeg, others: int, solving: int) -> None:
        """Legs are solved one at a time, so only the largest counts in full."""
        self._check(leg.kept_bytes + max(others, solving))

    def _exit_chances(self, number: int, tyres: Tyres, leg: TargetLeg) -> tuple[Floats, int]:
        """Return the chances by exit and slack, and the slack that they begin at."""
        bounds = self._exit_bounds(number, tyres)
        taken = np.flatnonzero(leg.slacks > -NEVER).tolist()
        least = min((bounds.item(way, 0) for way in taken), default=0)
        chances = np.zeros((EXITS, max(least, leg.slacks.max()) - least + 1))
        for way in taken:
            sequel = self._sequels[number, tyres][way]
            assert sequel, "a car that is out has no chance, and is not followed"
            for slack in range(bounds.item(way, 0), leg.slacks.item(way) + 1):
                chances[way, slack - least] = sequel.chance(slack)
        return chances, least
