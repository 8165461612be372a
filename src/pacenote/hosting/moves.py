"""What is done at a table that is racing. The caller has checked the sender's links."""

from collections.abc import Callable, Iterable

from msgspec.structs import replace

from pacenote.core.errors import IllegalMove
from pacenote.core.language import tr, tr_later, translated
from pacenote.core.match import Match
from pacenote.core.protocol import Decision, Hint, Input, Outcome
from pacenote.core.steps import read_decision
from pacenote.hosting.table import Table, atomic
from pacenote.hosting.table_log import left_by
from pacenote.hosting.turns import roll_on
from pacenote.kit.web.access import Access
from pacenote.store.store import Stale


class Repeated(Stale):
    """This very move has been made already, so a retry has nothing left to do."""


@atomic
def move(table: Table, seen: int, seat: int, text: str) -> None:
    """Play a person's move, or `resign`."""
    check_person(table, seat)
    given = read_decision(table.match.rules, seat, text)
    if table.log.repeats(seen, given):
        raise Repeated
    table.check_seen(seen, seat)
    play_on(table, given)


@atomic
def play(table: Table, seen: int, given: Input | None) -> None:
    """Play a bot's decision, or with None only what needs nobody."""
    table.check_seen(seen, given.seat if isinstance(given, Decision) else None)
    play_on(table, given)


@atomic
def rule(table: Table, seen: int, rulings: Callable[[Match], Iterable[Input]]) -> None:
    """Play what the referee rules, even while the race is paused."""
    if table.status != "paused":
        table.check_racing()
    if seen != table.version:
        raise Stale
    for given in rulings(table.match):
        table.match.play(given)
    play_on(table, None)


def play_on(table: Table, given: Input | None) -> None:
    """Play an input and the rolls that follow it, inside a change."""
    if given is not None:
        table.match.play(given)
    roll_on(table.match, table.typed_dice)


@atomic
def take_hint(table: Table, seen: int, seat: int) -> None:
    """Record that a person asks, once for a decision. Only then may they be shown anything."""
    if not table.hints:
        raise IllegalMove(
            tr("this table does not allow hints"), tr("Allow them when you set one up")
        )
    check_person(table, seat)
    table.coaching.insist()
    table.check_seen(seen, seat)
    if not table.match.hinted(seat):
        table.match.play(Hint(seat))


def switch_ideal_line(table: Table, seen: int, seat: int) -> bool:
    """Return whether it is now on for this seat. Switching it on counts as a hint."""
    if on := seat not in table.meta.ideal_line:
        take_hint(table, seen, seat)

    def act() -> None:
        seats = table.meta.ideal_line
        table.meta = replace(table.meta, ideal_line=seats | {seat} if on else seats - {seat})

    table.change(act)
    return on


def check_person(table: Table, seat: int) -> None:
    seats = table.match.seats
    if table.meta.round and not table.round_is_open:
        raise IllegalMove(tr("this round has closed"), tr("See its results"))
    if seat in table.meta.stand_ins:
        raise IllegalMove(tr("a bot is driving this seat"), tr("Ask the host to hand it back"))
    if seat in table.meta.clock.lapsed:
        raise IllegalMove(tr("the deadline has passed"), tr("Wait for your next turn"))
    if not 0 <= seat < len(seats) or seats[seat].bot:
        raise IllegalMove(
            tr("no person drives seat {seat}", seat=seat + 1), tr("Move for your own seat")
        )


@atomic
def type_roll(table: Table, seen: int, faces: tuple[str, ...]) -> None:
    table.check_seen(seen)
    if not table.waits_for_typed_roll():
        raise IllegalMove(tr("this table is not waiting for real dice"), tr("Reload the page"))
    play_on(table, Outcome(faces, typed=True))


def sealed_by(table: Table, access: Access) -> list[tuple[int, int]]:
    """Return the step and the seat of each order of these links' seats that is still sealed."""
    match = table.match
    unseen = ((n, match.steps[n].given) for n in range(match.sealed_from(), len(match.steps)))
    return [(n, g.seat) for n, g in unseen if isinstance(g, Decision) and g.seat in access.seats]


def take_back_point(table: Table, access: Access) -> int | None:
    """Return the step of the move that these links may take back, if there is one.

    The move that ends a race stands, since the seed is revealed with it.
    """
    match, sealed = table.match, sealed_by(table, access)
    own = (step for step, seat in sealed if seat == sealed[-1][1])
    point = next(own) if sealed else match.take_back_point()
    if match.finished or point is None or point < table.meta.clock.stands:
        return None
    given = match.steps[point].given
    assert isinstance(given, Decision)
    return point if access.drives(given.seat) and not match.seats[given.seat].bot else None


@atomic
def take_back(table: Table, seen: int, access: Access) -> None:
    """Take back the last move. Sealed orders are withdrawn alone, and what followed them stays."""
    match, sealed = table.match, sealed_by(table, access)
    seat = sealed[-1][1] if sealed else None
    table.check_seen(seen, seat)
    if (point := take_back_point(table, access)) is None:
        raise IllegalMove(tr("there is no move to take back"), translated(_STANDS))
    later = [] if seat is None else left_by(seat, match.steps[point:])
    table.rewind(point)
    for given in later:
        match.play(given)


@atomic
def correct_roll(table: Table, seen: int) -> None:
    """Take back the roll that has just been typed, to mend a slip."""
    table.check_seen(seen)
    if (point := table.match.typed_roll_point()) is None:
        raise IllegalMove(tr("there is no roll to correct"), translated(_STANDS))
    table.rewind(point)


_STANDS = tr_later(
    "A move stands once a die is rolled, somebody else has moved, or the race is over"
)
