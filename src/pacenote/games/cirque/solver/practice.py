"""Practice on a course: a line round it, and a few races between club pilots."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from random import Random

from msgspec.structs import replace

from pacenote.core.game import Course
from pacenote.core.match import Dice, Match, Seat
from pacenote.core.protocol import Decision
from pacenote.games.cirque import events
from pacenote.games.cirque.bots.club import Club
from pacenote.games.cirque.cirque import Cirque
from pacenote.games.cirque.gallery import find
from pacenote.games.cirque.moves import Enter
from pacenote.games.cirque.options import Options
from pacenote.games.cirque.pack import CATEGORIES
from pacenote.games.cirque.phases import Acting
from pacenote.games.cirque.playtest import CirquePlaytest
from pacenote.games.cirque.pose import INCH, Pose
from pacenote.games.cirque.state import Pilot, State
from pacenote.games.cirque.table.grid import lined_up
from pacenote.kit.playtest import Setback
from pacenote.kit.solving.progress import report

STEADY_INCHES = 10
"""This is about what a pilot averages in a turn."""
MOST_RACES = 12
_STEPS = 14_000
"""No race is begun after so many, so that a long course takes little longer to study."""
_PATIENCE = 20
"""It tries so many moves towards one line, beyond those that its distance calls for."""


@dataclass
class Practice:
    races: int = 0
    turns: list[int] = field(default_factory=list)
    """Races were won at the finish on these."""
    setbacks: list[Setback] = field(default_factory=list)
    put_out: int = 0


def _spot(pose: Pose) -> complex:
    return complex(pose.x, pose.y) / INCH


def ideal_line(rules: Cirque) -> Iterator[list[complex]]:
    """Yield a club pilot's line, alone in a Medium conveyance, at a steady pace with no mishap.

    It comes a leg at a time, in inches, and ends early if the pilot cannot find the way.
    """
    club, table, setup = Club(rules), rules.table, rules.setup
    size = setup.pack.medium
    (pose,) = lined_up(table.ground, [(size.width, size.length)], ())
    assert pose is not None
    steam = find(setup.pack, "steam")
    pilot = Pilot(status="racing", conveyance=steam, ceiling=21, energy=21, pose=pose)
    state, spots = State(pilots=(pilot,), agenda=(Acting(0),), turn=1), [_spot(pose)]
    moves, to_next_line = 0, table.remaining(state, 0)
    while moves < _PATIENCE + 3 * to_next_line / STEADY_INCHES:
        moves += 1
        report("Finding the line", pilot.gates / len(setup.lines))
        plot = club.plot(state, 0, STEADY_INCHES, Random(0))
        survey = table.survey(state, 0, STEADY_INCHES, plot)
        marks, end = [(mark.pose, mark.kind == "gate") for mark in survey.marks], survey.end
        if survey.driven < INCH and survey.stop != "finish":
            shift = table.carry(state, 0, club.manhandling(state, 0)[1])
            marks, end = [(shift.pose, True)] * shift.gates, shift.pose
        for at, is_gate in marks:
            spots.append(_spot(at))
            if is_gate:
                yield spots
                spots, pilot = spots[-1:], replace(pilot, gates=pilot.gates + 1)
        if pilot.gates == len(setup.lines) or end is None:
            return
        spots.append(_spot(end))
        pilot = replace(pilot, pose=end)
        state = replace(state, pilots=(pilot,))
        if any(is_gate for _, is_gate in marks):
            moves, to_next_line = 0, table.remaining(state, 0)


def practise(course: Course) -> Practice:
    """Run seeded races between one Medium conveyance of each category."""
    options, practice, steps = Options(), Practice(), 0
    seats = [Seat(category, "club") for category in CATEGORIES]
    while practice.races < MOST_RACES and steps < _STEPS:
        match = Match(course, options, seats, Dice.seeded(f"practice {practice.races}"))
        for seat, category in enumerate(CATEGORIES):
            match.play(Decision(seat, Enter(find(options.pack, category))))
        done = max(practice.races / MOST_RACES, steps / _STEPS)
        for _ in match.run():
            report(f"Practice race {practice.races + 1}", done)
        left = [e.reason for s in match.steps for e in s.events if isinstance(e, events.Left)]
        practice.turns += [match.state.turn] * ("finished" in left)
        practice.put_out += len(left) - left.count("finished")
        practice.setbacks += CirquePlaytest(match.rules).setbacks(match)
        practice.races += 1
        steps += len(match.steps)
    report("Practice is over", 1)
    return practice
