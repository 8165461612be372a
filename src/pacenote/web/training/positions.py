"""The pages of a position, as the analysis board and as a puzzle, and what their script asks."""

from collections.abc import Callable
from functools import partial
from hashlib import sha256
from typing import Annotated, Literal, TypeVar
from urllib.parse import urlencode

from fastapi import APIRouter, Body, Header, Path, Response
from msgspec import structs

from pacenote.core.language import tr_later
from pacenote.kit.kept_courses import on_the_grid
from pacenote.kit.web.browser import offered
from pacenote.kit.web.forms import TheForm, see
from pacenote.kit.web.pages import HEAVY
from pacenote.kit.web.setup import chosen_course, chosen_options, form_context
from pacenote.kit.web.table import Gesture
from pacenote.store.training import Answer
from pacenote.web.api.describing import answer
from pacenote.web.jobs import in_worker, when_done
from pacenote.web.rate_limits import address_of
from pacenote.web.routes.common import Plan, Text, TheGame, TheHost
from pacenote.web.routes.play import Figure
from pacenote.web.templating import page
from pacenote.web.training.address import PATH_FIELDS, Address, Place, TheAddress, admit, course_key
from pacenote.web.training.board import board_frame
from pacenote.web.training.frames import Frame, art_of, sketch_of
from pacenote.web.training.own_races import mistake_id
from pacenote.web.training.puzzle import Judged, judge, puzzle_frame
from pacenote.web.visitor import TheVisitor, Visitor

router = APIRouter(include_in_schema=False)

T = TypeVar("T")

Page = Literal["analysis", "puzzle"]
ShownBoard = Annotated[str, Header(alias="x-board")]
"""This is the key of the art that the page has already."""


@router.get("/games/{name}/analysis")
def choose_course(game: TheGame) -> Response:
    offered(game.positions)
    return page("training/choose.html", title=tr_later("Analysis board"), **form_context(game))


@router.post("/games/{name}/analysis", dependencies=HEAVY)
def open_board(game: TheGame, form: TheForm, host: TheHost) -> Response:
    offered(game.positions)
    key = course_key(host, on_the_grid(chosen_course(game, form), chosen_options(game, form)))
    return see(f"/games/{game.name}/analysis/{key}")


@router.get("/games/{name}/analysis/{course}")
def course_board(name: str, course: str, visitor: TheVisitor) -> Response:
    return _page(visitor, Address(game=name, course=course), "analysis")


@router.get("/games/{name}/puzzle/{course}")
def course_puzzle(name: str, course: str, visitor: TheVisitor) -> Response:
    return _page(visitor, Address(game=name, course=course), "puzzle")


@router.get("/games/{name}/lesson/{number}")
def lesson(name: str, number: Annotated[int, Path(ge=1)], visitor: TheVisitor) -> Response:
    return _page(visitor, Address(game=name, lesson=number), "puzzle")


@router.get("/tables/{table_id}/analysis")
def table_board(table_id: str, visitor: TheVisitor) -> Response:
    return _page(visitor, Address(table=table_id), "analysis")


@router.get("/tables/{table_id}/puzzle")
def table_puzzle(table_id: str, visitor: TheVisitor) -> Response:
    return _page(visitor, Address(table=table_id), "puzzle")


@router.get("/tables/{table_id}/position", dependencies=HEAVY)
def leave_table(table_id: str, visitor: TheVisitor, at: str = "") -> Response:
    """Open a position on a table's course, at an address that does not name the table."""
    match = admit(visitor, Address(table=table_id), advises=False).match
    key = course_key(visitor.host, on_the_grid(match.course, match.open_options()))
    return see(Address(game=match.game.name, course=key, at=at[:2000]).link("analysis"))


def _page(visitor: Visitor, address: Address, kind: Page) -> Response:
    place = admit(visitor, address, advises=False)
    visitor.recognise()
    base = urlencode(address.model_dump(include={*PATH_FIELDS}, exclude_defaults=True))
    about = {"game": place.game, "match": place.match, "address": address}
    return page("training/position.html", kind=kind, base=base, **about)


def _with_art(visitor: Visitor, place: Place, frame: Frame, shown: str) -> Response:
    if shown == frame.board.key:
        return answer(frame)
    key, work = ("art", place.topic, frame.board.key), partial(art_of, place.source)
    art = visitor.host.jobs.ask(key, work, str, topic=place.topic).wait()
    return answer(structs.replace(frame, board=structs.replace(frame.board, art=art)))


def _ask(
    visitor: Visitor,
    address: Address,
    work: Callable[..., T],
    kind: type[T],
    show: Callable[[Place, T], Response],
    *more: object,
) -> Response:
    place = admit(visitor, address, advises=work is not puzzle_frame)
    key = work.__name__, place.source, address.model_dump(), visitor.site, more
    begun = partial(work, place.source, address, visitor.site, *more)
    # A page names itself, so that its job for a position that it has left is given up.
    asker, table = visitor.request.headers.get("x-page", ""), address.table or None
    job = visitor.host.jobs.ask(key, begun, kind, topic=place.topic, about=table, for_page=asker)
    about = {"game": place.game, "match": place.match}
    return when_done(visitor.request, job, partial(show, place), tr_later("Analysis"), **about)


@router.get("/position/{kind}")
def frame(kind: Page, address: TheAddress, visitor: TheVisitor, shown: ShownBoard = "") -> Response:
    def show(place: Place, found: Frame) -> Response:
        return _with_art(visitor, place, found, shown)

    work = board_frame if kind == "analysis" and not address.lesson else puzzle_frame
    return _ask(visitor, address, work, Frame, show)


@router.post("/position/answer")
def give_answer(
    address: TheAddress, visitor: TheVisitor, move: Text, then: Plan, shown: ShownBoard = ""
) -> Response:
    """It may be sent twice: only a puzzle's first answer counts."""

    def show(place: Place, judged: Judged) -> Response:
        visitor.request.app.state.limiter.new_answer(address_of(visitor.request))
        visitor.recognise()
        now = visitor.host.now()
        if address.table:
            noted = Answer("mistake", mistake_id(address.table, address.step), now, judged.right)
        elif address.lesson:
            noted = Answer("lesson", str(address.lesson), now, judged.right)
        else:
            name = sha256(address.link("puzzle").encode()).hexdigest()[:32]
            noted = Answer("puzzle", name, now, judged.right)
        visitor.host.store.training.note(visitor.owner, place.game.name, noted)
        return _with_art(visitor, place, judged.frame, shown)

    return _ask(visitor, address, judge, Judged, show, move, then)


@router.post("/position/sketch")
def sketch(
    address: TheAddress,
    visitor: TheVisitor,
    *,
    grip: Text = "",
    at: Annotated[tuple[Figure, Figure], Body()] = (0, 0),
    figures: Annotated[dict[str, Figure], Body(default_factory=dict)],
) -> Response:
    place, gesture = admit(visitor, address, advises=False), Gesture(grip, at, figures)
    work = partial(sketch_of, place.source, address.plan, gesture)
    return answer(in_worker(visitor.request, work, place.topic))
