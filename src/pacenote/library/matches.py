"""Starting a race, and making a recorded one ready to go on."""

from collections.abc import Mapping
from datetime import date

from pacenote.core.errors import BadInput, quoted
from pacenote.core.game import Course
from pacenote.core.match import Dice, Match
from pacenote.core.schema import fold
from pacenote.files.options import load_options
from pacenote.kit.registry import game_of
from pacenote.library.seats import SeatsGiven, read_seats


def start(
    course: Course, seats: SeatsGiven, seed: int | None, settings: Mapping[str, object]
) -> Match:
    game = game_of(course)
    options = load_options(game, settings)
    lineup = read_seats(game, options, seats)
    match = Match(course, options, lineup.seats, Dice.seeded(seed), str(date.today()))
    match.admit_bots(lineup.guests)
    for pick in lineup.picks:
        match.play(pick)
    return match


def make_ready(match: Match, seed: int | None = None) -> None:
    """A record may name bots that this Pacenote lacks, and an export holds no dice."""
    for number, seat in enumerate(match.seats, 1):
        if seat.bot and fold(seat.bot) not in match.game.bots:
            problem = f"{match.game.title} has no bot {quoted(seat.bot)}"
            cure = "If it is your own, race on with `pacenote play` and the --seats that began it"
            raise BadInput(problem, cure, f"seat {number}")
    if match.dice.seed is None:
        match.reseed(seed)


def practise_from(match: Match, step: int, seed: int | None) -> None:
    """Go back to just before a step, counted from 1, with fresh dice."""
    if not (steps := len(match.open_steps())):
        raise BadInput("the race has no steps to go back to", "Leave out --from")
    if not 1 <= step <= steps:
        cure = f"Give 1 to {steps}, as `pacenote replay --steps` numbers them"
        raise BadInput(f"the race has no step {quoted(step)}", cure)
    match.rewind(min(step - 1, match.sealed_from()))
    match.reseed(seed)


def person_to_move(match: Match) -> int | None:
    return next(iter(match.people_to_move()), None)
