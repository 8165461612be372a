"""The daily stage: a solo round each day, in a club of the server's own that anyone may join.

A day's course follows from its date, so nothing is stored of it until somebody starts.
"""

from contextlib import suppress
from datetime import UTC, datetime
from functools import lru_cache

from sqlalchemy.exc import IntegrityError

from pacenote.clubs import drivers, seasons, starting
from pacenote.clubs.access import DAILY, member_of
from pacenote.clubs.membership import new_member
from pacenote.clubs.results import RoundSheet
from pacenote.core.game import Course
from pacenote.core.language import tr_later
from pacenote.core.match import Match
from pacenote.hosting.host import Host
from pacenote.hosting.meta import new_link
from pacenote.hosting.transcript import Transcript
from pacenote.kit.registry import all_games
from pacenote.kit.terms import DAY
from pacenote.store.clubs.books import Books
from pacenote.store.clubs.rows import Club, Drive, Driver, Format, Grid, Round, Scoring, Season

_SEASON = Season(DAILY, DAILY, tr_later("The daily stage"), "UTC", Scoring(()), 0)


def _club() -> Club:
    return Club(DAILY, _SEASON.name, new_link(), 0, published=True)


def day_of(moment: float) -> int:
    """Days begin at midnight UTC, so that everybody has the same stage."""
    return int(moment // DAY)


def round_id(day: int) -> str:
    return f"{DAILY}{datetime.fromtimestamp(day * DAY, UTC):%Y%m%d}"


@lru_cache(maxsize=2)
def _rows(day: int) -> tuple[Round, Grid] | None:
    for game in all_games():
        if game.stages and (layout := game.stages.daily(day)):
            course, opens = Course(game, layout), day * DAY
            plan = seasons.Planned(course, game.options({}), Format(), opens, opens + DAY)
            return seasons.prepared(plan, _SEASON, opens, round_id(day))
    return None


def round_of(day: int) -> Round | None:
    """Return a day's round as it is before anybody starts, or None if no game offers one."""
    return rows[0] if (rows := _rows(day)) else None


@lru_cache(maxsize=2)
def grid(day: int) -> Match:
    """It is shared, so it must not be played."""
    rows = _rows(day)
    assert rows
    return Transcript(rows[1].record).replay()


def unstarted(books: Books, wanted: str, now: float) -> RoundSheet | None:
    """Return today's empty sheet, if that is the round that is wanted and it is not yet stored."""
    day = day_of(now)
    if wanted != round_id(day) or books.rounds.first(id=wanted) or not (round_ := round_of(day)):
        return None
    return RoundSheet(_club(), _SEASON, round_, None, now, [], {}, [])


def start(host: Host, wanted: str, driver: Driver) -> Drive:
    day = day_of(host.now())
    with suppress(IntegrityError), host.store.clubs.writing() as books:
        if not books.clubs.first(id=DAILY):
            books.clubs.add(_club())
            books.seasons.add(_SEASON)
    with host.store.clubs.writing() as books:
        books.lock(DAILY)
        if unstarted(books, wanted, day * DAY) and (rows := _rows(day)):
            books.rounds.add(rows[0])
            books.grids.add(rows[1])
        if member_of(books, DAILY, driver) is None:
            name = drivers.numbered(driver.name, [m.name for m in books.members.all(club_id=DAILY)])
            books.members.add(new_member(DAILY, driver, host.now(), name))
    return starting.start(host, wanted, driver)


def streak(books: Books, driver: Driver | None, now: float) -> int:
    """Return the days in a row on which a driver has started, up to today or else yesterday."""
    if (member := member_of(books, DAILY, driver)) is None:
        return 0
    driven = {drive.round_id for drive in books.drives.all(member_id=member.id, source="table")}
    last = day_of(now) - (round_id(day_of(now)) not in driven)
    return next(back for back in range(len(driven) + 1) if round_id(last - back) not in driven)
