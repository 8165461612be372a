"""Tables whose dice are known, so that their moves can be chosen before the clock starts."""

from dataclasses import dataclass
from random import Random

from pacenote.core.game import Course
from pacenote.core.match import Dice, Match, Seat
from pacenote.core.protocol import Decision
from pacenote.hosting import moves, seating
from pacenote.hosting.host import Host, new_meta
from pacenote.hosting.meta import new_link
from pacenote.kit.web.access import Access

SEATS = 4


@dataclass(frozen=True)
class Move:
    seen: int
    seat: int
    text: str
    version: int
    """The table's, once the move and the rolls that follow it are stored."""


@dataclass
class Table:
    id: str
    links: list[str]
    script: list[Move]
    played: int = 0


def seated(host: Host, course: Course, seed: int, options: dict | None = None) -> Table:
    """A live table for four people. The same seed gives the same race."""
    seats = [Seat(f"Player {number + 1}") for number in range(SEATS)]
    match = Match(course, course.definition.options(options or {}), seats, Dice.seeded(seed))
    made = Table(host.create(match, meta=new_meta(match, "live")), [], [])
    with host.table(made.id) as table:
        for number, seat in enumerate(seats):
            invited = Access(invited=True)
            made.links.append(seating.claim(table, invited, number, seat.name, "luck", new_link()))
        table.change(lambda: moves.play_on(table, None))
    return made


def script_for(host: Host, table: Table, most: int) -> list[Move]:
    """The next moves of four novices. The table itself does not change."""
    with host.table(table.id) as stored:
        match = stored.snapshot()
    script, bot, chance = [], match.game.bots["novice"](match.rules), Random(1)
    while len(script) < most and not match.finished:
        seen, seat = len(match.steps), match.pending.seats[0]
        move = bot.choose(match.view(seat), chance)
        match.play(Decision(seat, move))
        while match.routine_due(False):
            match.routine()
        script.append(Move(seen, seat, match.rules.write_move(move), len(match.steps)))
    return script


def skip(host: Host, table: Table, count: int) -> None:
    """Store the first of its moves, all at once."""
    with host.table(table.id) as stored:
        read = stored.match.rules.read_move
        given = [Decision(move.seat, read(move.text)) for move in table.script[:count]]
        stored.change(lambda: [moves.play_on(stored, each) for each in given])
    table.played = count
