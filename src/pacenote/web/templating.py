"""The server's templates, which may use the kit's and the games'."""

from functools import cache

from fastapi.responses import HTMLResponse
from jinja2 import ChoiceLoader, Environment, PackageLoader
from markupsafe import Markup

from pacenote.kit.registry import all_games, at_a_real_table, referee_of
from pacenote.kit.web.templating import environment
from pacenote.web.correspondence.clocks import ClockFace


@cache
def _environment() -> Environment:
    kits = environment()
    assert kits.loader
    own = kits.overlay(loader=ChoiceLoader([PackageLoader("pacenote.web"), kits.loader]))
    own.globals.update(games=all_games(), clock_face=ClockFace)
    own.globals.update(referee_of=referee_of, at_a_real_table=at_a_real_table)
    return own


def render(template: str, /, **context: object) -> Markup:
    return Markup(_environment().get_template(template).render(context))


def page(template: str, status: int = 200, /, **context: object) -> HTMLResponse:
    return HTMLResponse(render(template, **context), status)
