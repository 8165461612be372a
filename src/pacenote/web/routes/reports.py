"""A course's balance report: asking for it, waiting, reading it and saving it."""

from typing import Annotated, Any

from fastapi import APIRouter, Depends, Request, Response
from markupsafe import Markup
from starlette.exceptions import HTTPException

from pacenote.core.errors import BadInput, at
from pacenote.core.game import Course
from pacenote.core.schema import convert
from pacenote.files.courses import write_course
from pacenote.files.text import decode
from pacenote.kit.game import Game
from pacenote.kit.web.forms import Form, TheForm, download, see
from pacenote.kit.web.setup import chosen_course, chosen_options, form_context
from pacenote.library.reports import body_of
from pacenote.web import reports
from pacenote.web.coaching.waiting import TheWaiter
from pacenote.web.editor.handover import link_to, shipped_text
from pacenote.web.reports import Made, Order, Orders
from pacenote.web.routes.common import TheGame
from pacenote.web.templating import page

router = APIRouter(prefix="/games/{name}/report", include_in_schema=False)

_BOTS = "club,club,club"
_RACES = 200
_GONE = 410


async def _orders(request: Request) -> Orders:
    state = request.app.state
    if not hasattr(state, "reports"):
        state.reports = Orders(state.host.workshop)
    orders: Orders = state.reports
    return orders


TheOrders = Annotated[Orders, Depends(_orders)]


def _order(game: TheGame, key: str, orders: TheOrders) -> Order:
    order = orders.find(key)
    if order is None or order.entry.course.game != game.name:
        raise HTTPException(_GONE, "The server does not have this report now. Ask for it again.")
    return order


TheOrder = Annotated[Order, Depends(_order)]


@router.get("")
def choose_course(game: TheGame) -> Response:
    limits = {"bots": _BOTS, "races": _RACES, "limits": reports}
    return page("reports/choose.html", 200, title="Balance report", **limits, **form_context(game))


@router.post("")
def ask_for_report(game: TheGame, form: TheForm, orders: TheOrders) -> Response:
    course = chosen_course(game, form)
    return _ask(orders, course, _source(game, course, form), chosen_options(game, form), form)


def _source(game: Game, course: Course, form: Form) -> str:
    match form.fields.get("source"):
        case "file":
            return decode(form.file("a course file")[1])
        case "shipped" if form.fields.get("course") in game.courses:
            return shipped_text(game, form.fields["course"])
    return write_course(course)


@router.post("/{key}/again")
def ask_again(order: TheOrder, form: TheForm, orders: TheOrders) -> Response:
    return _ask(orders, order.entry.course, order.source, order.entry.options, form)


def _ask(orders: Orders, course: Course, source: str, options: Any, form: Form) -> Response:
    races, bots = _number(form, "races"), form.fields.get("bots", "").strip() or _BOTS
    order = reports.order_for(
        course,
        options,
        bots,
        _RACES if races is None else races,
        _number(form, "dice"),  # In this form, `seed` makes a random course.
    )
    order.source = source
    return see(f"/games/{course.game}/report/{orders.add(order)}")


def _number(form: Form, name: str) -> int | None:
    with at(name):
        text = form.fields.get(name, "").strip()
        return convert(text, int) if text else None


@router.get("/{key}")
def show_report(
    game: TheGame, key: str, order: TheOrder, orders: TheOrders, waiter: TheWaiter
) -> Response:
    about = {"game": game, "course": order.entry.course, "path": f"/games/{game.name}/report/{key}"}

    def show(made: Made) -> Response:
        field = {"bots": order.bots, "races": order.races, "limits": reports}
        body, editor = Markup(body_of(made.report)), link_to(game, order.source)
        return page("reports/report.html", 200, body=body, editor=editor, **field, **about)

    job = orders.job(order)
    return waiter.answer(job, show, "Balance report", "reports/waiting.html", order=order, **about)


@router.post("/{key}/stop")
def stop_report(game: TheGame, key: str, order: TheOrder) -> Response:
    order.enough.set()
    return see(f"/games/{game.name}/report/{key}")


@router.get("/{key}/report.html")
def download_report(order: TheOrder) -> Response:
    title = f"{order.entry.course.name} balance"
    return download(_made(order).report.html(), title, "html", "text/html")


@router.get("/{key}/races.csv")
def download_races(order: TheOrder) -> Response:
    return download(_made(order).raw, f"{order.entry.course.name} races", "csv", "text/csv")


def _made(order: Order) -> Made:
    if order.job is None or order.job.result is None:
        raise BadInput("this report is not ready", "Wait for its page to show it")
    return order.job.result
