"""Bobsleigh's first lesson, on Larch Hollow."""

from collections.abc import Callable, Sequence
from typing import Any

from pacenote.core.language import tr_later, translated
from pacenote.core.match import Match
from pacenote.games.bobsleigh.bobsleigh import Bobsleigh
from pacenote.games.bobsleigh.odds import RunOdds
from pacenote.games.bobsleigh.orders import Orders, Push, Sheet, Take
from pacenote.games.bobsleigh.rules.competition import starters
from pacenote.kit.training import Exercise, Moment

_WOODPILE, _CHAPEL, _SUNNY_BANK = 0, 1, 3


def _exercise(
    at: str, goal: Callable[[Orders, RunOdds], bool], otherwise: str, task: str, **told: Any
) -> Exercise:
    def check(match: Match[Bobsleigh], answer: Sequence[Sheet]) -> str:
        view = match.view(0)
        odds = match.rules.preview(view, answer).bobs[0][1]
        orders = starters(match.rules.setup, view.team, answer[0])[0][1]
        return "" if goal(orders, odds) else translated(otherwise)

    return Exercise(course="larch-hollow", moment=Moment(at), task=task, check=check, **told)


LESSON = (
    _exercise(
        "run=1",
        lambda orders, _: orders.corners[_WOODPILE].numbers == (2, 3, 4, 5),
        tr_later(
            "Woodpile needs 2, 3, 4 and 5. Its die has no 1 and no 6, so a point on those is"
            " wasted."
        ),
        title=tr_later("The best line"),
        idea=tr_later(
            "Dice give each corner a best line. You cover numbers first, at a point each."
        ),
        task=tr_later(
            "Cover every number that can come up at Woodpile, and no other. Then seal the orders."
        ),
        moral=tr_later(
            "Under each number is its chance. The further the roll is from yours, the slower."
        ),
    ),
    _exercise(
        "run=1",
        lambda orders, _: orders.corners[_CHAPEL] == Take((2, 5)),
        tr_later(
            "Each number guards itself and both its neighbours. Which two guard all of 1 to 6?"
        ),
        title=tr_later("The safe line"),
        idea=tr_later("On the safe line, a miss by one costs nothing."),
        task=tr_later(
            "With just two numbers, bring the chance of a loss at Chapel down to 0%. Then seal the"
            " orders."
        ),
        moral=tr_later("Spread your numbers out: 2 and 5 do the work of all six."),
    ),
    _exercise(
        "run=1",
        lambda orders, odds: (
            len(orders.corners[_SUNNY_BANK].numbers) <= 3
            and odds.corners[_SUNNY_BANK].gain > odds.corners[_SUNNY_BANK].loss
        ),
        tr_later(
            "Sunny Bank rolls the higher of two dice. Cover its likeliest numbers, and press"
            " “Tight”."
        ),
        title=tr_later("The tight line"),
        idea=tr_later("On the tight line a hit gains 0.01 s, but every miss loses time."),
        task=tr_later(
            "With three numbers at most, make a gain at Sunny Bank likelier than a loss. Then seal"
            " the orders."
        ),
        moral=tr_later("Tight pays only where you cover more than half of the rolls."),
    ),
    _exercise(
        "run=1",
        lambda orders, _: orders.push == Push("cut", 3),
        tr_later(
            "Each corner needs one number, which leaves 10 points. They buy −0.03 for this run."
        ),
        title=tr_later("The push"),
        idea=tr_later(
            "Every corner starts from the push’s time, so a hundredth off it counts six times."
        ),
        task=tr_later("Make this run’s push as fast as the points allow. Then seal the orders."),
        moral=tr_later(
            "That saves 0.18 s, which is far more than seven numbers could. Buy the push first."
        ),
    ),
    _exercise(
        "run=1",
        lambda orders, _: orders.push == Push("permanent", 2),
        tr_later(
            "−0.03 for this run counts once. −0.02 for good counts four times, and is cheaper."
        ),
        title=tr_later("A cut for good"),
        idea=tr_later("At twice the price, a cut lasts for every later run too."),
        task=tr_later(
            "This is the first run of four. Choose the push that saves most over them all. Then"
            " seal the orders."
        ),
        moral=tr_later(
            "Later cuts start from the new time. Cut for good early, and never in the last run."
        ),
    ),
    _exercise(
        "run=4,cut=6,c1=34,c2=25,c3=2,c4=46,c5=25,last=P3/34T/25S/25S/46T/25S",
        lambda orders, _: orders.push == Push("cut", 4),
        tr_later(
            "Only the 5 at Mill Race costs a point. Give it up, and all 15 can go on the push."
        ),
        title=tr_later("Fixed numbers"),
        idea=tr_later(
            "A number that hits the best line is fixed (★): covered and free in every later run."
        ),
        task=tr_later(
            "Rely on the fixed numbers, and cut this run’s push by 0.04. Then seal the orders."
        ),
        moral=tr_later("Early runs teach you the ice, and that frees points for the push."),
    ),
    _exercise(
        "run=4,points=8,c1=3,c2=1,c3=1,c4=4,c5=3,last=P3/4T/-S/-S/-S/-S",
        lambda orders, odds: orders.push == Push("cut", 3) and not odds.crash,
        tr_later(
            "Keep −0.03. A high roll at Chapel is carried into Mill Race. Woodpile can spare its 4."
        ),
        title=tr_later("Carries and crashes"),
        idea=tr_later(
            "A wide miss is carried into the next corner. Too far out there, and the bob crashes."
        ),
        task=tr_later(
            "Keep the push, and move one point to bring the crash risk down to 0%. Then seal the"
            " orders."
        ),
        moral=tr_later("A crash ends your competition, and its cause is often the corner before."),
    ),
)
