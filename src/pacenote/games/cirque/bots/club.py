"""The club pilot: plots by the chart, and spends energy by the economy's tables."""

from math import exp, hypot
from random import Random

import numpy as np
from msgspec.structs import replace

from pacenote.games.cirque.bots import forecast
from pacenote.games.cirque.bots.base import GLANCE, PATIENCE, PROBE, BaseBot, standing
from pacenote.games.cirque.bots.combat import SPITE, best_blow, dares, is_cad
from pacenote.games.cirque.bots.economy import Economy, totals
from pacenote.games.cirque.bots.model import FINISHED, NEVER, Floats, Runs
from pacenote.games.cirque.bots.navigator import Resolution, plot_of, unlike
from pacenote.games.cirque.facts import Survey
from pacenote.games.cirque.moves import Act, Manhandle, Mend, Move, Pass, Plot
from pacenote.games.cirque.pack import Action
from pacenote.games.cirque.phases import Attacking
from pacenote.games.cirque.pose import INCH, Pose
from pacenote.games.cirque.rules.sheet import allowed, calls_for_save, dice_for
from pacenote.games.cirque.state import Pilot, State, View

CLOSELY = Resolution((5, 10, 15, 22, 30, 37, 45, 60), spacing=2)
RELISH = 1.5
"""These are the inches that a cad would give for a ram."""
HAMPERED = 6.0
"""When a trial move wastes more inches than this, manhandling is worth a thought."""
NO_THREAT = 0.5
"""A rival so many turns behind is left alone."""
LATE_MENDING = 1.5
"""These are the turns that it costs to put off mending."""
A_DIE = 3.5
CHECKED = 4
"""So many plots are put to the real table, if need be, before the first is taken on trust."""
ROLLING_ENDS, ROLLING_WITHIN = 80, 30.0
"""In a rolling start it looks for room at so many places, up to so many inches from the best."""
SECOND_BEST = 0.99
IDLE = Action(name="idle", energy=0, dice=0)


class Club(BaseBot):
    heeds_queues = True
    glance = GLANCE
    """This is how it looks over the rolls that an action may bring."""

    def act(self, state: State, seat: int, chance: Random) -> Move:
        hopes = self.actions(state, seat, self.navigator(state.pilots[seat]).economy)
        return max(hopes, key=hopes.__getitem__)

    def actions(
        self, state: State, seat: int, economy: Economy, lifts: bool = True
    ) -> dict[Move, float]:
        """Return the hope that each move leaves. With `lifts`, try manhandling if it may help."""
        pilot, actions = state.pilots[seat], allowed(self.setup, state, seat)
        navigator = self.amid(state, seat)
        left = navigator.left(standing(pilot), pilot.gates) - pilot.run_up
        rolls = [dice_for(self.setup, state, seat, action) for action in actions]
        inches = max(round(A_DIE * max(rolls)) + 5, PROBE)
        found = self.look(state, seat, inches + pilot.run_up, self.glance, navigator=navigator)
        prospects = found.prospects()[pilot.run_up :]
        favour = navigator.favour(state)
        wasted = 0.0 if pilot.jammed else max(prospects[PROBE] + PROBE + favour.max() - left, 0)
        waiting = left - favour[standing(pilot).heading] + (1 - PATIENCE) * wasted
        if pilot.aloft and wasted > PROBE - 1:
            # Boxed in at the table's edge, it must come down to be turned round.
            prospects, waiting = np.maximum(prospects, left + PROBE), left
        here = np.array([max(waiting, 0)])
        hopes: dict[Move, float] = {
            Act(action.name): hope_of(
                economy, state, pilot, action, dice, prospects if dice else here
            )
            for action, dice in zip(actions, rolls, strict=True)
        }
        if pilot.damaged:
            # Unmended, it loses a die from every move, or else a later turn to mending.
            later_moves = max(left / economy.pace - 1, 0)
            limping = min(0.8 * A_DIE * later_moves / economy.pace, LATE_MENDING)
            hopes = {move: hope * economy.a_turn**limping for move, hope in hopes.items()}
            hopes[Mend()] = hope_of(economy, state, pilot, IDLE, 0, here)
        if not lifts:
            return hopes
        blocked = self.blockage(state, seat)
        # No dice are rolled for a move that is best not made, unless it frees jammed steering.
        futile = {
            Act(action.name)
            for action, dice in zip(actions, rolls, strict=True)
            if dice and found.curve[: 6 * dice + pilot.run_up + 1].argmin() == 0
            if not (pilot.aloft or pilot.jammed)
        }
        tempted = max(hopes, key=hopes.__getitem__) in futile
        if not pilot.aloft and (blocked or tempted or wasted > HAMPERED):
            after, shift = self.manhandling(state, seat)
            hopes[shift] = self.idling(state, seat, economy, after)
        if blocked:
            return _preferring(hopes, [shift if blocked.cure == Manhandle() else blocked.cure])
        return _preferring(hopes, [move for move in hopes if move not in futile])

    def idling(self, state: State, seat: int, economy: Economy, left: float) -> float:
        """Return the hope after an activation that spends no energy, and leaves so many inches."""
        pilot = state.pilots[seat]
        hope = hope_of(economy, state, pilot, IDLE, 0, np.array([left]))
        return hope * economy.a_turn**pilot.damaged

    def plot(self, state: State, seat: int, inches: int, chance: Random) -> Plot:
        runs = self.look(state, seat, inches, CLOSELY, self.ram_price(state.pilots[seat])).runs
        if state.rolling(seat) and not state.lightning:
            return self.rolling(state, seat, inches, runs)
        values = runs["value"]
        best = plot = plot_of(runs[values.argmin()], inches)
        for _ in range(CHECKED):
            # The table keeps this survey for the move itself, so the check costs nothing.
            if as_plotted(plot, self.table.survey(state, seat, inches, plot)):
                return plot
            values[values.argmin()] = NEVER
            plot = plot_of(runs[values.argmin()], inches)
        return best

    def rolling(self, state: State, seat: int, inches: int, runs: Runs) -> Plot:
        """Return the best plot that passes through rivals, though it may be cut short by one."""
        pilot, runs = state.pilots[seat], unlike(runs, ROLLING_ENDS, ROLLING_WITHIN)
        best, least, navigator = plot_of(runs[0], inches), NEVER, self.amid(state, seat)
        for number, run in enumerate(runs):
            if run["value"] >= least:
                break
            end = Pose(round(run["end_x"] * INCH), round(run["end_y"] * INCH), int(run["heading"]))
            if number >= CHECKED and not self.table.fits(state, seat, end):
                continue
            plot = plot_of(run, inches)
            survey = self.table.survey(state, seat, inches, plot)
            if survey.end and as_plotted(plot, survey):
                if hypot(survey.end.x - end.x, survey.end.y - end.y) < INCH:
                    return plot
                left = navigator.left(survey.end, pilot.gates + survey.gates)
                value = run["value"] + max(left - run["left"], 0)
                if value < least:
                    best, least = plot, value
        return best

    def ram_price(self, pilot: Pilot) -> float:
        return -RELISH if dares(self.setup, pilot) else NEVER

    def attack(self, state: State, phase: Attacking, chance: Random) -> Move:
        """Return the blow that does most to a rival for the prize. A sportsman spares the rest."""
        pilot = state.pilots[phase.seat]
        own = forecast.turns(self, state, phase.seat)
        blows: list[tuple[float, Move]] = [(0.0, Pass())]
        for near in phase.rivals:
            behind = forecast.turns(self, state, near.seat) - own
            if is_cad(pilot) or not (behind > NO_THREAT or state.pilots[near.seat].crashed):
                threat = 1 / (1 + exp(min(behind, 50)))
                blows.append(best_blow(self.setup, state, phase.seat, near, threat, SPITE))
        return max(blows, key=lambda blow: blow[0])[1]


class Sportsman(Club):
    """This is the club pilot, whatever card it was dealt."""

    def choose(self, view: View, chance: Random) -> Move:
        pilots = tuple(replace(pilot, card="") for pilot in view.race.pilots)
        return super().choose(View(view.seat, replace(view.race, pilots=pilots)), chance)


def _preferring(hopes: dict[Move, float], moves: list[Move]) -> dict[Move, float]:
    """Return the hopes with the best of these ahead, and the rest kept for review."""
    most = max(hopes[move] for move in moves) * SECOND_BEST
    return {move: hope if move in moves else min(hope, most) for move, hope in hopes.items()}


def as_plotted(plot: Plot, survey: Survey) -> bool:
    return survey.stop in ("spent", "brake", "finish") or (plot.ram and survey.met is not None)


def hope_of(
    economy: Economy, state: State, pilot: Pilot, action: Action, dice: int, prospects: Floats
) -> float:
    """Return an action's hope, from what each roll leaves. Rolls beyond the last are like it."""
    left = prospects[: 6 * dice + 1]
    onward = economy.hope_after(pilot, action, dice > 0, left)
    if calls_for_save(state, pilot, action):
        onward *= economy.survival(pilot.wear + 1)
    if left[-1] < FINISHED / 2:
        risked = np.exp((FINISHED - left).clip(-100, 0) * economy.urgency / economy.pace)
        onward = np.where(left < FINISHED / 2, risked, onward)
    chances = totals(dice)
    return economy.a_turn * float(
        onward @ chances[: len(left)] + onward[-1] * chances[len(left) :].sum()
    )
