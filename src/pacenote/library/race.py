"""A race that is driven from Python, in the notation that records use."""

from collections.abc import Mapping
from pathlib import Path

from pacenote.analysis.review import review
from pacenote.core import fairness
from pacenote.core.errors import BadInput, IllegalMove, at
from pacenote.core.game import Course
from pacenote.core.names import printable
from pacenote.core.protocol import Measure
from pacenote.core.record import write_record
from pacenote.core.steps import read_decision
from pacenote.files.records import load_record, save_record
from pacenote.library.catalogue import FilePath, as_course
from pacenote.library.coaching import Hint, Review, hints_for, review_of
from pacenote.library.matches import make_ready, person_to_move, start
from pacenote.library.previews import Preview, preview_of
from pacenote.library.seats import SeatsGiven
from pacenote.library.standings import Standing, standings


class Race:
    """Dice are rolled and bots drive in a race by themselves, until a person must decide.

    A seat is `"you"`, `"you:Ann"` or a bot's name or class, and where a game has a choice may
    end with what it drives: `"best:steam"`. The same `seed` and moves give the same race.
    """

    def __init__(
        self,
        course: Course | FilePath,
        seats: SeatsGiven,
        *,
        seed: int | None = None,
        options: Mapping[str, object] | None = None,
    ) -> None:
        self._match = start(as_course(course), seats, seed, options or {})
        self.resume()

    @property
    def course(self) -> Course:
        return self._match.course

    @property
    def drivers(self) -> tuple[str, ...]:
        """Return the drivers' names, in the order of their seats."""
        return self._match.names

    @property
    def finished(self) -> bool:
        return self._match.finished

    @property
    def turn(self) -> str | None:
        """Return the name of the person who must decide, if there is one."""
        seat = person_to_move(self._match)
        return None if seat is None else self._match.names[seat]

    @property
    def standings(self) -> tuple[Standing, ...]:
        """Return the result, with the winner first. It is empty until the race is finished."""
        return standings(self._match)

    @property
    def narration(self) -> list[str]:
        """Return the race so far, a sentence for each thing that happened."""
        return [line for step in self._match.open_steps() for line in self._match.narrate(step)]

    def choices(self) -> list[str]:
        """Return the moves open to the person whose turn it is."""
        match, seat = self._match, person_to_move(self._match)
        if seat is None:
            return []
        return [match.rules.write_move(move) for move in match.rules.choices(match.view(seat))]

    def preview(self, *moves: str) -> Preview:
        """Return the risk and cost of making these moves in turn. Nothing changes."""
        return preview_of(self._match.rules, self._match.view(self._seat()), moves)

    def hints(self) -> list[Hint]:
        """Return the co-driver's top choices, the best first. Asking is noted in the record."""
        return hints_for(self._match, self._seat())

    def review(self) -> Review:
        """Return what was skill and what was luck, for each seat, in the race so far."""
        return review_of(self._match, review(self._match))

    def play(self, move: str) -> list[str]:
        """Make a move, or `"resign"`, and race on. Return the narration of all that followed.

        After `IllegalMove`, the race is as it was.
        """
        match = self._match
        decision = read_decision(match.rules, self._seat(), str(move))
        return match.narrate(match.play(decision)) + self.resume()

    def resume(self) -> list[str]:
        """Let the dice and the bots go on from where a record stopped. Return the narration."""
        match = self._match
        if not match.finished:
            make_ready(match)
        return [line for step in match.run() for line in match.narrate(step)]

    def record(self, *, private: bool = False) -> str:
        """Return the race as JSON. Until it ends, only a `private` one holds the dice's seed."""
        return write_record(self._match, private)

    def save(self, path: FilePath, *, private: bool = True) -> None:
        """Write the record, replacing any file at `path`. A private one races on exactly."""
        save_record(self._match, Path(path), private)

    def _seat(self) -> int:
        if self.finished:
            raise IllegalMove("the race is over")
        if isinstance(due := self._match.pending, Measure) and due.by_hand:
            cure = "Open its record in the browser, with `pacenote serve`"
            raise IllegalMove("this race waits for the referee of a real table", cure)
        if (seat := person_to_move(self._match)) is None:
            raise IllegalMove("the record stopped before a roll or a bot's move", "Call resume()")
        return seat

    def __repr__(self) -> str:
        state = "finished" if self.finished else f"{self.turn} to move" if self.turn else "paused"
        return f"<Race on {self.course.name!r}: {state}>"


def replay(path: FilePath) -> Race:
    """Return the race in a record, with every step checked, standing where the record ends."""
    if isinstance(path, str) and path.lstrip().startswith("{") and "\n" in path:
        raise BadInput("this is a record's text, not its file", "Save it, and give the path")
    race = Race.__new__(Race)
    race._match = load_record(Path(path))
    return race


def verify(path: FilePath, *, commitment: str | None = None) -> fairness.Verification:
    """Check a record's dice. Give the `commitment` that you noted at the start, if you did."""
    match = load_record(Path(path))
    with at(printable(str(path))):
        return fairness.verify(match, commitment)
