"""What is wrong with orders beside the best ones: each fault is told, and named as a habit."""

from collections.abc import Iterator
from fractions import Fraction
from typing import NamedTuple

from pacenote.core.chance import percent
from pacenote.core.wording import count, listed
from pacenote.games.bobsleigh.bobsleigh import Bobsleigh
from pacenote.games.bobsleigh.course import Corner
from pacenote.games.bobsleigh.notation import write_time
from pacenote.games.bobsleigh.odds import ZERO, CornerOdds, RunOdds, readings, run_odds
from pacenote.games.bobsleigh.orders import Orders, Push, Sheet, Take
from pacenote.games.bobsleigh.rules import ordering, push
from pacenote.games.bobsleigh.rules.competition import Setup, bob_numbered, merged
from pacenote.games.bobsleigh.rules.timing import CRASH_PENALTY
from pacenote.games.bobsleigh.state import Bob, View
from pacenote.kit.training import Habit

TIMID = Habit("push", "you buy numbers where a faster push pays more")
GREEDY = Habit("push", "you starve the corners to pay for the push")
FLEETING = Habit("push", "you cut too little for good while there are runs to come")
TOO_LATE = Habit("push", "you pay double for a cut for good that cannot earn it back")
CARRY = Habit("carries", "you carry a miss into a corner that cannot take it")
EXPOSED = Habit("numbers", "you leave a corner open to a crash")
BUNCHED = Habit("numbers", "you buy the wrong numbers for a corner")
UNSPENT = Habit("points", "you leave points unspent")
MISPLACED = Habit("points", "you spend points on the wrong corners")
RASH = Habit("lines", "you go tight where too many rolls miss")
MEEK = Habit("lines", "you stay safe where tight would gain")

_WORTH_TELLING = 0.05
"""It is in hundredths."""

Slip = tuple[Habit | None, str]


class Taking(NamedTuple):
    """This is how orders take one corner."""

    corner: Corner
    take: Take
    covered: tuple[int, ...]
    odds: CornerOdds

    @property
    def words(self) -> str:
        return f"{' '.join(map(str, self.covered))} {'tight' if self.take.tight else 'safe'}"

    @property
    def exposure(self) -> Fraction:
        """Return the chance of a crash when nothing is carried in."""
        return dict(readings(self.corner.kind, self.covered, self.take.tight, 0)).get(None, ZERO)


def slips(rules: Bobsleigh, view: View, played: Sheet, best: Sheet) -> Iterator[Slip]:
    """They are those of the seat's most promising bob, which is what the coach values."""
    setup, aims = rules.setup, dict(best.bobs)
    bobs = (bob_numbered(setup, view.team, number) for number in aims)
    bob = min(bobs, key=lambda bob: bob.total + run_odds(setup, bob, aims[bob.number]).time)
    if (orders := dict(merged(view.posted, played).bobs).get(bob.number)) is None:
        yield None, f"it gives bob {bob.number} no orders, so that it runs as an NMR"
    else:
        yield from _of_orders(setup, bob, orders, aims[bob.number])


def _takings(setup: Setup, bob: Bob, orders: Orders, odds: RunOdds) -> list[Taking]:
    named = zip(setup.track.corners, orders.corners, bob.fixed, odds.corners, strict=True)
    return [Taking(at, take, ordering.covered(take, fixed), it) for at, take, fixed, it in named]


def _of_orders(setup: Setup, bob: Bob, orders: Orders, best: Orders) -> Iterator[Slip]:
    odds, aim = run_odds(setup, bob, orders), run_odds(setup, bob, best)
    ours, theirs = _takings(setup, bob, orders, odds), _takings(setup, bob, best, aim)
    later = setup.options.runs - len(bob.descents) - 1
    pushes = list(_of_push(setup, orders.push, best.push, later))
    crashes = list(_of_crash(ours, theirs, odds, aim))
    # A remote crash costs less than a hundredth on the push.
    grave = (odds.crash - aim.crash) * CRASH_PENALTY > len(ours)
    dearer = push.price(orders.push) > push.price(best.push)
    yield from crashes + pushes if grave and not dearer else pushes + crashes
    if odds.points_left > aim.points_left:
        yield UNSPENT, f"it leaves {count(odds.points_left, 'point')} unspent"
    pairs = sorted(zip(ours, theirs, strict=True), key=lambda pair: -_gap(*pair))
    spared = [it for it, ideal in reversed(pairs) if len(it.covered) > len(ideal.covered)]
    if spared and pushes and not dearer:
        yield TIMID, f"the points can come from {listed([it.corner.name for it in spared])}"
    for mine, ideal in pairs:
        if mine.words != ideal.words and _gap(mine, ideal) >= _WORTH_TELLING:
            yield _of_corner(mine, ideal, spared)


def _gap(mine: Taking, ideal: Taking) -> float:
    return float(mine.odds.adjustment - ideal.odds.adjustment)


def _of_push(setup: Setup, ours: Push, best: Push, later: int) -> Iterator[Slip]:
    segments = 1 if setup.options.pace == "flat" else len(setup.track.corners) + 1
    kept, to_keep = (each.hundredths * (each.kind == "permanent") for each in (ours, best))
    slower = push.push_time(0, ours) - push.push_time(0, best)
    extra = push.price(ours) - push.price(best)
    if kept < to_keep:
        worth = write_time((to_keep - kept) * segments * later)
        cut = f"only {write_time(kept)} s" if kept else "nothing"
        yield FLEETING, f"it cuts {cut} off the push for good, which costs {worth} s in later runs"
    elif kept > to_keep and (slower >= 0 or not later):
        earns = "too few runs remain" if later else "no run remains"
        yield TOO_LATE, f"it pays double to cut the push for good, and {earns} to earn that back"
    elif slower > 0:
        worth = write_time(slower * segments)
        yield TIMID, f"its push is {write_time(slower)} s slower, which is {worth} s by the finish"
    elif extra > 0:
        yield GREEDY, f"its push takes {count(extra, 'point')} that the corners need more"


def _of_crash(
    ours: list[Taking], theirs: list[Taking], odds: RunOdds, aim: RunOdds
) -> Iterator[Slip]:
    if odds.crash <= aim.crash:
        return
    index = max(range(len(ours)), key=lambda n: ours[n].odds.crash - theirs[n].odds.crash)
    worst, chances = ours[index], f"{percent(odds.crash)} of the time"
    chances += f", against {percent(aim.crash)}" * bool(aim.crash)
    there = f"{worst.words} at {worst.corner.name}"
    if worst.exposure > theirs[index].exposure or not index:
        yield EXPOSED, f"it crashes {chances}: a best line can fall too far from {there}"
        return
    before = ours[index - 1]
    if worst.words == theirs[index].words:  # The miss may then come from further up.
        pairs = zip(ours[:index], theirs, strict=False)
        before = [before, *(mine for mine, ideal in pairs if mine.words != ideal.words)][-1]
    source = f"{before.words} at {before.corner.name}"
    yield CARRY, f"it crashes {chances}: a miss with {source} is carried on into {there}"


def _of_corner(mine: Taking, ideal: Taking, spared: list[Taking]) -> Slip:
    told = f"at {mine.corner.name}, {ideal.words} beats {mine.words}"
    told += f" by {_gap(mine, ideal) / 100:.3f} s"
    if mine.covered == ideal.covered and mine.take.tight:
        return RASH, f"{told}: tight gains on only {percent(mine.odds.gain)} of rolls"
    if mine.covered == ideal.covered:
        return MEEK, f"{told}: tight gains on {percent(ideal.odds.gain)} of rolls"
    if len(ideal.covered) > len(mine.covered):
        spare = f", and {spared[0].corner.name} can spare a point" if spared else ""
        return MISPLACED, told + spare
    if ideal.odds.loss < mine.odds.loss:
        rolls = f"{percent(ideal.odds.loss)} of rolls, not {percent(mine.odds.loss)}"
        return BUNCHED, f"{told}: it loses time on {rolls}"
    why = "it gains more often" if ideal.odds.gain > mine.odds.gain else "its misses are nearer"
    return BUNCHED, f"{told}: {why}"
