"""A server keeps a course with its options, so that pages about it can have an address."""

import hashlib
from typing import Any, Protocol

import msgspec

from pacenote.core.game import BaseGame, C, Course, P, R, course_data
from pacenote.core.match import Dice, Match, Seat


class KeptCourses(Protocol):
    """A game's pages keep courses here, and every visitor gets the same for an id."""

    def keep(self, course: Course, options: Any) -> str:
        """Keep a course under today's rules. Return its id, which its contents alone decide."""

    def open(self, game: BaseGame[C, P, R], course_id: str) -> Match[R]:
        """Return a kept course `on_the_grid`. If there is none, the request is answered 404."""


def on_the_grid(course: Course, options: Any, rules_version: int = 0) -> Match:
    """Return a race that has yet to start, with as few seats as the game allows."""
    seats = [Seat(f"Seat {number + 1}") for number in range(course.definition.seats[0])]
    return Match(course, options, seats, Dice.seeded(0), rules_version=rules_version)


def stored_id(match: Match) -> str:
    """Name a kept course or a contest. Databases hold these, so the recipe must not change."""
    parts = course_data(match.course), match.options, match.rules_version
    return hashlib.sha256(msgspec.json.encode(parts, order="deterministic")).hexdigest()[:24]


def outdated(match: Match) -> bool:
    return match.rules_version < match.game.rules_version
