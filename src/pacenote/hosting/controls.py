"""What a host or a referee may do. All of it is told to the table."""

from msgspec.structs import replace

from pacenote.core.errors import IllegalMove
from pacenote.core.language import tr, tr_later
from pacenote.core.protocol import Decision, Measure, Measurement, Outcome
from pacenote.hosting import announcements as told
from pacenote.hosting.announcements import announcement
from pacenote.hosting.meta import HOST, INVITATION, Holder, new_link
from pacenote.hosting.seating import check_seat, without
from pacenote.hosting.table import Table, atomic
from pacenote.kit.web.access import Access


@atomic
def reissue(table: Table, access: Access, whose: Holder, link: str | None = None) -> str:
    """Return a new link for a seat or a role. The old one lapses."""
    access.need_host()
    secret = link or new_link()
    meta = table.meta
    if whose != HOST and not meta.at_a_distance:
        raise IllegalMove(tr("this table is for one screen"), tr("Set up a live one to have links"))
    if isinstance(whose, int):
        check_seat(table, whose)
    table.meta = replace(meta, links=meta.links | {whose: secret})
    table.remark(_link_made(table, whose, new=whose in meta.links))
    return secret


def _link_made(table: Table, whose: Holder, new: bool) -> str:
    if isinstance(whose, int):
        return announcement(told.NEW_LINK if new else told.LINK, name=table.match.names[whose])
    if whose == HOST:
        return tr_later("The host makes a new link for the host.")
    if whose == INVITATION:
        return tr_later("The host makes a new link for the invitation.")
    if new:
        return tr_later("The host makes a new link for the referee.")
    return tr_later("The host makes a link for the referee.")


@atomic
def hand_over(table: Table, access: Access, seat: int, bot: str | None) -> None:
    """A bot drives a person's seat or, with None, gives it back. Its own player may ask too."""
    if not access.drives(seat):
        access.need_host()
    table.check_not_over()
    check_seat(table, seat)
    if table.meta.round:
        raise IllegalMove(
            tr("a round is your own driving"), tr("Drive on before it closes, or resign")
        )
    if table.attempt and bot is not None:
        raise IllegalMove(tr("a time trial is your own driving"), tr("Take a hint instead"))
    meta, name = table.meta, table.match.names[seat]
    kind = None if bot is None else table.match.game.bot_name(bot)
    if meta.stand_ins.get(seat) == kind:
        return
    others = {other: each for other, each in meta.stand_ins.items() if other != seat}
    stand_ins = others | {seat: kind} if kind else others
    # Until the race starts, a seat that nobody has claimed is free again without its bot.
    unclaimed = bool(meta.vacant) and not any(table.match.dice.entropy[seat : seat + 1])
    vacant = without(meta.vacant, seat)
    vacant = tuple(sorted((*vacant, seat))) if unclaimed and not kind else vacant
    table.meta = replace(meta, stand_ins=stand_ins, vacant=vacant)
    table.remark(
        announcement(told.BOT_DRIVES if kind else told.SEAT_BACK, bot=kind or "", name=name)
    )


@atomic
def pause(table: Table, access: Access, paused: bool) -> None:
    access.need_host()
    table.check_not_over()
    if table.meta.paused != paused:
        table.meta = replace(table.meta, paused=paused)
        table.remark(
            tr_later("The host pauses the race.")
            if paused
            else tr_later("The host resumes the race.")
        )


@atomic
def stop(table: Table, access: Access, seen: int, shown: int) -> None:
    """Pause the race for the referee, whose page shows so many steps.

    Bots run ahead of the page. At one screen nobody has seen what they did since, so it is undone.
    """
    access.need_referee()
    meta = table.meta
    if meta.paused:
        return
    table.check_racing()
    unseen = not meta.at_a_distance and seen >= table.log.taken_back_at
    if unseen and (point := _unattended_since(table, shown)) < len(table.match.steps):
        table.rewind(point)
    table.check_not_over()
    table.meta = replace(meta, paused=True)
    table.remark(tr_later("The referee stops the race."))


def _unattended_since(table: Table, shown: int) -> int:
    """Return the first decision from this step on, after which no person has done anything."""
    match = table.match
    point, seats = len(match.steps), match.own_seats()
    for number in reversed(range(shown, point)):
        step = match.steps[number]
        match step.given:
            case Decision(seat) if seats[seat].bot:
                point = number
            case Outcome(typed=False):
                pass
            case Measurement() if isinstance(step.pending, Measure) and not step.pending.by_hand:
                pass
            case _:
                break
    return point


@atomic
def close(table: Table, access: Access) -> None:
    """Close a table for good, since that reveals the seed. The race stays to be looked at."""
    access.need_host()
    if not table.meta.closed:
        table.check_not_over()
        table.meta = replace(table.meta, closed=True)
        table.remark(tr_later("The host closes the table."))
