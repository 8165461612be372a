"""The server's templates, which may use the kit's and the games'."""

from functools import cache

from fastapi.responses import HTMLResponse
from jinja2 import ChoiceLoader, Environment, PackageLoader
from markupsafe import Markup

from pacenote.core.language import tr_as
from pacenote.kit.registry import all_games, at_a_real_table, referee_of
from pacenote.kit.web.templating import environment
from pacenote.web.correspondence.clocks import ClockFace


def _status_words(key: str) -> str:
    """Return the words for a table's status, or for its origin."""
    return {
        "gathering": tr_as("table", "gathering"),
        "racing": tr_as("table", "racing"),
        "paused": tr_as("table", "paused"),
        "on holiday": tr_as("table", "on holiday"),
        "waiting": tr_as("table", "waiting"),
        "finished": tr_as("table", "finished"),
        "unfinished": tr_as("table", "unfinished"),
        "closed": tr_as("table", "closed"),
        "uploaded": tr_as("table", "uploaded"),
        "practice": tr_as("table", "practice"),
        "trial": tr_as("table", "trial"),
    }.get(key, key)


@cache
def _environment() -> Environment:
    kits = environment()
    assert kits.loader
    own = kits.overlay(loader=ChoiceLoader([PackageLoader("pacenote.web"), kits.loader]))
    own.globals.update(games=all_games(), clock_face=ClockFace)
    own.globals.update(referee_of=referee_of, at_a_real_table=at_a_real_table)
    own.filters.update(status_words=_status_words)
    return own


def render(template: str, /, **context: object) -> Markup:
    return Markup(_environment().get_template(template).render(context))


def page(template: str, status: int = 200, /, **context: object) -> HTMLResponse:
    return HTMLResponse(render(template, **context), status)
