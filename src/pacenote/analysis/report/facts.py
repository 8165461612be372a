"""A survey's counts as rates, with intervals and tests."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property

from pacenote.analysis import evidence
from pacenote.analysis.counts import QUARTERS
from pacenote.analysis.evidence import DOUBT, Estimate, rate
from pacenote.analysis.simulation import RaceSetup
from pacenote.analysis.summaries import playtest_of
from pacenote.analysis.survey import RIVALS, Gathered
from pacenote.kit.playtest import Choice, Place, Spot

LEAST_RACES = 20
"""Fewer say nothing of a choice, however they go."""
RARE = 0.01


@dataclass(frozen=True)
class Share:
    """This is one bar of a chart."""

    name: str
    tries: int
    rate: Estimate
    fair: float | None = None
    """This is what it would be if nothing but luck were at work."""
    lean: int = 0
    """It is 1 or -1 if the rate is surely above or below that, allowing for all the tests."""


@dataclass(frozen=True)
class Blackspot:
    spot: Spot
    share: Estimate
    """It is a share of all defeats."""
    mostly: str
    setbacks: int
    put_out: int


@dataclass(frozen=True)
class Habit:
    """This is what the `best` bot made of one choice."""

    name: str
    spot: Spot | None
    offered: int
    taken: int
    races: int
    remedy: str

    @property
    def judged(self) -> bool:
        return self.races >= LEAST_RACES

    @property
    def shunned(self) -> bool:
        return self.judged and self.taken <= RARE * self.offered

    @property
    def at_most(self) -> float:
        """Bound the share of races in which a choice that was never taken might yet be."""
        return rate(0, self.races).high


class Facts:
    def __init__(self, setup: RaceSetup, gathered: Gathered) -> None:
        self.setup, self.counts, self.races = setup, gathered.counts, gathered.tally.races
        self.seats = len(setup.seats)
        self.playtest = playtest_of(setup.match(0))

    @cached_property
    def _groups(self) -> dict[str, list[object]]:
        """Return the names under each heading that has something to compare."""
        names = defaultdict(list)
        for heading, name in self.counts["starts"]:
            names[heading].append(name)
        return {h: sorted(found) for h, found in names.items() if found[1:] and self.seats > 1}

    def _lean(self, hits: Fraction, tries: int, chance: Fraction) -> int:
        tests = sum(map(len, self._groups.values())) + len(RIVALS)
        if chance == 1 or evidence.surprise(hits, tries, chance) * tests >= DOUBT:
            return 0
        return 1 if hits > tries * chance else -1

    @cached_property
    def wins(self) -> dict[str, list[Share]]:
        """Return wins for each start, by heading."""
        shares = {h: [self._wins(h, name) for name in names] for h, names in self._groups.items()}
        for heading, each in shares.items():
            if heading != "seat":
                each.sort(key=lambda share: -share.rate.value)
        return shares

    def _wins(self, heading: str, name: object) -> Share:
        """A group's members compete for one win, so the test counts races and not starts."""
        starts, wins, contests, contenders = (
            self.counts[column][heading, name]
            for column in ("starts", "wins", "contests", "contenders")
        )
        chance = Fraction(contenders, max(contests, 1) * self.seats)
        judged = contests and not self.tangle(heading)
        lean = self._lean(Fraction(wins), contests, chance) if judged else 0
        fair = self.counts["races"]["won"] / self.races / self.seats
        label = f"seat {name}" if heading == "seat" else str(name)
        return Share(label, starts, rate(wins, starts), fair, lean)

    @cached_property
    def duels(self) -> dict[str, Share]:
        shares = {}
        for rival in RIVALS:
            if duels := self.counts["duels"][rival]:
                won = Fraction(self.counts["duels won"][rival])
                lean = self._lean(won, duels, Fraction(1, 2))
                shares[rival] = Share(f"against {rival}", duels, rate(won, duels), 0.5, lean)
        return shares

    @cached_property
    def leads(self) -> dict[int, Share]:
        """Return how often the leader at each quarter of the race went on to win."""
        names = dict(zip(QUARTERS, ("a quarter", "halfway", "three quarters"), strict=True))
        won, fair = self.counts["led and won"], 1 / self.seats
        return {
            quarter: Share(names[quarter], led, rate(won[quarter], led), fair)
            for quarter, led in sorted(self.counts["led"].items())
        }

    @cached_property
    def blackspots(self) -> list[Blackspot]:
        """Return the places where races were lost, the worst first."""
        causes: defaultdict[Place, Counter[str]] = defaultdict(Counter)
        for (place, what), defeats in sorted(self.counts["defeats"].items()):
            causes[place][what] = defeats
        beaten = self.counts["drivers"]["beaten"]
        # The drivers of one race may come to grief together, so each race counts once.
        tries = min(self.races, beaten)
        found = [
            Blackspot(
                self.playtest.spot(place),
                rate(Fraction(kinds.total()) / beaten * tries, tries),
                kinds.most_common(1)[0][0],
                self.counts["setbacks"][place],
                self.counts["put out"][place],
            )
            for place, kinds in causes.items()
        ]
        return sorted(found, key=lambda each: -each.share.value)

    @cached_property
    def habits(self) -> list[Habit]:
        """Return those that hold all over the course, and then the others in its order."""
        choices = sorted(self.counts["offered"], key=lambda choice: (choice.place, choice.what))
        return list(map(self._habit, choices))

    def _habit(self, choice: Choice) -> Habit:
        spot = self.playtest.spot(choice.place) if choice.place else None
        name = f"{choice.what} at {spot.name}" if spot else choice.what
        offered, taken, races = (
            self.counts[column][choice] for column in ("offered", "taken", "offered in races")
        )
        return Habit(name, spot, offered, taken, races, self.playtest.remedy(choice))

    def tangle(self, heading: str) -> str:
        """Return what else changes with this heading, so that the two cannot be told apart."""
        setup = self.setup
        several_bots = len({seat.bot for seat in setup.seats}) > 1
        picks = {pick.seat: pick.move for pick in setup.picks}
        several_picks = len({picks.get(seat) for seat in range(self.seats)}) > 1
        if heading == "seat":
            return "driver" if (several_bots or several_picks) and not setup.rotate else ""
        if not setup.rotate and (heading == "bot" or several_picks):
            return "seat"
        lots: defaultdict[str | None, Counter[object]] = defaultdict(Counter)
        for number, seat in enumerate(setup.seats):
            lots[seat.bot][picks.get(number)] += 1
        mixes = {frozenset((k, n / lot.total()) for k, n in lot.items()) for lot in lots.values()}
        if len(mixes) == 1:
            return ""
        chosen = next((each for each in self._groups if each not in ("seat", "bot")), "first move")
        return chosen if heading == "bot" else "bot"
