"""The best pilot: it looks a whole activation past each plot, and takes risks to suit its place."""

from collections.abc import Sequence
from math import log
from random import Random

from msgspec.structs import replace

from pacenote.games.cirque import phases
from pacenote.games.cirque.bots import forecast
from pacenote.games.cirque.bots.club import CLOSELY, Club
from pacenote.games.cirque.bots.combat import best_blow, blow_gain, dares, ram_gain
from pacenote.games.cirque.bots.model import NEVER
from pacenote.games.cirque.bots.navigator import Resolution, plot_of, unlike
from pacenote.games.cirque.facts import Survey
from pacenote.games.cirque.moves import PARTS, Act, Attack, Manhandle, Move, Pass, Plot, Right
from pacenote.games.cirque.pack import COMPONENTS
from pacenote.games.cirque.rules.attacks import can_strike
from pacenote.games.cirque.state import State, View

MINUTELY = Resolution((3, 6, 10, 15, 20, 25, 30, 35, 40, 45, 52, 60, 75), spacing=1)
CANDIDATES = 12
WITHIN = 5.0
"""A plot may trail the chart's favourite by so many inches, and still be looked past."""
URGENCIES = (0.15, 0.45, 0.9)
STILL_THERE = 0.5
"""This is the chance that a rival who has had its card gets none before the pilot's next."""

Threats = dict[int, float]
"""It gives each rival's share of the chance that a rival wins."""


class Best(Club):
    tries = 10
    glance = CLOSELY._replace(turns=1)

    def choose(self, view: View, chance: Random) -> Move:
        assert view.seat is not None
        if costs := self.weigh(view.race, view.seat):
            return min(costs, key=costs.__getitem__)
        return super().choose(view, chance)

    def weigh(self, state: State, seat: int, also: Sequence[Move] = ()) -> dict[Move, float]:
        """Return the likeliest moves and `also`, each with the turns that it leaves to go, give or
        take a sum that is the same for all. It is empty where the bot has no opinion."""
        pilot = state.pilots[seat]
        match phase := state.phase:
            case _ if state.real:
                pass
            case phases.Acting() | phases.Dashing() if pilot.crashed:
                pace = self.navigator(pilot).economy.pace
                rightings = self.rightings(state, seat, [m for m in also if isinstance(m, Right)])
                return {move: left / pace for move, left in rightings.items()}
            case phases.Acting():
                return self._actions(state, seat, [m for m in also if isinstance(m, Manhandle)])
            case phases.Plotting() | phases.Dashing():
                return self._plots(state, seat, [m for m in also if isinstance(m, Plot)])
            case phases.Attacking():
                return self._attacks(state, phase, [m for m in also if isinstance(m, Attack)])
        return {}

    def _standing(self, state: State, seat: int) -> tuple[float, Threats]:
        """Return an urgency that is careful in the lead and bold behind, and the threats."""
        turns = {each: forecast.turns(self, state, each) for each in state.on_table()}
        chances = forecast.chances(turns)
        del chances[seat]
        rest = max(sum(chances.values()), 1e-200)
        wanted = rest / forecast.spread(min(turns.values()))
        urgency = min(URGENCIES, key=lambda each: abs(log(each / wanted)))
        return urgency, {rival: chance / rest for rival, chance in chances.items()}

    def _actions(self, state: State, seat: int, also: Sequence[Manhandle]) -> dict[Move, float]:
        economy = self.navigator(state.pilots[seat]).economy_at(self._standing(state, seat)[0])
        hopes = self.actions(state, seat, economy)
        for move in also:
            left = self.left_after(state, seat, self.table.carry(state, seat, move))
            hopes.setdefault(move, self.idling(state, seat, economy, left))
        costs = {move: economy.turns(hope) for move, hope in hopes.items()}
        if self.becalmed(state, seat):
            return _insisting(Act(self.setup.sheet(state.pilots[seat]).basic.name), costs)
        return costs

    def _attacks(
        self, state: State, phase: phases.Attacking, also: Sequence[Attack]
    ) -> dict[Move, float]:
        seat, threats = phase.seat, self._standing(state, phase.seat)[1]
        parts = PARTS if dares(self.setup, state.pilots[seat]) else COMPONENTS
        costs: dict[Move, float] = {Pass(): 0.0}
        for near in phase.rivals:
            for part in (*parts, *(move.part for move in also if move.target == near.seat)):
                gain = blow_gain(self.setup, state, seat, near, part, threats[near.seat])
                costs[Attack(near.seat, part)] = -gain
        return costs

    def _plots(self, state: State, seat: int, also: Sequence[Plot]) -> dict[Move, float]:
        pilot, threats = state.pilots[seat], self._standing(state, seat)[1]
        navigator, inches = self.navigator(pilot), state.rolled(seat)
        found = self.look(state, seat, inches, MINUTELY, self.ram_price(pilot))
        # An idler is urged on by a price for braking that is no true loss, and so is kept apart.
        brake = navigator.prices(state, pilot, self.left(pilot) - inches, NEVER).brake
        costs: dict[Move, float] = {}
        urging: dict[Move, float] = {}
        plots = [plot_of(run, inches) for run in unlike(found.runs, CANDIDATES, WITHIN)]
        if state.rolling(seat) and not state.lightning:
            plots.append(self.rolling(state, seat, inches, found.runs))
        for plot in (*plots, *also):
            survey = self.table.survey(state, seat, inches, plot)
            risk = navigator.risk(pilot, survey) / navigator.economy.pace
            if survey.stop == "finish":
                costs[plot] = risk
                continue
            if plot.ram and survey.met is not None:
                target = state.pilots[survey.met]
                risk -= ram_gain(self.setup, pilot, target, survey.forced, threats[survey.met])
            elif survey.stop != "spent":
                risk += brake / navigator.economy.pace
                urging[plot] = (found.brake - brake) / navigator.economy.pace
            costs[plot] = risk + self._after(state, seat, survey, threats)
        return _insisting(min(costs, key=lambda plot: costs[plot] + urging.get(plot, 0)), costs)

    def _after(self, state: State, seat: int, survey: Survey, threats: Threats) -> float:
        """Return the turns to go from the end of a move, by the best action that may follow."""
        pilot = state.pilots[seat]
        navigator = self.navigator(pilot)
        assert survey.end is not None
        pilots = list(state.pilots)
        pilots[seat] = pilot = replace(
            pilot,
            pose=navigator.blown(survey.end, state.wind),
            gates=pilot.gates + survey.gates,
            moved_on=state.turn if survey.driven else pilot.moved_on,
            run_up=0,
            jammed=False,
            damaged=False,
        )
        # By then those still to move in this turn have gone, and any of the others may have.
        stuck = {n for n, each in enumerate(pilots) if n == seat or each.crashed or each.stalled}
        waiting = stuck | {n for n in range(len(pilots)) if n not in state.deck}
        hope = 0.0
        for present, share in ((stuck, 1 - STILL_THERE), (waiting, STILL_THERE)):
            shown = tuple(
                p if n in present else replace(p, pose=None) for n, p in enumerate(pilots)
            )
            later = replace(state, pilots=shown, turn=state.turn + 1)
            hope += share * max(self.actions(later, seat, navigator.economy, lifts=False).values())
        there = replace(state, pilots=tuple(pilots))
        gains = (
            best_blow(self.setup, there, seat, near, threats[near.seat])[0]
            for near in (() if state.lightning else self.table.reach(there, seat).rivals)
            if can_strike(self.setup, pilot, pilots[near.seat])
        )
        return navigator.economy.turns(hope) - max(gains, default=0.0)


def _insisting(move: Move, costs: dict[Move, float]) -> dict[Move, float]:
    """Put the move first, level with the best, whatever the chart says of it."""
    return {move: 0.0, **costs} | {move: min(costs.values())}
