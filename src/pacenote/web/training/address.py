"""Every position has an address: a course, a table or a lesson, and a line of steps from there."""

from collections.abc import Sequence
from typing import Annotated, NamedTuple
from urllib.parse import urlencode

from fastapi import Query
from pydantic import BaseModel, Field
from starlette.exceptions import HTTPException

from pacenote.analysis.review import UNSEEN
from pacenote.analysis.training import lines
from pacenote.core.errors import BadInput, at
from pacenote.core.language import cached_per_language, tr, translated
from pacenote.core.match import Dice, Match
from pacenote.files.courses import own_course, own_courses
from pacenote.hosting.host import Host
from pacenote.hosting.transcript import Transcript, grid_record
from pacenote.kit.game import Game
from pacenote.kit.kept_courses import on_the_grid
from pacenote.kit.registry import at_a_real_table, game_of
from pacenote.kit.solving.cache import key_of
from pacenote.kit.training import Exercise
from pacenote.web.coaching.lessons import asked_at
from pacenote.web.routes.common import named_game
from pacenote.web.visitor import Visitor

MOST_STEPS = 400

Texts = list[Annotated[str, Field(max_length=2000)]]


class Address(BaseModel):
    """A page's path gives the first four fields, and its query the rest."""

    game: str = ""
    course: str = ""
    table: str = ""
    lesson: int = Field(default=0, ge=0)
    step: int = Field(default=0, ge=0)
    seat: int = Field(default=1, ge=1)
    at: str = Field(default="", max_length=2000)
    then: Texts = []
    plan: Texts = Field(default=[], max_length=32)
    tab: str = Field(default="", max_length=32)
    theme: str = Field(default="", max_length=32)

    def query(self, **changed: object) -> str:
        """Return the query of this page, with some fields changed. The plan is never kept."""
        own = self.model_copy(update={"plan": [], **changed})
        fields = own.model_dump(exclude_defaults=True, exclude={*PATH_FIELDS})
        return "?" + urlencode(fields, doseq=True, safe="=,:")

    def path(self, page: str) -> str:
        """Return the path of the `analysis` board, or of the `puzzle`, for this position."""
        if self.table:
            return f"/tables/{self.table}/{page}"
        if self.lesson:
            return f"/games/{self.game}/lesson/{self.lesson}"
        return f"/games/{self.game}/{page}/{self.course}"

    def link(self, page: str) -> str:
        return (self.path(page) + self.query(tab="", theme="")).removesuffix("?")


PATH_FIELDS = "game", "course", "table", "lesson"

TheAddress = Annotated[Address, Query()]


class Source(NamedTuple):
    """A worker rebuilds a position from this."""

    race: Transcript
    seat: int = 0
    at: str = ""
    line: tuple[str, ...] = ()
    step: int | None = None
    """Only a table's moment has one."""
    over: bool = True
    """Until a race is over, its options keep their secrets."""


class Place(NamedTuple):
    """This is an address that the visitor may have advice about."""

    match: Match
    """It has the course and the options, but not the position."""
    source: Source
    topic: str

    @property
    def game(self) -> Game:
        return game_of(self.match)


def exercise_at(game: Game, number: int) -> Exercise:
    if not 1 <= number <= len(lesson := game.trainer.lesson):
        raise HTTPException(404)
    return lesson[number - 1]


def course_key(host: Host, match: Match) -> str:
    """Return a shipped course's name, which never lapses, or else the id under which it is kept."""
    if match.options == match.game.options({}):
        for name, course in own_courses(match.game).items():
            if course == match.course:
                return name
    return host.store.kept_courses.keep(match.course, match.options)


def shipped_grid(game: Game, course: str) -> Match:
    return on_the_grid(own_course(game, course), game.options({}))


def grid_at(host: Host, game: Game, key: str) -> Match:
    if key in game.courses:
        return shipped_grid(game, key)
    return host.store.kept_courses.open(game, key)


def admit(visitor: Visitor, address: Address, advises: bool) -> Place:
    """Return what an address leads to, or refuse if its table or an open round forbids advice.

    A page that `advises` marks the visitor's time trials on that road. An open question does not.
    """
    line, coached = tuple(address.then), True
    if len(line) > MOST_STEPS:
        problem = tr("a line has at most {n} steps", n=MOST_STEPS)
        raise BadInput(problem, tr("Start from a later position"))
    if address.table:
        with visitor.at(address.table) as (table, _):
            if at_a_real_table(match := table.match):
                raise BadInput(translated(UNSEEN), tr("Replay it to see what happened"))
            visitor.host.advice.check_review(table)
            if address.seat > len(match.seats):
                raise HTTPException(404)
            race, step = table.transcript(), min(address.step, match.sealed_from())
            race = race._replace(entries=tuple(race.entries))
            source = Source(race, address.seat - 1, "", line, step, table.over)
    elif address.lesson:
        exercise = exercise_at(game := named_game(address.game), address.lesson)
        match = on_the_grid(own_course(game, exercise.course), game.options(exercise.options))
        if exercise.seats:
            seats = lines.plain_seats(match, exercise.seats)
            match = Match(match.course, match.options, seats, Dice.seeded(0))
        moment, coached = exercise.moment, exercise.check is None
        source = Source(Transcript.at_the_start(match), 0, moment.at, moment.line)
    else:
        game = named_game(address.game)
        if game.positions is None or game.coach is None:
            raise HTTPException(404)
        match = grid_at(visitor.host, game, address.course)
        visitor.check_setting_up(match.course)
        source = Source(Transcript.at_the_start(match), 0, address.at or game.positions.first, line)
    if coached:
        (visitor.note_advice if advises else visitor.check_advice)(match.course)
    return Place(match, source, key_of(grid_record(match)))


@cached_per_language(16)  # Plain seats are named in the reader's language.
def _start(source: Source) -> Match:
    match = source.race.replay()
    if source.at:
        match = lines.set_up(match, source.at)
    elif source.step is not None:
        steps = match.open_steps()[: _before_orders(match, source.seat, source.step)]
        match = match.restarted(None if source.over else match.open_options())
        for step in steps:
            match.play(step.given)
        match.reseed(0)  # The table's own dice are a secret.
    if source.seat >= len(match.seats):
        raise BadInput(tr("that seat had not joined by then"), tr("Choose a later moment"))
    lines.settle(match, source.seat)
    return match


def _before_orders(match: Match, seat: int, step: int) -> int:
    """Where a seat's step is its decision, go back before any orders that this replaced."""
    decides = step < len(match.steps) and getattr(match.steps[step].given, "seat", None) == seat
    return asked_at(match, seat, step) if decides else step


@cached_per_language(16)
def _follow(start: Source, line: Sequence[str]) -> Match:
    match = _start(start).snapshot()
    for number, text in enumerate(line, 1):
        with at(tr("step {n} of the line", n=number)):
            lines.take_step(match, start.seat, text)
    return match


def reached(source: Source) -> tuple[Match, int]:
    """In a worker: return the match at the end of the line, and the steps before the line."""
    start = source._replace(line=())
    return _follow(start, source.line).snapshot(), len(_start(start).steps)
