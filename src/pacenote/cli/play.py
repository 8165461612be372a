"""`pacenote play`."""

from pathlib import Path
from typing import Annotated

import typer
from rich.console import Console
from typer import Argument, Option

from pacenote.cli import saves
from pacenote.cli.own_bots import with_own_bots
from pacenote.cli.real_dice import were_typed
from pacenote.cli.results import heading, print_standings, race_json
from pacenote.cli.terminal_race import TerminalRace
from pacenote.cli.waiting import showing_progress
from pacenote.core.errors import BadInput, at
from pacenote.core.match import Match
from pacenote.core.options import read_settings
from pacenote.files.courses import load_course
from pacenote.files.options import load_options
from pacenote.files.records import load_record, looks_like_record, save_record
from pacenote.kit.registry import game_of, referee_of
from pacenote.kit.terminal.arguments import AsJson, Force, Seed, Settings
from pacenote.kit.terminal.output import command_line, console, print_json, say
from pacenote.kit.terminal.targets import holds_something
from pacenote.library.matches import make_ready, practise_from, start
from pacenote.library.seats import SeatsGiven, read_seats

DEFAULT_SEATS = "you,club"
_SEATS_HELP = (
    "Each is you, you:NAME, a bot or your own (mybot.py:Bold), and may end with what it drives "
    f"where a game has a choice: club:steam. By default, {DEFAULT_SEATS}."
)
_INTERRUPTED = 130
_RECAP_LINES = 6


def play(
    source: Annotated[
        str | None,
        Argument(
            metavar="COURSE",
            help="A course's file, a shipped course or a game; or a record, to race on.",
        ),
    ] = None,
    seats: Annotated[str | None, Option(metavar="A,B", help=_SEATS_HELP)] = None,
    seed: Seed = None,
    out: Annotated[
        Path | None,
        Option(metavar="RECORD", help="Where to save the race. By default, your data folder."),
    ] = None,
    settings: Settings = None,
    typed_dice: Annotated[
        bool | None, Option(help="Roll real dice, and type in what they show.", show_default=False)
    ] = None,
    resume: Annotated[
        bool, Option("--resume", help="Race on: in --out, or else your latest unfinished race.")
    ] = False,
    from_step: Annotated[
        int | None,
        Option("--from", metavar="STEP", help="Practise a record again from here, on fresh dice."),
    ] = None,
    hints: Annotated[bool, Option(help="Let people ask the co-driver.")] = True,
    force: Force = False,
    as_json: AsJson = False,
) -> None:
    """Race in the terminal. With bots alone it asks nothing."""
    screen = console(stderr=as_json)
    given = None if seats is None else with_own_bots(seats)
    record = _record_to_resume(source, out, resume)
    if record:
        match = load_record(record)
        fresh_dice = match.dice.seed is None and not match.finished
        with at(str(record)):
            if from_step is not None:
                if referee_of(match):
                    problem = "a race that a referee or game master runs cannot be practised"
                    raise BadInput(problem, "Leave out --from")
                practise_from(match, from_step, seed)
            _check_same_race(match, source, given, seed, settings)
            if given:
                match.admit_bots(read_seats(game_of(match), match.options, given).guests)
            if referee_of(match) and not match.finished:
                cure = f"Go on with {saves.race_on_command(match, record, '`')}"
                raise BadInput("a referee or game master runs this race", cure)
            if not match.finished:
                make_ready(match, seed)
    elif from_step is not None:
        raise BadInput("--from needs a record", "Name one: pacenote play race.json --from 12")
    elif source:
        course = load_course(source)
        options = read_settings(course.definition.options_type, settings)
        match = start(course, DEFAULT_SEATS if given is None else given, seed, options)
    else:
        cure = "Name one from `pacenote course list`, or race on with --resume"
        raise BadInput("there is no course to race on", cure)

    own = record if from_step is None else None  # A practice never goes over its original.
    # Bots on the same seed should repeat the race that is there. It stays until they have.
    rerun = None
    if out and record and holds_something(out) and out.samefile(record):
        if not own:
            raise BadInput("a practice would replace the race itself", "Give --out another name")
    elif out and not force:
        rerun = out if holds_something(out) and not _has_people(match) else None
        saves.check_replaceable(out, match, to_rerun=bool(rerun))
    path = None if rerun else out or own or (saves.new_save() if _has_people(match) else None)
    if path and (out or not match.finished):
        save_record(match, path)

    say(heading(match), "bold", screen)
    if record:
        _recap(match, fresh_dice and bool(own), screen)
    typed = were_typed(match) if typed_dice is None else typed_dice
    terminal, interrupted = TerminalRace(match, path, typed, screen, hints), False
    try:
        if not match.finished:
            with showing_progress():
                terminal.run()
    except KeyboardInterrupt:
        screen.print()
        interrupted = True
    path = terminal.path
    if interrupted and path is None:
        save_record(match, path := saves.new_save())
    if rerun and not interrupted:
        saves.check_replaceable(rerun, match)
        save_record(match, path := rerun)
    # A record names a user's own bot but never its code, so it must be given again.
    has_own = any(not isinstance(each, str) for each in given or ())
    _sign_off(match, path, typed, ["--seats", seats] if seats and has_own else [], screen)
    if as_json:
        print_json({**race_json(match), "record": path and str(path)})
    if interrupted:
        raise typer.Exit(_INTERRUPTED)


def _has_people(match: Match) -> bool:
    return any(seat.bot is None for seat in match.seats)


def _record_to_resume(source: str | None, out: Path | None, resume: bool) -> Path | None:
    if source and looks_like_record(Path(source)):
        return Path(source)
    return (out or saves.latest_unfinished()) if resume else None


def _check_same_race(
    match: Match,
    source: str | None,
    seats: SeatsGiven | None,
    seed: int | None,
    settings: list[str] | None,
) -> None:
    """The command that began a race may be repeated with --resume, but cannot change it."""
    course = source if source and not looks_like_record(Path(source)) else None
    options = read_settings(match.game.options_type, settings)
    corrected = match.game.corrected(match.options, match.rules_version)
    differs = {
        "course": course and load_course(course) != match.course,
        "--seats": seats is not None and not _same_seats(match, seats),
        "--seed": seed is not None and match.dice.seed not in (None, str(seed)),
        "--set": options and load_options(match.game, options) not in (match.options, corrected),
    }
    if what := next(filter(differs.get, differs), None):
        raise BadInput(f"this race began with a different {what}", "Leave that out to race on")


def _same_seats(match: Match, seats: SeatsGiven) -> bool:
    lineup = read_seats(game_of(match), match.options, seats)
    made = [step.given for step in match.steps]
    return lineup.seats == match.seats and all(pick in made for pick in lineup.picks)


def _recap(match: Match, fresh_dice: bool, screen: Console) -> None:
    lines = [line for step in match.open_steps() for line in match.narrate(step)]
    for line in lines[-_RECAP_LINES:]:
        say(line, "dim", screen)
    if fresh_dice:
        say("This record was exported without its dice, so it goes on with fresh ones.", on=screen)


def _sign_off(
    match: Match, path: Path | None, typed: bool, own_seats: list[str], screen: Console
) -> None:
    if match.finished:
        print_standings(match, screen)
    if path and match.finished:
        say(f"The record is in {path}", on=screen)
        say(f"See what was skill and what luck: {command_line('review', str(path))}", on=screen)
    elif path:
        again = command_line("play", str(path), *["--typed-dice"] * typed, *own_seats)
        say(f"The race is saved. Race on with: {again}", on=screen)
