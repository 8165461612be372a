"""Tabletop racing games: race, replay, review, solve and simulate them.

The names in `__all__` are the whole public library. Every submodule is private.
"""

from pacenote.analysis.report import Finding
from pacenote.core.errors import BadInput, IllegalMove
from pacenote.core.fairness import Verification
from pacenote.core.game import Course
from pacenote.library.benchmarks import Benchmark, CourseRegret, benchmark
from pacenote.library.catalogue import courses, load_course, random_course, save_course
from pacenote.library.coaching import GradedMove, Hint, Review, SeatReview, Solution, solve
from pacenote.library.comparison import Comparison, Difference, compare
from pacenote.library.own_bots import Bot, Turn
from pacenote.library.previews import Preview
from pacenote.library.race import Race, replay, verify
from pacenote.library.reports import Report, WinRate
from pacenote.library.simulation import Interrupted, SeatResult, Simulation, simulate
from pacenote.library.standings import Standing

__all__ = [
    "BadInput",
    "Benchmark",
    "Bot",
    "Comparison",
    "Course",
    "CourseRegret",
    "Difference",
    "Finding",
    "GradedMove",
    "Hint",
    "IllegalMove",
    "Interrupted",
    "Preview",
    "Race",
    "Report",
    "Review",
    "SeatResult",
    "SeatReview",
    "Simulation",
    "Solution",
    "Standing",
    "Turn",
    "Verification",
    "WinRate",
    "benchmark",
    "compare",
    "courses",
    "load_course",
    "random_course",
    "replay",
    "save_course",
    "simulate",
    "solve",
    "verify",
]
