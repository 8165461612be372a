"""A match's roads and coach."""

from typing import TYPE_CHECKING, cast

from pacenote.core.game import Course
from pacenote.core.match import Match
from pacenote.games.rallyman.road import Road, roads

if TYPE_CHECKING:
    from pacenote.games.rallyman.solver.coach import RallyCoach


def alike(road: Road, other: Road) -> bool:
    """Whatever they are called."""
    return [space.part for space in road.spaces] == [space.part for space in other.spaces]


def share_a_road(course: Course, other: Course) -> bool:
    ours, theirs = (roads(each.layout) for each in (course, other))
    return any(alike(road, raced) for road in ours for raced in theirs)


def coach_of(match: Match) -> "RallyCoach":
    """The solver is slow to import, so the pages name its types only for the checker."""
    return cast("RallyCoach", match.coach)
