"""Each pilot's turns to the finish in any position, even with a move or a mishap half done."""

from msgspec.structs import replace

from pacenote.games.cirque import phases
from pacenote.games.cirque.bots import forecast
from pacenote.games.cirque.bots.base import BaseBot
from pacenote.games.cirque.bots.club import A_DIE
from pacenote.games.cirque.bots.combat import harm, prevailing
from pacenote.games.cirque.bots.setbacks import setback
from pacenote.games.cirque.effects import Effect
from pacenote.games.cirque.rules.bad_things import SAVE_DICE
from pacenote.games.cirque.state import Pilot, State

FINISHING = 0.3
"""One whose present move will cross the line has so many turns left, fewer than any card's."""
MOST_KEPT = 20_000


class Estimator:
    def __init__(self, bot: BaseBot) -> None:
        self._bot, self._setup = bot, bot.setup
        self._known: dict[tuple[Pilot, int, float], float] = {}

    def turns(self, state: State) -> dict[int, float]:
        """Return the turns to the finish of each pilot on the table."""
        turns = {seat: self._driving(state, seat) for seat in state.on_table()}
        for task in state.agenda:
            if isinstance(task, phases.Own) and task.seat in turns:
                seat, lost = self._threat(state, task)
                if seat in turns:
                    turns[seat] += lost
        return turns

    def _driving(self, state: State, seat: int) -> float:
        pilot = state.pilots[seat]
        acted = not forecast.to_act(state, seat)
        inches = float(pilot.dash if pilot.lifted or _plotting_at_once(state) else 0)
        inches = inches or pilot.run_up
        for task in state.agenda:
            match task:
                case phases.MoveRolling() if task.seat == seat:
                    inches = A_DIE * task.dice + pilot.run_up
                case phases.Plotting() | phases.Surveying() if task.seat == seat:
                    inches = task.inches
                case phases.Driving(survey=survey) if task.seat == seat:
                    gates = sum(mark.kind == "gate" for mark in survey.marks[task.passed :])
                    pilot, inches = replace(pilot, pose=survey.end, gates=pilot.gates + gates), 0
        key = pilot, state.turn - 1 + acted, inches
        if (going := self._known.get(key)) is None:
            if len(self._known) > MOST_KEPT:
                self._known = {}
            left = self._bot.left(pilot) - inches
            going = self._known[key] = (
                FINISHING - 1 if acted and left <= 0 and not pilot.crashed
                else forecast.activations(self._bot, pilot, key[1], left)
            )  # fmt: skip
        return acted + going

    def _threat(self, state: State, task: phases.Own) -> tuple[int, float]:
        """Return whom a coming roll may set back, and by how many turns on average."""
        setup, pilot = self._setup, state.pilots[task.seat]
        charts = setup.pack.charts
        match task:
            case phases.Checking():
                effect: Effect = "hard check" if task.hard else "easy check"
                return task.seat, harm(setup, (effect,), pilot)
            case phases.Draining():
                return task.seat, setback("lose energy")
            case phases.Saving() | phases.BadThingRolling():
                economy = self._bot.navigator(pilot).economy
                hope, saved = economy.survival(pilot.wear), (5 / 6) ** SAVE_DICE
                if isinstance(task, phases.BadThingRolling):
                    hope = (hope - saved) / (1 - saved)
                return task.seat, economy.turns(hope)
            case phases.ChartRolling(chart="weapon", by=int(by)):
                return task.seat, harm(setup, setup.weapon(state.pilots[by]).chart, pilot)
            case phases.ChartRolling():
                return task.seat, harm(setup, getattr(charts, task.chart), pilot)
            case phases.Ramming() | phases.Fighting():
                part = task.part if isinstance(task, phases.Fighting) else "ram"
                chart = setup.weapon(pilot).chart if part == "pilot" else getattr(charts, part)
                hits = prevailing(task.dice, task.target_dice)
                target = state.pilots[task.target]
                return task.target, hits * harm(setup, chart, target)
        return task.seat, 0.0


def _plotting_at_once(state: State) -> bool:
    waits = phases.Gathering, phases.Dashing
    return any(isinstance(t, waits) or t == phases.Ranking("lightning") for t in state.agenda)
