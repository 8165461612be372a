"""Every refusal as one message: JSON for the page's scripts, and a page for a person."""

import logging
from contextlib import nullcontext

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from sqlalchemy.exc import DataError, SQLAlchemyError
from starlette.exceptions import HTTPException

from pacenote.core.errors import BadInput, TooMany
from pacenote.core.language import tr, tr_later, tr_n, translated
from pacenote.core.names import printable
from pacenote.core.wording import sentence
from pacenote.hosting.seating import Taken
from pacenote.hosting.table import Damaged, GameMissing, NoSuchTable, Unreadable
from pacenote.kit.web.access import NotAllowed
from pacenote.kit.web.translating import only_in_english
from pacenote.store.clubs.books import NotFound
from pacenote.store.faults import UNAVAILABLE, is_full, reason
from pacenote.store.kept_courses import KEPT_DAYS, NoSuchCourse
from pacenote.store.store import Stale
from pacenote.web.templating import page

logger = logging.getLogger(__name__)

_FULL = tr_later(
    "The server's disk is full, so that was not saved. Nothing earlier is lost. "
    "Tell whoever runs the server, and try again once there is room."
)
_OUT_OF_REACH = tr_later("The server cannot use its database just now. Try again in a moment.")
_BY_STATUS = {
    404: tr_later("There is no such page. Check the address."),
    413: tr_later("That is over the size limit. Send something smaller."),
}


class TooLarge(Exception):
    def __init__(self, most: int) -> None:
        self.limit = (
            tr("{size} MB", size=most // 2**20)
            if most >= 2**20
            else tr("{size} KB", size=most // 2**10)
        )


def _explain(error: Exception) -> tuple[int, str]:
    match error:
        case NotAllowed():
            return 403, sentence(str(error))
        case TooMany():
            wait = tr_n("Try again in {n} second.", "Try again in {n} seconds.", error.seconds)
            return 429, f"{sentence(error.problem)}. {wait}"
        case TooLarge():
            return 413, tr(
                "That is over the limit of {limit}. Send something smaller.", limit=error.limit
            )
        case Taken():
            return 409, tr("That seat is taken. Choose another, or ask the host.")
        case Damaged():
            return 422, tr("This table is damaged and cannot be opened. The server's others go on.")
        case GameMissing():
            return 503, str(error)
        case Stale():
            return 409, tr("The table has moved on since this page last saw it. Look again.")
        case NoSuchTable():
            return 404, tr("There is no such table. It may have been deleted.")
        case NotFound():
            return 404, str(error)
        case NoSuchCourse():
            return 404, tr(
                "No course is kept at this address. One is kept for {days} days after its last "
                "use, or less on a crowded server. Choose it again from the front page.",
                days=KEPT_DAYS,
            )
        case DataError():
            return 400, tr("That cannot be stored: it is too long, or holds a control character.")
        case SQLAlchemyError():
            # The reason may name the database's machine, so it is for the operator alone.
            logger.error("The database refused a request (%s).", printable(reason(error)))
            return 503, translated(_FULL if is_full(error) else _OUT_OF_REACH)
        case HTTPException():
            return error.status_code, translated(
                _BY_STATUS.get(error.status_code, str(error.detail))
            )
        case RequestValidationError():
            first = error.errors()[0]
            place = printable(".".join(map(str, first["loc"][1:]))[:80]) or "body"
            return 400, tr(
                "The request's {place} cannot be used: {why}.", place=place, why=first["msg"]
            )
    # A place may be a file's name, whose case is not ours to change.
    return 400, str(error) if getattr(error, "place", "") else sentence(str(error))


def refusal(request: Request, error: Exception) -> Response:
    for_a_program = request.scope["path"].startswith("/api/")
    with only_in_english() if hasattr(request.state, "english_only") else nullcontext():
        status, message = _explain(error)
        if for_a_program or "application/json" in request.headers.get("accept", ""):
            response: Response = JSONResponse({"error": message}, status)
        else:
            response = page("problem.html", status, message=message)
    if isinstance(error, TooMany):
        response.headers["Retry-After"] = str(error.seconds)
    elif isinstance(error, HTTPException):
        response.headers.update(error.headers or {})
    return response


def explain_problems(app: FastAPI) -> None:
    ours = BadInput, TooMany, Stale, NoSuchTable, NoSuchCourse, NotFound, Unreadable
    for kind in (*ours, *UNAVAILABLE, DataError, HTTPException, RequestValidationError):
        app.add_exception_handler(kind, refusal)
