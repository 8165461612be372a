"""The daily stage: a new solo round each day, in a club of the server's own that anyone may join."""

import secrets
from contextlib import suppress
from datetime import UTC, datetime

from sqlalchemy.exc import IntegrityError

from pacenote.clubs import drivers, seasons, starting
from pacenote.clubs.access import DAILY, member_of
from pacenote.clubs.membership import new_member
from pacenote.core.game import Course
from pacenote.hosting.host import Host
from pacenote.hosting.meta import new_link
from pacenote.kit.registry import all_games
from pacenote.kit.terms import DAY
from pacenote.store.clubs.books import Books
from pacenote.store.clubs.rows import Club, Drive, Driver, Format, Round, Scoring, Season


def day_of(moment: float) -> int:
    """Days begin at midnight UTC, so that everybody has the same stage."""
    return int(moment // DAY)


def round_id(day: int) -> str:
    return f"{DAILY}{datetime.fromtimestamp(day * DAY, UTC):%Y%m%d}"


def today(host: Host) -> Round | None:
    """Return today's round, which whoever asks first makes. It is None if no game offers one."""
    day = day_of(now := host.now())
    with host.store.clubs.reading() as books:
        if found := books.rounds.first(id=round_id(day)):
            return found
    if (course := _new_course()) is None:
        return None
    season = Season(DAILY, DAILY, "The daily stage", "UTC", Scoring(()), now)
    options = course.definition.options({})
    plan = seasons.Planned(course, options, Format(), day * DAY, (day + 1) * DAY)
    round_, grid = seasons.prepared(plan, season, now, round_id(day))
    with suppress(IntegrityError), host.store.clubs.writing() as books:
        if not books.clubs.first(id=DAILY):
            books.clubs.add(Club(DAILY, season.name, new_link(), now, published=True))
            books.seasons.add(season)
        books.rounds.add(round_)
        books.grids.add(grid)
    with host.store.clubs.reading() as books:
        return books.rounds.one(id=round_.id)


def _new_course() -> Course | None:
    for game in all_games():
        if game.stages and (layout := game.stages.daily(secrets.randbits(48))):
            return Course(game, layout)
    return None


def start(host: Host, day_id: str, driver: Driver) -> Drive:
    with host.store.clubs.writing() as books:
        books.lock(DAILY)
        if member_of(books, DAILY, driver) is None:
            name = drivers.numbered(driver.name, [m.name for m in books.members.all(club_id=DAILY)])
            books.members.add(new_member(DAILY, driver, host.now(), name))
    return starting.start(host, day_id, driver)


def streak(books: Books, driver: Driver | None, now: float) -> int:
    """Return the days in a row on which a driver has started, up to today or else yesterday."""
    if (member := member_of(books, DAILY, driver)) is None:
        return 0
    driven = {drive.round_id for drive in books.drives.all(member_id=member.id)}
    last = day_of(now) - (round_id(day_of(now)) not in driven)
    return next(back for back in range(len(driven) + 1) if round_id(last - back) not in driven)
