"""Opening the operator's link, and giving it up."""

from fastapi import APIRouter, Response

from pacenote.core.language import tr
from pacenote.hosting.seating import known_link
from pacenote.kit.web.forms import see
from pacenote.web.routes.common import Text
from pacenote.web.templating import page
from pacenote.web.visitor import TheVisitor

router = APIRouter(prefix="/operator", include_in_schema=False)


@router.get("")
def join_page(visitor: TheVisitor) -> Response:
    visitor.recognise()
    return page(
        "join.html", heading=tr("The operator’s link"), then="/", place=tr("the front page")
    )


@router.post("", status_code=204)
def join(visitor: TheVisitor, secret: Text) -> None:
    operator = visitor.host.store.operator
    problem = tr("this link is wrong, or has been replaced")
    cure = tr("Run “pacenote operator” for the right one")
    link = known_link([operator.link()], secret, (problem, cure))
    visitor.recognise()
    operator.remember(visitor.browser, link)


@router.post("/forget")
def forget(visitor: TheVisitor) -> Response:
    visitor.host.store.operator.forget(visitor.browser)
    return see("/")
