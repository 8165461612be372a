"""Rallyman's first lesson, on the stage of First Gear."""

from collections.abc import Callable, Sequence
from typing import Any

from pacenote.core.language import tr, tr_later, translated
from pacenote.core.match import Match
from pacenote.games.rallyman.moves import Attack, Move, Play, Stop
from pacenote.games.rallyman.preview import Line
from pacenote.games.rallyman.rallyman import Rallyman
from pacenote.games.rallyman.road import Space
from pacenote.kit.training import Exercise, Moment

Check = Callable[[Match[Rallyman], Sequence[Move]], str]


def _line(goal: Callable[[Line, list[Space]], bool], otherwise: str) -> Check:
    """Return a check of the planned line, which is given with the spaces where it lands."""

    def check(match: Match[Rallyman], answer: Sequence[Move]) -> str:
        line = match.rules.preview(match.view(0), [m for m in answer if isinstance(m, Play)])
        if any(landing.too_fast for landing in line.landings):
            return tr(
                "That is too fast, and loses control whatever the dice show. Change down sooner."
            )
        spaces = match.rules.setup.roads[0].spaces
        return (
            ""
            if goal(line, [spaces[each.space] for each in line.landings])
            else translated(otherwise)
        )

    return check


def _stops(_match: Match[Rallyman], answer: Sequence[Move]) -> str:
    return "" if answer == [Stop()] else tr("That stakes a whole minute on one die, for one space.")


def _attacks(match: Match[Rallyman], answer: Sequence[Move]) -> str:
    if not isinstance(answer[0], Attack):
        return tr("That is die by die. Once the dice are planned, press “Time attack”.")
    risk = match.rules.preview(match.view(0), answer).risk
    return "" if 0 < risk < 0.1 else tr("Attack with three or four dice, at a risk of under 10%.")


def _exercise(at: str, line: tuple[str, ...] = (), attack: bool = False, **told: Any) -> Exercise:
    moment = Moment(f"{at},tyres=asphalt", line)
    return Exercise(course="first-gear", options={"time_attack": attack}, moment=moment, **told)


LESSON = (
    _exercise(
        "space=0",
        title=tr_later("Dice are gears"),
        idea=tr_later(
            "Each die moves the car one space, once a turn. Go up or down one gear at a time."
        ),
        task=tr_later("Pull away: pick the dice 1, 2 and 3, and drive the line."),
        check=_line(
            lambda line, _: line.end.car.gear >= 3, tr_later("End the turn in 3rd or higher.")
        ),
        moral=tr_later(
            "In a race you roll each die as you play it. The next turn begins in that gear."
        ),
    ),
    _exercise(
        "space=20,gear=3",
        title=tr_later("The clock"),
        idea=tr_later(
            "A turn costs time by the gear that it ends in: 50 s in 1st, and only 10 s in 5th."
        ),
        task=tr_later("End this turn as cheaply as you can."),
        check=_line(
            lambda line, _: line.end.car.gear == 5, tr_later("5th is in reach, and costs least.")
        ),
        moral=tr_later(
            "The least time wins, so a stage wants few turns, each ending in a high gear."
        ),
    ),
    _exercise(
        "space=19,gear=2",
        title=tr_later("Gas"),
        idea=tr_later(
            "A white gas die moves one more space in the same gear. There are two of them."
        ),
        task=tr_later("Cover five spaces, and end in 5th."),
        check=_line(
            lambda line, way: len(way) >= 5 and line.end.car.gear == 5,
            tr_later("Three gears and both gas dice make five spaces."),
        ),
        moral=tr_later("A long turn costs no more than a short one."),
    ),
    _exercise(
        "space=27,gear=4",
        title=tr_later("Corners"),
        idea=tr_later(
            "The red number is the highest gear in which a corner’s inside can be taken."
        ),
        task=tr_later("Change down, and get through the Duck Pond corner on the inside."),
        check=_line(
            lambda _, way: any(each.kind == "inside" for each in way),
            tr_later(
                "Land on the corner itself in 2nd. A gas die fills a space while you change down."
            ),
        ),
        moral=tr_later("Look two turns ahead: from 5th it takes three spaces to get down to 2nd."),
    ),
    _exercise(
        "space=5,gear=3",
        title=tr_later("The slide"),
        idea=tr_later(
            "In exactly the blue gear, the car slides round the outside. It is longer but faster."
        ),
        task=tr_later("Slide into the Windmill corner."),
        check=_line(
            lambda _, way: any(each.kind == "slide" for each in way),
            tr_later("Land on the corner in 4th. A gas die takes you up to it."),
        ),
        moral=tr_later(
            "A slide takes more spaces than the inside, but can end the turn on a cheaper card."
        ),
    ),
    _exercise(
        "space=16,gear=2",
        title=tr_later("The bump"),
        idea=tr_later("Hit a bump in its own gear, and the car jumps a space for nothing."),
        task=tr_later("Jump the bump."),
        check=_line(
            lambda _, way: bool(way) and way[-1].place - 16 > len(way),
            tr_later("Reach the bump, three spaces on, in 3rd."),
        ),
        moral=tr_later(
            "One gear more jumps two spaces, but a hazard on that die then loses control."
        ),
    ),
    _exercise(
        "space=20,gear=3",
        ("4", "hazard", "5", "hazard"),
        title=tr_later("Hazards"),
        idea=tr_later(
            "A die may show a hazard. The third in one turn loses control, and costs 60 s."
        ),
        task=tr_later("Two hazards are showing, and you are in 5th. Roll on, or end the turn?"),
        check=_stops,
        moral=tr_later("Die by die, you may stop whenever you like. That is what makes it safe."),
    ),
    _exercise(
        "space=20,gear=3",
        attack=True,
        title=tr_later("The time attack"),
        idea=tr_later(
            "Roll all the turn’s dice at once, and gain a second for each. There is no stopping."
        ),
        task=tr_later("Plan three or four dice, and attack at a risk of under 10%."),
        check=_attacks,
        moral=tr_later(
            "The seconds are markers, which can also pay to play a die without rolling it."
        ),
    ),
)
