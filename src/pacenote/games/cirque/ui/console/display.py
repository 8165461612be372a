"""The race as the console and the projector both show it."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import islice
from typing import get_args

from pacenote.core.chance import Roll
from pacenote.core.match import Match, Step
from pacenote.core.protocol import Result
from pacenote.core.wording import count
from pacenote.games.cirque import events, phases
from pacenote.games.cirque.cirque import Cirque
from pacenote.games.cirque.course import Spoiler
from pacenote.games.cirque.narration.programme import rolling_start
from pacenote.games.cirque.pack import Action, Question, Sailing
from pacenote.games.cirque.rows import rows_of
from pacenote.games.cirque.rules.balance import check_for
from pacenote.games.cirque.rules.finish import is_last_turn
from pacenote.games.cirque.rules.race import Race
from pacenote.games.cirque.rules.sheet import dice_for, refusal
from pacenote.games.cirque.state import State
from pacenote.games.cirque.ui.console.history import describe_tap, last_tap
from pacenote.games.cirque.ui.console.notices import latest_events, notices
from pacenote.games.cirque.ui.guidance import conditions
from pacenote.games.cirque.undoing import standing


@dataclass(frozen=True)
class Offer:
    """This is one of a sheet's actions, as it stands for a pilot now."""

    action: Action
    refusal: str
    dice: dict[Sailing | None, int]
    """There is a number for each way of sailing, if the wind matters."""


class Display:
    """The templates ask this about the race as it stands."""

    def __init__(self, match: Match[Cirque]) -> None:
        race: State = match.state
        self.match = match
        self.race = race
        self.setup = match.rules.setup
        self.phase = race.phase
        self.waits_for = type(race.phase).__name__
        self.roll = match.pending if isinstance(match.pending, Roll) else None
        self.standings = match.pending.standings if isinstance(match.pending, Result) else ()
        pilots = list(enumerate(race.pilots))
        self.racing = [seat for seat, pilot in pilots if pilot.racing]
        self.entering = [seat for seat, pilot in pilots if pilot.status == "entering"]
        self.last_turn = is_last_turn(Race(self.setup, race))
        self.rolling_start = rolling_start(race.rolling_turns)
        self._latest = latest_events(match)
        self.notices = notices(match, self._latest)

    @property
    def grid(self) -> tuple[int, ...]:
        """Return the order at the starting line, while that is the news."""
        lined_up = (each for each in self._latest if isinstance(each, events.LinedUp))
        return next((each.seats for each in lined_up if not each.late), ())

    @property
    def rows(self) -> list[tuple[int, ...]]:
        """Return the grid, row by row, behind the course's starting line."""
        grid, line = self.grid, self.setup.circuit.start.width
        widths = [self.setup.build(self.race.pilots[seat]).width for seat in grid]
        return [grid[row.start : row.stop] for row in rows_of(widths, line)]

    def rolling_move(self, seat: int) -> str:
        """Return what a rolling start adds to this pilot's move, to follow its inches."""
        race, pilot = self.race, self.race.pilots[seat]
        first = bool(race.rolling_turns) and pilot.moved_on < 0
        through = race.rolling(seat) and not pilot.aloft
        return " from the starting line" * first + ", through any rival, to end clear" * through

    @property
    def dashing(self) -> bool:
        """Say whether everyone has rolled for a Lightning turn, and may move."""
        return self.race.lightning and isinstance(self.phase, phases.Pausing)

    @property
    def question(self) -> Question | None:
        if isinstance(self.phase, phases.Asking):
            return self.setup.pack.questions[self.phase.question]
        return None

    @property
    def onward(self) -> str:
        """Return what going on will bring."""
        if isinstance(self.phase, phases.Moving):
            if self.race.pilots[self.phase.seat].aloft:
                return "drift"
            if any(isinstance(task, phases.Saving) for task in self.race.agenda):
                return "saving throw"
        if self.race.to_come:
            return "next card" if self.race.card else "first card"
        return "end the turn"

    @property
    def interrupted(self) -> bool:
        """Say whether a move goes on, though a request has taken the place of its dice."""
        rolled = any(isinstance(each, events.MoveRolled) for each in self._latest)
        return isinstance(self.phase, phases.Moving) and not rolled

    @property
    def handfuls(self) -> str:
        """Return the order in which to enter the dice that are due, if they are of two kinds."""
        assert self.roll is not None
        kinds = Counter(die.name.partition(" die")[0] for die in self.roll.dice)
        return ", then ".join(f"{n} for the {kind}" for kind, n in kinds.items()) * (len(kinds) > 1)

    @property
    def undoes(self) -> str:
        tap = last_tap(self.match)
        return describe_tap(self.match, tap) if tap else ""

    def commentary(self, lines: int) -> list[str]:
        """Tell what has not been undone, the latest line first."""
        return self._told(standing(self.match), lines)

    def log(self, lines: int) -> list[str]:
        """Tell the slips and their undoing too, the latest line first."""
        return self._told(reversed(self.match.steps), lines)

    def _told(self, steps: Iterable[Step], most: int) -> list[str]:
        return list(islice((line for s in steps for line in self.match.narrate(s)[::-1]), most))

    def offers(self, seat: int) -> list[Offer]:
        actions = self.setup.sheet(self.race.pilots[seat]).actions
        return [self._offer(seat, action) for action in actions]

    def _offer(self, seat: int, action: Action) -> Offer:
        ways: Iterable[Sailing | None] = get_args(Sailing) if action.by_wind else (None,)
        dice = {way: dice_for(self.setup, self.race, seat, action, way) for way in ways}
        return Offer(action, refusal(self.setup, self.race, seat, action), dice)

    def check(self, seat: int, cause: str) -> str | None:
        return check_for(self.setup, self.race.pilots[seat], cause)

    def targets(self, spoiler: Spoiler) -> list[int]:
        pilots = self.race.pilots
        return [seat for seat in self.racing if spoiler.aims_at(pilots[seat].conveyance.faction)]

    def marks(self, seat: int) -> list[str]:
        """Return what a glance at the sheet would notice."""
        pilot = self.race.pilots[seat]
        tallies = [(pilot.cad_marks, "Cad mark"), (pilot.wounds, "wound")] if pilot.racing else []
        return conditions(pilot) + [count(number, thing) for number, thing in tallies if number]
