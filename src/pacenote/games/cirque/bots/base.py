"""What all the bots share: which decision is which, and getting out of trouble."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from itertools import islice
from random import Random

from msgspec.structs import replace

from pacenote.games.cirque.blockage import Blockage, blockage
from pacenote.games.cirque.bots.model import FINISHED, NEVER
from pacenote.games.cirque.bots.navigator import Navigator, Resolution, SearchResult
from pacenote.games.cirque.cirque import Cirque
from pacenote.games.cirque.facts import Shift
from pacenote.games.cirque.moves import Act, Enter, Manhandle, Move, Pass, Plot, Right
from pacenote.games.cirque.phases import Acting, Attacking, Dashing, Entering, Plotting
from pacenote.games.cirque.pose import INCH, Pose
from pacenote.games.cirque.rules.sheet import allowed
from pacenote.games.cirque.state import Pilot, State, View

GLANCE = Resolution((15, 30, 45, 68), spacing=3, turns=1)
IDLE_TURNS = 6
DRIVE_ON = 40.0
"""This is the price of braking, for one who has stood so many turns."""
PROBE = 9
"""These are the inches of a trial move."""
PATIENCE = 0.25
"""It expects this share of what blocks its way to have gone, if it waits a turn."""
MOST_TRIES = 12


class BaseBot(ABC):
    """It keeps nothing of a seat between decisions, so one serves many seats and threads."""

    foresight = 1.0
    heeds_queues = False
    tries = 3
    """So many of the likeliest places to set a model down are put to the real table."""

    def __init__(self, rules: Cirque) -> None:
        self._rules = rules
        self.setup, self.table = rules.setup, rules.table
        self._navigators: dict[tuple[str, str, bool], Navigator] = {}

    def choose(self, view: View, chance: Random) -> Move:
        state, seat = view.race, view.seat
        assert seat is not None
        match phase := state.phase:
            case Entering():
                taken = {pilot.conveyance.name for pilot in state.pilots}
                gallery = self.setup.pack.gallery
                return Enter(chance.choice([c for c in gallery if c.name not in taken] or gallery))
            case _ if state.real:
                return self._rules.choices(view)[0]
            case Acting() | Dashing() if state.pilots[seat].crashed:
                rightings = self.rightings(state, seat)
                return min(rightings, key=rightings.__getitem__)
            case Acting() if self.becalmed(state, seat):
                return Act(self.setup.sheet(state.pilots[seat]).basic.name)
            case Acting():
                return self.act(state, seat, chance)
            case Plotting() | Dashing():
                return self.plot(state, seat, state.rolled(seat), chance)
            case Attacking():
                return self.attack(state, phase, chance)
        return Pass()

    @abstractmethod
    def act(self, state: State, seat: int, chance: Random) -> Move: ...

    @abstractmethod
    def plot(self, state: State, seat: int, inches: int, chance: Random) -> Plot: ...

    @abstractmethod
    def attack(self, state: State, phase: Attacking, chance: Random) -> Move: ...

    def navigator(self, pilot: Pilot) -> Navigator:
        kind = pilot.conveyance.category, pilot.conveyance.size, pilot.conveyance.one_wheel
        if (navigator := self._navigators.get(kind)) is None:
            navigator = self._navigators[kind] = Navigator(self.setup, pilot, self.foresight)
        return navigator

    def amid(self, state: State, seat: int) -> Navigator:
        """Return the navigator for one decision, which knows where the queues are."""
        pilot = state.pilots[seat]
        if not self.heeds_queues or state.lightning:
            return self.navigator(pilot)
        others = (p for n, p in enumerate(state.pilots) if n != seat and not p.run_up)
        return self.navigator(pilot).amid(pilot, others)

    def blockage(self, state: State, seat: int) -> Blockage | None:
        return blockage(self.setup, self.table, state, seat)

    def left(self, pilot: Pilot) -> float:
        return self.navigator(pilot).left(standing(pilot), pilot.gates)

    def _idle_too_long(self, state: State, seat: int) -> bool:
        """A chart may have a dip from which no move looks like progress. With nobody to wait for,
        the pilot then drives a whole roll on every other turn, for better or worse."""
        pilot = state.pilots[seat]
        if state.turn - max(pilot.moved_on, 0) < IDLE_TURNS or state.turn % 2:
            return False
        others = state.pilots[:seat] + state.pilots[seat + 1 :]
        return not len(self.navigator(pilot).traffic(standing(pilot), 0, others))

    def becalmed(self, state: State, seat: int) -> bool:
        """Say whether it must take its basic action, whatever the chart says."""
        basic = self.setup.sheet(state.pilots[seat]).basic
        able = self._idle_too_long(state, seat) and basic in allowed(self.setup, state, seat)
        return able and not self.blockage(state, seat)

    def look(
        self,
        state: State,
        seat: int,
        inches: int,
        resolution: Resolution,
        ram: float = NEVER,
        navigator: Navigator | None = None,
    ) -> SearchResult:
        """Search the plots of a roll."""
        pilot, navigator = state.pilots[seat], navigator or self.amid(state, seat)
        alone = state.lightning or state.rolling(seat)
        rivals = () if alone else state.pilots[:seat] + state.pilots[seat + 1 :]
        traffic = navigator.traffic(standing(pilot), inches, rivals)
        prices = navigator.prices(state, pilot, self.left(pilot) - inches, ram)
        if self._idle_too_long(state, seat):
            prices = prices._replace(brake=DRIVE_ON)
        return navigator.search(pilot, inches, traffic, prices, navigator.favour(state), resolution)

    def manhandling(self, state: State, seat: int) -> tuple[float, Manhandle]:
        """Return the best shift by hand, and the inches that it leaves."""
        pilot, most = state.pilots[seat], self.setup.pack.figures.manhandle * INCH
        shifts = [(0, 0), *((way, most) for way in range(0, 360, 30))]
        tried, clear, navigator = [(NEVER, Manhandle())], False, self.amid(state, seat)
        blocked = self.blockage(state, seat)
        for (toward, distance), pose in navigator.stances(state, pilot, shifts):
            if self.table.fits(state, seat, pose):
                move = Manhandle(toward, distance, pose.heading)
                after = _shifted(state, seat, self.table.carry(state, seat, move))
                left = self._left_in(after, seat, navigator)
                if blocked and left != FINISHED and self.blockage(after, seat):
                    left += PROBE
                else:
                    clear = True
                tried.append((left, move))
                if len(tried) > (self.tries if clear else MOST_TRIES):
                    break
        return min(tried, key=lambda each: each[0])

    def rightings(self, state: State, seat: int, also: Sequence[Right] = ()) -> dict[Right, float]:
        """Return the likeliest facings and `also`, each with the inches that it leaves."""
        pilot = state.pilots[seat]
        start, stances = standing(pilot), self.navigator(pilot).stances(state, pilot, [(0, 0)])
        poses = [pose for _, pose in islice(stances, 2 * self.tries)]
        # One that does not fit is set down near by, which is slow to work out.
        poses = [pose for pose in poses if self.table.fits(state, seat, pose)] or poses[:1]
        left = {}
        for move in (*(Right(pose.heading) for pose in poses[: self.tries]), *also):
            pose = start if move.facing is None else replace(start, heading=move.facing)
            left[move] = self.left_after(state, seat, self.table.settle(state, seat, pose, True))
        return left

    def left_after(self, state: State, seat: int, shift: Shift) -> float:
        """Return the inches left after a shift, by the next move: the chart alone may be wrong."""
        return self._left_in(_shifted(state, seat, shift), seat, self.amid(state, seat))

    def _left_in(self, state: State, seat: int, navigator: Navigator) -> float:
        pilot = state.pilots[seat]
        if pilot.gates == len(self.setup.lines):
            return FINISHED
        found = self.look(state, seat, PROBE, GLANCE, navigator=navigator)
        left = max(found.prospects()[PROBE], 0) + PROBE
        if navigator.crowded:
            left -= PATIENCE * max(left - navigator.left(standing(pilot), pilot.gates), 0)
        return float(left - pilot.run_up - navigator.favour(state)[standing(pilot).heading])


def _shifted(state: State, seat: int, shift: Shift) -> State:
    pilot = state.pilots[seat]
    pilot = replace(pilot, pose=shift.pose, gates=pilot.gates + shift.gates, jammed=False)
    return replace(state, pilots=(*state.pilots[:seat], pilot, *state.pilots[seat + 1 :]))


def standing(pilot: Pilot) -> Pose:
    assert pilot.pose is not None
    return pilot.pose
