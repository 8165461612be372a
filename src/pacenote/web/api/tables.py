"""Opening a table, following it, and what its host may do."""

from datetime import date
from typing import Annotated

from fastapi import APIRouter, Query, Response
from msgspec import structs

from pacenote.core.errors import BadInput, at
from pacenote.core.game import Course
from pacenote.core.match import Dice, Match, Seat
from pacenote.files.courses import own_course, own_courses, parse_course, shipped_course
from pacenote.files.plugins import game_names
from pacenote.hosting import chat, controls
from pacenote.hosting.bulletins import bulletin
from pacenote.hosting.host import new_meta
from pacenote.hosting.meta import HOST, INVITATION, Role
from pacenote.kit.registry import find_game, from_each_game, game_of
from pacenote.library.seats import named
from pacenote.library.standings import standings
from pacenote.web.api import shapes
from pacenote.web.api.describing import REFUSALS, answer, gives
from pacenote.web.visitor import TheVisitor, Visitor

router = APIRouter(prefix="/api", responses=REFUSALS)

TABLE = "/tables/{table_id}"


def link(visitor: Visitor, table_id: str, secret: str) -> shapes.Link:
    return shapes.Link(secret, visitor.link(table_id, secret))


@router.get("/courses", responses=gives(shapes.Courses))
def list_courses() -> Response:
    """List the courses that ship."""
    found = [
        shapes.ShippedCourse(name, game.name, course.name)
        for game, courses in from_each_game(own_courses).items()
        for name, course in courses.items()
    ]
    return answer(shapes.Courses(found))


@router.post("/tables", status_code=201, responses=gives(shapes.Opened, 201))
def open_table(sent: shapes.NewTable, visitor: TheVisitor) -> Response:
    """The race starts when every seat without a bot has been claimed."""
    with at("course"):
        course = sent_course(sent.course)
    game = game_of(course)
    with at("seats"):
        seats = [Seat(s.name, None if s.bot is None else game.bot_name(s.bot)) for s in sent.seats]
    options, today = game.options(sent.options), str(date.today())
    match = Match(course, options, named(game, seats), Dice.seeded(None), today)
    if sent.terms and sent.pace != "correspondence":
        raise BadInput("a live table has no deadlines", "Make the pace correspondence", "terms")
    terms = sent.terms.read() if sent.terms else None
    meta = structs.replace(new_meta(match, sent.pace), terms=terms)
    table_id = visitor.create(match, hints=sent.hints, meta=meta)
    links = (link(visitor, table_id, meta.links[whose]) for whose in (HOST, INVITATION))
    return answer(shapes.Opened(table_id, visitor.link(table_id), *links), 201)


def sent_course(text: str) -> Course:
    if "\n" in text:
        return parse_course(text.encode(errors="replace"))
    if text in game_names():
        return own_course(game := find_game(text), game.default_course)
    return shipped_course(text)


@router.get(TABLE, responses=gives(shapes.TableState))
def look(table_id: str, visitor: TheVisitor, since: Annotated[int, Query(ge=0)] = 0) -> Response:
    """Read the table, with the steps that have come into the open since a version.

    The WebSocket at this path plus `/socket` sends a `Bulletin` at every change.
    """
    with visitor.at(table_id) as (table, access):
        match = table.match
        mine = [n + 1 for n, seat in enumerate(match.seats) if access.drives(n) and not seat.bot]
        state = shapes.TableState(
            **structs.asdict(bulletin(table, since)),
            game=match.game.name,
            course=match.course.name,
            commitment=match.dice.commitment,
            standings=list(standings(match)),
            you=shapes.Powers(access.host, access.referee, access.invited, mine),
        )
    return answer(state)


@router.delete(TABLE, status_code=204)
def delete_table(table_id: str, visitor: TheVisitor) -> None:
    """Only the host may delete a table."""
    visitor.delete(table_id)


@router.post(f"{TABLE}/links", responses=gives(shapes.Link))
def reissue_link(table_id: str, sent: shapes.Whose, visitor: TheVisitor) -> Response:
    """The host makes a new link. The old one stops working, and the table is told."""
    whose = sent.whose - 1 if isinstance(sent.whose, int) else Role(sent.whose)
    with visitor.at(table_id) as (table, access):
        return answer(link(visitor, table_id, controls.reissue(table, access, whose)))


@router.put(f"{TABLE}/paused", status_code=204)
def pause(table_id: str, sent: shapes.Paused, visitor: TheVisitor) -> None:
    """Only the host may pause a table, or resume it here."""
    with visitor.at(table_id) as (table, access):
        controls.pause(table, access, sent.paused)


@router.post(f"{TABLE}/close", status_code=204)
def close(table_id: str, visitor: TheVisitor) -> None:
    """The host ends the race for good, which reveals the seed."""
    with visitor.at(table_id) as (table, access):
        controls.close(table, access)


@router.post(f"{TABLE}/rematch", responses=gives(shapes.Rematch))
def rematch(table_id: str, visitor: TheVisitor) -> Response:
    """The new table has the same links. Each seat is claimed again, to add to its fresh dice."""
    with visitor.at(table_id) as (table, access):
        return answer(shapes.Rematch(visitor.rematch(table, access)))


@router.post(f"{TABLE}/messages", status_code=204)
def say(table_id: str, sent: shapes.Chat, visitor: TheVisitor) -> None:
    """A seat, the host or the referee may write in the chat."""
    with visitor.at(table_id) as (table, access):
        chat.say(table, access, sent.text, sent.once)
