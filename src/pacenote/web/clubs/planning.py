"""Reading the form that fills a season's calendar."""

from collections.abc import Iterator, Mapping
from datetime import datetime
from itertools import count
from typing import Annotated, Literal, TypeVar
from zoneinfo import ZoneInfo

from msgspec import Meta, Struct

from pacenote.clubs import limits
from pacenote.clubs.pasted.calendar import Dated, read_calendar, read_moment
from pacenote.clubs.pasted.cells import Reading
from pacenote.clubs.seasons import Planned, later
from pacenote.core.errors import BadInput, at, nearest, quoted
from pacenote.core.game import Course
from pacenote.core.language import tr, tr_as
from pacenote.core.schema import convert, fold
from pacenote.files.courses import own_courses, parse_course
from pacenote.kit.game import Game
from pacenote.kit.terms import Terms, checked
from pacenote.kit.web.forms import Form
from pacenote.kit.web.setup import chosen_options
from pacenote.store.clubs.rows import Format

T = TypeVar("T")

_GENERATED = "random", "generated", "new", "aléatoire", "aleatoire", "hasard", "au_hasard", "généré"


class _Fields(Struct):
    seed: int = 0
    generated: Annotated[int, Meta(ge=0, le=limits.ROUNDS)] = 0
    dates: Literal["regular", "pasted"] = "regular"
    days: Annotated[int, Meta(ge=1, le=366)] = 7
    kind: Literal["solo", "heats", "outside"] = "solo"
    rejoin: int = 0
    splits: bool = False
    heat_size: int = 4
    pace: Literal["live", "correspondence"] = "live"
    turn_hours: int = 24
    final: bool = False
    unfinished: Literal["bots", "void"] = "bots"


def read_fields(typed: Mapping[str, object], kind: type[T], labels: Mapping[str, str]) -> T:
    """Do as `convert` does, and name a fault's field as the form does."""
    try:
        return convert(typed, kind)
    except BadInput as fault:
        place = labels.get(str(fault.keys[0]), fault.place) if fault.keys else fault.place
        raise BadInput(fault.problem, fault.cure, place) from None


def read_plans(game: Game, form: Form, zone: str, now: float, free: float) -> Reading[Planned]:
    """Return the rounds that the form describes. It reads and makes courses, so use a worker.

    Unless it says otherwise they begin when the season is `free`, at the last close that it has.
    """
    typed = {key: form.fields.get(key, "").strip() for key in _Fields.__struct_fields__}
    labels = {
        "generated": tr("New courses to generate"),
        "days": tr("Days for each round"),
        "heat_size": tr("Most in a heat"),
        "turn_hours": tr("Hours for a turn"),
    }
    fields = read_fields({key: text for key, text in typed.items() if text}, _Fields, labels)
    options, shape = chosen_options(game, form), _format(fields, zone)
    named, chosen = _courses(game, form)
    made = _generated(game, fields.seed)
    if fields.dates == "pasted":
        text = form.fields.get("calendar", "")
        dated = read_calendar(text, zone, now, lambda name: _check_course(name, named))
    else:
        rounds = len(chosen) + fields.generated
        dated = _regular(form.fields.get("first", ""), fields.days, rounds, zone, now, free)
    if len(dated.rows) > limits.ROUNDS:
        raise BadInput(
            tr("a season has {most} rounds at most", most=limits.ROUNDS), tr("Choose fewer")
        )
    plans: Reading[Planned] = Reading([], dated.passed_over, dated.faults)
    unnamed = iter(chosen)
    for row in dated.rows:
        course = named.get(fold(row.course)) if row.course else next(unnamed, None)
        before = plans.rows[-1].closes if plans.rows else free
        opens = row.opens or (before if before < row.closes else now)
        plans.rows.append(
            Planned(course or next(made), options, shape, opens, row.closes, row.name)
        )
    return plans


def _format(fields: _Fields, zone: str) -> Format:
    if fields.kind != "heats":
        return Format(fields.kind, fields.rejoin * (fields.kind == "solo"), fields.splits)
    terms = None
    if fields.pace == "correspondence":
        terms = checked(Terms(fields.turn_hours, zone=zone, reminder_hours=fields.turn_hours / 4))
    return Format("heats", 0, True, fields.heat_size, terms, fields.final, fields.unfinished)


def _courses(game: Game, form: Form) -> tuple[dict[str, Course], list[Course]]:
    """Return every course by each name that a calendar may give it, and those that are chosen."""
    courses = own_courses(game)
    chosen = [course for name, course in courses.items() if f"course-{name}" in form.fields]
    named = {fold(name): course for name, course in courses.items()}
    for file_name, data in form.files("courses"):
        with at(file_name):
            if (course := parse_course(data)).game != game.name:
                raise BadInput(
                    tr("that course is for {game}", game=course.game),
                    tr("Choose one for {game}", game=game.title),
                )
        named |= {fold(file_name): course, fold(file_name.rpartition(".")[0]): course}
        chosen.append(course)
    return named | {fold(each.name): each for each in (*courses.values(), *chosen)}, chosen


def _check_course(name: str, named: Mapping[str, Course]) -> None:
    if fold(name) not in (*named, *_GENERATED, fold(tr_as("course", "random"))):
        known = {course.name for course in named.values()}
        cure = nearest(name, [*sorted(known), tr_as("course", "random")])
        raise BadInput(tr("there is no course {text}", text=quoted(name)), cure)


def _generated(game: Game, seed: int) -> Iterator[Course]:
    for number in count(seed):
        yield game.course_from_seed(number)


def _regular(
    first: str, days: int, rounds: int, zone: str, now: float, free: float
) -> Reading[Dated]:
    """Each closes as the next opens: at the first's hour or, if that is now, at the day's end."""
    today = f"{datetime.fromtimestamp(now, ZoneInfo(zone)):%Y-%m-%d}"
    with at(tr_as("field", "first opening")):
        start = read_moment(first or today, zone, now, closing=not first)
    start = free if free > now and not first else start
    moments = [
        start if first else free,
        *(later(start, zone, days * (n + 1)) for n in range(rounds)),
    ]
    return Reading([Dated("", "", *moments[n : n + 2]) for n in range(rounds)])
