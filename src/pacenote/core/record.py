"""A race as one JSON document, which replays with no random generator and no other file."""

import json
from collections.abc import Callable, Iterable, Mapping
from typing import Annotated, Any

import msgspec
from msgspec import Meta, Struct

from pacenote.core.errors import BadInput, IllegalMove, at, quoted
from pacenote.core.game import BaseGame, check_format, course_data, read_course
from pacenote.core.history import renaming_in
from pacenote.core.language import tr, tr_later, translated
from pacenote.core.limits import RECORD_BYTES
from pacenote.core.match import Dice, Match, Seat
from pacenote.core.schema import convert, fold
from pacenote.core.stand_ins import Stint, StintReader, stints
from pacenote.core.steps import is_entry, read_step

RECORD_FORMAT = 2
"""Format 2 adds `stand_ins`, `papers` and renamings. A record with none of them says 1."""
_RESTORE = tr_later("The record has been altered or damaged: use the original")


class RecordedDice(Struct, frozen=True, omit_defaults=True):
    commitment: str
    seed: str | None = None
    first_roll: Annotated[int, Meta(ge=0, le=RECORD_BYTES)] = 0
    entropy: tuple[str, ...] = ()


class Record(Struct, frozen=True, kw_only=True):
    format: int
    game: str
    rules: Annotated[int, Meta(ge=1)]
    date: Annotated[str, Meta(max_length=40)] = ""
    private: bool = False
    """It marks the owner's save of an unfinished race, with the seed and any sealed orders."""
    seats: Annotated[tuple[Seat, ...], Meta(extra={"each": "seat"})]
    stand_ins: Annotated[tuple[Stint, ...], Meta(extra={"each": "stand-in"})] = ()
    options: Any
    dice: RecordedDice
    course: Any
    steps: Any
    """These lines are read one by one, so that a huge record is refused at its first bad step."""
    papers: Any = None


def write_record(
    match: Match, private: bool = False, abandoned: bool = False, whole_options: bool = False
) -> str:
    """Return the record as JSON. Unless `private`, it keeps back what is not yet revealed.

    A race that is `abandoned` will roll no more, so it reveals its seed like one that is over.
    A referee may have the `whole_options` at any time.
    """
    private = private and not match.finished
    revealed = private or match.finished or abandoned
    seed = match.dice.seed if revealed else None
    steps = match.steps if private else match.open_steps()
    stand_ins = stints(step.given for step in steps)
    papers = json.loads(match.papers) if private and match.papers else None
    renamed = any(renaming_in(step.given) for step in steps)
    record = Record(
        format=RECORD_FORMAT if stand_ins or papers or renamed else 1,
        game=match.game.name,
        rules=match.rules_version,
        date=match.date,
        private=private,
        seats=_as_entered(match),
        stand_ins=stand_ins,
        options=match.options if revealed or whole_options else match.open_options(),
        dice=RecordedDice(match.dice.commitment, seed, match.dice.first_roll, match.dice.entropy),
        course=course_data(match.course),
        steps=tuple(map(match.text, steps)),
        papers=papers,
    )
    keys = msgspec.structs.asdict(record)
    for key in ("stand_ins", "papers"):
        if not keys[key]:
            del keys[key]
    return msgspec.json.format(msgspec.json.encode(keys), indent=1).decode() + "\n"


def _as_entered(match: Match) -> tuple[Seat, ...]:
    seats = zip(match.names_at(0), match.own_seats(), strict=True)
    return tuple(Seat(name, seat.bot) for name, seat in seats)


def read_record(data: object, find_game: Callable[[str], BaseGame]) -> Match:
    """Return the race that a record's keys describe, checking every step against the rules."""
    head = {fold(key): value for key, value in data.items()} if isinstance(data, dict) else {}
    if head.get("format") is None:
        raise BadInput(
            tr("this is not the record of a race"), tr("Choose a record that Pacenote saved")
        )
    check_format(head["format"], RECORD_FORMAT, tr_later("record"))
    try:
        record = convert(data, Record)
    except BadInput as error:
        raise BadInput(error.problem, translated(_RESTORE), error.place, error.keys) from None
    with at("game", "game"):
        game = find_game(record.game)
    if (version := record.rules) > game.rules_version:
        problem = tr(
            "it was raced under version {version} of the rules, "
            "and this Pacenote knows up to {newest}",
            version=quoted(version),
            newest=game.rules_version,
        )
        raise BadInput(problem, tr("Upgrade Pacenote"), "rules", ("rules",))
    with at("course", "course"):
        course = read_course(_table(record.course), find_game)
        if course.game != game.name:
            raise BadInput(
                tr("it is for {found}, not {game}", found=course.game, game=game.name),
                translated(_RESTORE),
            )
    with at("options", "options"):
        settings = _table(record.options)
    dice = Dice(**msgspec.structs.asdict(record.dice))
    options = game.options(settings, version)
    if not isinstance(record.steps, list | tuple):
        raise BadInput(
            tr("{value} is not a list", value=quoted(record.steps)),
            translated(_RESTORE),
            "steps",
            ("steps",),
        )
    # A record lists every seat, and those who entered later take theirs as the steps are played.
    seated = len(record.seats) - (sum(map(is_entry, record.steps)) if game.takes_entries else 0)
    with at("", "seats"):
        seats = record.seats[: max(seated, 0)]
        match = Match(
            course, options, seats, dice, record.date, entries_follow=True, rules_version=version
        )
    replay_steps(match, record.steps, record.stand_ins)
    if _as_entered(match) != record.seats:
        raise BadInput(
            tr("they are not the drivers who entered"), translated(_RESTORE), "seats", ("seats",)
        )
    match.keep_papers(json.dumps(record.papers) if record.papers else "")
    return match


def _table(value: object) -> Mapping[str, object]:
    if not isinstance(value, dict):
        raise BadInput(tr("{value} is not a table", value=quoted(value)), translated(_RESTORE))
    return value


def replay_steps(match: Match, steps: Iterable[str], stand_ins: Iterable[Stint] = ()) -> None:
    reader = StintReader(stand_ins)
    for number, text in enumerate(steps, 1):
        try:
            given = read_step(match.rules, match.pending, convert(text, str))
            match.play(reader.marked(number, given))
        except BadInput as error:
            place = tr("step {step} ({text})", step=number, text=quoted(text))
            raise IllegalMove(
                error.problem, translated(_RESTORE), place, ("steps", number - 1)
            ) from None
    reader.check_all_found(translated(_RESTORE))
