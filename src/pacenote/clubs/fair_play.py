"""What an open round keeps from its entrants: advice on its course, and each other's moves."""

from pacenote.clubs import daily
from pacenote.clubs.access import DAILY
from pacenote.clubs.results import open_rounds, round_sheet
from pacenote.clubs.tables import grid_of
from pacenote.core.game import Course
from pacenote.core.language import tr
from pacenote.hosting.host import Host
from pacenote.kit.registry import game_of
from pacenote.kit.web.access import NotAllowed
from pacenote.store.clubs.books import Books
from pacenote.store.clubs.rows import Driver, Round


def check_watching(host: Host, round_id: str, driver: Driver | None) -> None:
    """Refuse somebody who has no seat at one of a round's tables, unless they may watch it."""
    with host.store.clubs.reading() as books:
        if not round_sheet(books, round_id, driver, host.now()).has_driven:
            cure = tr(
                "Finish your own first, or wait for the close. If it is yours, open your link"
            )
            raise NotAllowed(tr("this race is in a round that is still open"), cure)


def barring(host: Host, driver: Driver | None, course: Course) -> Round | None:
    """Return an open round of this driver's that advice about a course would help in."""
    if driver is None:
        return None
    with host.store.clubs.reading() as books:
        clubs = {each.club_id for each in books.members.all(driver_id=driver.id, left=None)}
        helps, today = game_of(course).ui.contests.helps, daily.day_of(now := host.now())
        for round_ in open_rounds(books, now, clubs | {DAILY}):
            if round_.game != course.game or _daily_is_driven(books, round_, driver):
                continue
            if helps(course, grid_of(books, round_.id).course):
                return round_
        sheet = daily.unstarted(books, daily.round_id(today), now)
    if sheet and sheet.round.game == course.game and helps(course, daily.grid(today).course):
        return sheet.round
    return None


def _daily_is_driven(books: Books, round_: Round, driver: Driver) -> bool:
    own = books.members.first(club_id=DAILY, driver_id=driver.id)
    if round_.club_id != DAILY or own is None:
        return False
    drives = books.scored([round_.id], member_id=own.id)[round_.id]
    return any(score and score.place for _, score in drives)


def check_advice(host: Host, driver: Driver | None, course: Course) -> None:
    if round_ := barring(host, driver, course):
        problem = tr(
            "this course is raced in “{round}”, so the co-driver keeps quiet about it",
            round=round_.name,
        )
        cure = (
            tr("Drive it first")
            if round_.club_id == DAILY
            else tr("Ask again once that round closes")
        )
        raise NotAllowed(problem, cure)
