"""Le Grand Cirque's coach: turns to the finish by the bots' model, read as chances of winning."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np
from msgspec.structs import replace

from pacenote.core.chance import Roll
from pacenote.core.coaching import Advice, Coach, Figure, Question, Solution, Value, score
from pacenote.core.language import (
    tr,
    tr_later,
)
from pacenote.core.protocol import Outcome, Result
from pacenote.core.wording import listed
from pacenote.games.cirque import phases
from pacenote.games.cirque.bots import forecast
from pacenote.games.cirque.bots.base import GLANCE, PROBE
from pacenote.games.cirque.bots.best import Best
from pacenote.games.cirque.bots.search import search
from pacenote.games.cirque.cirque import Cirque
from pacenote.games.cirque.moves import Move, Pass
from pacenote.games.cirque.pack import CATEGORIES, Category
from pacenote.games.cirque.pose import INCH, Pose
from pacenote.games.cirque.rules.finish import still_in
from pacenote.games.cirque.solver.estimator import Estimator
from pacenote.games.cirque.solver.outcomes import outcomes
from pacenote.games.cirque.solver.reasons import reason
from pacenote.games.cirque.state import Pilot, State, View
from pacenote.kit.solving.progress import PREPARING, report

MODEL, UNSEEN = tr_later("the bots' model"), tr_later("the models are on a real table")
UNHURRIED = 0.05
"""This is an urgency so low that hope tells the mean number of turns."""
_MISTAKEN_GROUND = 0.25
"""So many turns given away are a mistake."""


class CirqueCoach(Coach):
    unit = "chances"
    rough = True
    rules: Cirque

    def __init__(self, rules: Cirque) -> None:
        super().__init__(rules)
        self._best = Best(rules)
        self._estimator = Estimator(self._best)
        # A review asks the same of every seat in turn.
        self._chances = lru_cache(maxsize=4)(self._chances_in)
        self._means = lru_cache(maxsize=4)(self._means_over)

    def ready(self) -> bool:
        return bool(getattr(search, "signatures", True))

    def prepare(self) -> None:
        """Each size's chart is left until a pilot of that size needs it, which is brief."""
        report(PREPARING, 0)
        state = State(pilots=(self._starter(CATEGORIES[0]),), agenda=(phases.Acting(0),))
        self._best.look(state, 0, PROBE, GLANCE)
        report(PREPARING, 1)

    def value(self, state: State, seat: int) -> Value:
        if isinstance(result := self.rules.pending(state), Result):
            return Value(score(result, seat))
        return Value(self._chances(state)[seat], UNSEEN if state.real else MODEL)

    def judges(self, view: View) -> bool:
        return not isinstance(view.race.phase, phases.Entering | phases.Quizzing)

    def before_roll(self, state: State, roll: Roll, seat: int) -> float:
        return self._means(state, roll)[seat]

    def rank(self, view: View, also: Sequence[Move] = ()) -> list[tuple[Move, Value]]:
        state, seat = view.race, view.seat
        assert seat is not None
        now = self.value(state, seat)
        if not (costs := self._best.weigh(state, seat, also)):
            choices = self.rules.choices(view)
            safe = Pass() if Pass() in choices else choices[0]
            return [(also[0] if also else safe, now)]
        turns, least = self._estimator.turns(state), min(costs.values())
        ranked = []
        for move in sorted(costs, key=costs.__getitem__):
            ground = costs[move] - least
            chance = forecast.chances(turns, seat, ground)[seat]
            value = now if _winner(state) is not None else Value(chance, MODEL)
            ranked.append((move, replace(value, ground=ground)))
        return ranked

    def advise(self, view: View, most: int) -> list[Advice]:
        advice = []
        for move, value in self.rank(view)[:most]:
            preview = self.rules.preview(view, [move])
            why = reason(self.rules, view, move, preview)
            advice.append(Advice(move, value, preview.risk, why))
        return advice

    def solve(self, question: Question) -> Solution:
        self.prepare()
        turns = {}
        for category in CATEGORIES:
            pilot = self._starter(category)
            economy = self._best.navigator(pilot).economy_at(UNHURRIED)
            hope = economy.hope(pilot, 0, np.array([self._best.left(pilot)]))[0]
            turns[category] = round(economy.turns(hope), 1)
        each = ", ".join(f"{category} {mean}" for category, mean in turns.items())
        line = f"Turns for a Medium conveyance alone on the course: {each}."
        return Solution((Figure("expected_turns", turns, line),), MODEL)

    def gravity(self, lost: float, ground: float, best: float) -> float:
        """Ground that is given away is a mistake too, even where it costs no chance."""
        return max(lost / self.mistake, ground / _MISTAKEN_GROUND)

    def worded_loss(self, lost: float, ground: float, chance: float | None = None) -> str:
        if not ground:
            return super().worded_loss(lost, ground, chance)
        turns = tr("{turns:.2f} turns", turns=ground) if ground >= 0.005 else tr("under 0.01 turns")
        return listed([turns, self.worded(lost)]) if self.rounded(lost) else turns

    def _starter(self, category: Category) -> Pilot:
        """Return a Medium conveyance on the starting line, with an average roll for energy."""
        pack, line = self.rules.setup.pack, self.rules.setup.circuit.start
        sheet = pack.sheet(category)
        energy = max(pack.energy(category, "medium") + 7 * sheet.energy_dice // 2, 1)
        return Pilot(
            status="racing",
            conveyance=replace(pack.gallery[0], category=category, size="medium", one_wheel=False),
            ceiling=energy,
            energy=energy,
            reserve=sheet.reserve,
            pose=Pose(round(line.at[0] * INCH), round(line.at[1] * INCH), line.heading % 360),
        )

    def _chances_in(self, state: State) -> list[float]:
        seats = range(len(state.pilots))
        if isinstance(result := self.rules.pending(state), Result):
            return [score(result, seat) for seat in seats]
        if (winner := _winner(state)) is not None:
            return [float(seat == winner) for seat in seats]
        if turns := self._estimator.turns(state):
            chances = forecast.chances(turns)
            return [chances.get(seat, 0.0) for seat in seats]
        racing = [still_in(pilot) for pilot in state.pilots]
        return [each / max(sum(racing), 1) for each in racing]

    def _means_over(self, state: State, roll: Roll) -> list[float]:
        means = np.zeros(len(state.pilots))
        for faces, chance in outcomes(roll, state.phase):
            means += chance * np.array(self._chances_in(self.rules.apply(state, Outcome(faces))[0]))
        return list(map(float, means))


def _winner(state: State) -> int | None:
    return next((seat for seat in state.exits if state.pilots[seat].status == "finished"), None)
