"""Drawing a field into heats, and the best of them into a final."""

from math import ceil
from random import SystemRandom

from pacenote.clubs import reminders, tables
from pacenote.clubs.results import results_of
from pacenote.clubs.seasons import organised_round
from pacenote.core.language import tr_later
from pacenote.hosting.host import Host
from pacenote.hosting.meta import InRound
from pacenote.store.clubs.books import Books
from pacenote.store.clubs.rows import Driver, Member, Round


def heats_end(round_: Round) -> float:
    """The heats have two thirds of a round's time if there is a final, and otherwise all of it."""
    return round_.closes - round_.format.final * (round_.closes - round_.opens) / 3


def leads_to_a_final(books: Books, round_: Round) -> bool:
    """A lone heat is a final already, so it has until the close."""
    numbers = {drive.heat for drive in books.drives.all(round_id=round_.id)} - {0}
    return round_.format.final and len(numbers) > 1


def draw(host: Host, books: Books, round_: Round) -> None:
    """Deal every member who has no heat into tables of even size, if there are enough of them."""
    drives = books.drives.all(round_id=round_.id)
    drawn = {drive.member_id for drive in drives}
    field = [m for m in books.members.all(club_id=round_.club_id, left=None) if m.id not in drawn]
    SystemRandom().shuffle(field)
    seats = tables.grid_of(books, round_.id).game.seats
    count = min(ceil(len(field) / round_.format.heat_size), len(field) // max(seats[0], 2))
    first = 1 + max((drive.heat for drive in drives), default=0)
    for number in range(count):
        _seat(host, books, round_, field[number::count][: seats[-1]], first + number)


def draw_final(host: Host, books: Books, round_: Round) -> None:
    """The best from the heats go through, and a tie for the last seats is settled by lot."""
    lines = results_of(books, [round_], host.now())[round_.id]
    through = [line for line in lines if line.place and line.member.left is None]
    SystemRandom().shuffle(through)
    through.sort(key=lambda line: line.place or 0)
    field = [line.member for line in through[: round_.format.heat_size]]
    least = max(tables.grid_of(books, round_.id).game.seats[0], 2)
    if len(field) >= least and leads_to_a_final(books, round_):
        _seat(host, books, round_, field, 0)
        reminders.send(books, round_, "final", field)


def _seat(host: Host, books: Books, round_: Round, field: list[Member], heat: int) -> None:
    table_id = tables.seat_field(host, books, round_, field, InRound(round_.id), heat, not heat)
    reminders.follow_table(books, table_id, field)


def start_without(host: Host, round_id: str, driver: Driver | None, table_id: str) -> None:
    """Start a live heat with bots in the seats of those who have not come, who get no place."""
    with host.store.clubs.reading() as books:
        organised_round(books, round_id, driver)
        books.drives.one(round_id=round_id, table_id=table_id, source="table")
    with host.table(table_id) as table:
        why = tr_later("An organiser starts the heat, with bots for those who have not come.")
        tables.finish_with_bots(table, table.meta.vacant, why)
