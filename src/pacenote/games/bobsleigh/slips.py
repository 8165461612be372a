"""What is wrong with orders beside the best ones: each fault is told, and named as a habit."""

from collections.abc import Iterator
from fractions import Fraction
from typing import NamedTuple

from pacenote.core.chance import percent
from pacenote.core.language import tr, tr_as, tr_later, tr_n
from pacenote.core.wording import listed
from pacenote.games.bobsleigh.bobsleigh import Bobsleigh
from pacenote.games.bobsleigh.course import Corner
from pacenote.games.bobsleigh.narration import way_words
from pacenote.games.bobsleigh.notation import write_time
from pacenote.games.bobsleigh.odds import ZERO, CornerOdds, RunOdds, readings, run_odds
from pacenote.games.bobsleigh.orders import Orders, Push, Sheet, Take
from pacenote.games.bobsleigh.rules import ordering, push
from pacenote.games.bobsleigh.rules.competition import Setup, bob_numbered, merged
from pacenote.games.bobsleigh.rules.timing import CRASH_PENALTY
from pacenote.games.bobsleigh.state import Bob, View
from pacenote.kit.training import Habit

TIMID = Habit("push", tr_later("you buy numbers where a faster push pays more"))
GREEDY = Habit("push", tr_later("you starve the corners to pay for the push"))
FLEETING = Habit("push", tr_later("you cut too little for good while there are runs to come"))
TOO_LATE = Habit("push", tr_later("you pay double for a cut for good that cannot earn it back"))
CARRY = Habit("carries", tr_later("you carry a miss into a corner that cannot take it"))
EXPOSED = Habit("numbers", tr_later("you leave a corner open to a crash"))
BUNCHED = Habit("numbers", tr_later("you buy the wrong numbers for a corner"))
UNSPENT = Habit("points", tr_later("you leave points unspent"))
MISPLACED = Habit("points", tr_later("you spend points on the wrong corners"))
RASH = Habit("lines", tr_later("you go tight where too many rolls miss"))
MEEK = Habit("lines", tr_later("you stay safe where tight would gain"))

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
        return way_words(" ".join(map(str, self.covered)), self.take.tight)

    @property
    def there(self) -> str:
        return tr("{way} at {corner}", way=self.words, corner=self.corner.name)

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
        yield None, tr("it gives bob {n} no orders, so that it runs as an NMR", n=bob.number)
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
        yield (
            UNSPENT,
            tr_n("it leaves {n} point unspent", "it leaves {n} points unspent", odds.points_left),
        )
    pairs = sorted(zip(ours, theirs, strict=True), key=lambda pair: -_gap(*pair))
    spared = [it for it, ideal in reversed(pairs) if len(it.covered) > len(ideal.covered)]
    if spared and pushes and not dearer:
        corners = listed([it.corner.name for it in spared])
        yield TIMID, tr("the points can come from {corners}", corners=corners)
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
        said = {"cut": write_time(kept), "cost": write_time((to_keep - kept) * segments * later)}
        some = tr(
            "it cuts only {cut} s off the push for good, which costs {cost} s in later runs", **said
        )
        none = tr(
            "it cuts nothing off the push for good, which costs {cost} s in later runs", **said
        )
        yield FLEETING, some if kept else none
    elif kept > to_keep and (slower >= 0 or not later):
        some = tr(
            "it pays double to cut the push for good, and too few runs remain to earn that back"
        )
        none = tr("it pays double to cut the push for good, and no run remains to earn that back")
        yield TOO_LATE, some if later else none
    elif slower > 0:
        said = {"time": write_time(slower), "cost": write_time(slower * segments)}
        yield TIMID, tr("its push is {time} s slower, which is {cost} s by the finish", **said)
    elif extra > 0:
        words = tr_n(
            "its push takes {n} point that the corners need more",
            "its push takes {n} points that the corners need more",
            extra,
        )
        yield GREEDY, words


def _of_crash(
    ours: list[Taking], theirs: list[Taking], odds: RunOdds, aim: RunOdds
) -> Iterator[Slip]:
    if odds.crash <= aim.crash:
        return
    index = max(range(len(ours)), key=lambda n: ours[n].odds.crash - theirs[n].odds.crash)
    worst, chances = ours[index], {"chance": percent(odds.crash), "least": percent(aim.crash)}
    risk = tr("it crashes {chance} of the time", **chances)
    if aim.crash:
        risk = tr_as("of a bob", "it crashes {chance} of the time, against {least}", **chances)
    said = {"risk": risk, "there": worst.there}
    if worst.exposure > theirs[index].exposure or not index:
        yield EXPOSED, tr("{risk}: a best line can fall too far from {there}", **said)
        return
    before = ours[index - 1]
    if worst.words == theirs[index].words:  # The miss may then come from further up.
        pairs = zip(ours[:index], theirs, strict=False)
        before = [before, *(mine for mine, ideal in pairs if mine.words != ideal.words)][-1]
    said["source"] = before.there
    yield CARRY, tr("{risk}: a miss with {source} is carried on into {there}", **said)


def _of_corner(mine: Taking, ideal: Taking, spared: list[Taking]) -> Slip:
    said = {"corner": mine.corner.name, "best": ideal.words, "played": mine.words}
    gap = _gap(mine, ideal) / 100
    told = tr("at {corner}, {best} beats {played} by {gap:.3f} s", gap=gap, **said)
    if mine.covered == ideal.covered and mine.take.tight:
        chance = percent(mine.odds.gain)
        return RASH, tr("{claim}: tight gains on only {chance} of rolls", claim=told, chance=chance)
    if mine.covered == ideal.covered:
        chance = percent(ideal.odds.gain)
        return MEEK, tr("{claim}: tight gains on {chance} of rolls", claim=told, chance=chance)
    if len(ideal.covered) > len(mine.covered):
        if spared:
            told = tr(
                "{claim}, and {corner} can spare a point", claim=told, corner=spared[0].corner.name
            )
        return MISPLACED, told
    if ideal.odds.loss < mine.odds.loss:
        said = {"claim": told, "chance": percent(ideal.odds.loss), "more": percent(mine.odds.loss)}
        return BUNCHED, tr("{claim}: it loses time on {chance} of rolls, not {more}", **said)
    if ideal.odds.gain > mine.odds.gain:
        return BUNCHED, tr("{claim}: it gains more often", claim=told)
    return BUNCHED, tr("{claim}: its misses are nearer", claim=told)
