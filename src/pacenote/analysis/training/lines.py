"""A match that starts in any position, and follows a line of moves and rolls from it."""

from collections.abc import Callable, Iterator
from typing import Any

from pacenote.core.chance import Roll
from pacenote.core.errors import BadInput, IllegalMove
from pacenote.core.language import tr, translated
from pacenote.core.match import Dice, Match, Seat
from pacenote.core.protocol import Decide, Decision, Measure, Outcome
from pacenote.kit.registry import game_of
from pacenote.kit.training import Moment


def set_up(grid: Match, code: str) -> Match:
    """Return a match on the grid's course that starts in a position. It can have no record."""
    game = game_of(grid)
    if game.positions is None:
        problem = tr("{game} has no codes for positions", game=game.title)
        raise BadInput(problem, tr("Explore a race from its replay"))
    rules, state = game.positions.set_up(grid.course.layout, grid.options, code)
    seats = plain_seats(grid, max(rules.running(state)) + 1)
    return Match(grid.course, grid.options, seats, Dice.seeded(0), start=(rules, state))


def plain_seats(grid: Match, number: int) -> list[Seat]:
    driver = translated(grid.game.driver).capitalize()
    return [Seat(f"{driver} {seat + 1}" if number > 1 else driver) for seat in range(number)]


def at_moment(grid: Match, moment: Moment) -> Match:
    match = set_up(grid, moment.at) if moment.at else grid.snapshot()
    settle(match, 0)
    for text in moment.line:
        take_step(match, 0, text)
    return match


def decider(match: Match, seat: int) -> int | None:
    """Return who is to move: this seat if it may, and otherwise the first that may."""
    if not isinstance(pending := match.pending, Decide):
        return None
    return seat if seat in pending.seats else pending.seats[0]


def settle(match: Match, seat: int) -> None:
    """Take the steps that leave nothing to explore. A bot seals the orders of the seat's rivals."""
    while True:
        pending = match.pending
        if isinstance(pending, Decide) and pending.sealed and seat not in pending.seats:
            match.play(match.bot_decision(pending.seats[0], match.game.turns.stand_in))
        elif isinstance(pending, Measure) or (isinstance(pending, Roll) and pending.certain):
            match.routine()
        else:
            return


def take_step(match: Match, seat: int, text: str) -> None:
    """Take one step of a `Moment`'s line, or raise `IllegalMove`."""
    if isinstance(match.pending, Roll):
        match.play(Outcome(tuple(face.strip() for face in text.split(","))))
    elif (mover := decider(match, seat)) is None:
        raise IllegalMove(tr("the race is over"), tr("Go back a step"))
    else:
        match.play(Decision(mover, match.rules.read_move(text)))
    settle(match, seat)


def calm_turn(
    match: Match, seat: int, choose: Callable[[Any], Any | None]
) -> Iterator[tuple[Any, Any, float]]:
    """Play out a seat's turn while no roll disturbs it, and until `choose` gives no move.

    It yields each view with its move, and the chance that the turn gets so far.
    """
    training, turns, reach = game_of(match).trainer, match.game.turns, 1.0
    while (move := choose(view := match.view(seat))) is not None:
        yield view, move, reach
        match.play(Decision(seat, move))
        while isinstance(roll := match.pending, Roll) and not turns.begins(match.state):
            if (faces := training.calm(match.state, roll)) is None:
                return
            reach *= float(dict(roll.outcomes())[faces])
            match.play(Outcome(faces))
        ended = turns.begins(match.state) and not turns.keeps_turn(move)
        if ended or decider(match, seat) != seat:
            return
