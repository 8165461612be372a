"""What all of these pages share."""

import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime
from functools import cache
from zoneinfo import ZoneInfo

from fastapi import Response
from markupsafe import Markup

from pacenote.clubs import drivers, standings, wording
from pacenote.core.language import ENGLISH, language
from pacenote.hosting.bulletins import moment
from pacenote.kit.registry import all_games
from pacenote.kit.terms import zone_words
from pacenote.kit.web.forms import Form
from pacenote.store.clubs.books import Books
from pacenote.store.clubs.rows import Driver
from pacenote.web.rate_limits import address_of
from pacenote.web.templating import page, render
from pacenote.web.visitor import Visitor


def when(seconds: float, zone: str = "UTC") -> Markup:
    """Write a moment, which the page's script puts into the reader's own time zone."""
    local = datetime.fromtimestamp(seconds, ZoneInfo(zone))
    words = f"{day(seconds, zone, weekday=True)}, {local:%H:%M} {zone_words(zone)}"
    return Markup('<time datetime="{}" data-local>{}</time>').format(
        moment(seconds).isoformat(), words
    )


def day(seconds: float, zone: str = "UTC", weekday: bool = False) -> str:
    local = datetime.fromtimestamp(seconds, ZoneInfo(zone))
    if language() is ENGLISH:
        return f"{local:%a} " * weekday + f"{local.day} {local:%b %Y}"
    from babel.dates import format_skeleton

    return format_skeleton("yMMMEd" if weekday else "yMMMd", local, locale=language().locale)


def typed_time(seconds: float, zone: str) -> str:
    """Write a moment as a form's field holds it."""
    return f"{datetime.fromtimestamp(seconds, ZoneInfo(zone)):%Y-%m-%dT%H:%M}"


@cache
def _helpers() -> dict[str, object]:
    return {
        "when": when,
        "day": day,
        "typed_time": typed_time,
        "colours": drivers.COLOURS,
        "words": wording,
        "tie_break": standings.TIE_BREAK,
        "once": lambda: secrets.token_hex(8),
    }


def about(visitor: Visitor) -> dict[str, object]:
    titles = {game.name: game.title for game in all_games()}
    return {**_helpers(), "driver": visitor.driver, "now": visitor.host.now(), "titles": titles}


def club_page(visitor: Visitor, template: str, /, **context: object) -> Response:
    visitor.recognise()
    answer = page(f"clubs/{template}.html", 200, **about(visitor) | context)
    answer.headers["Cache-Control"] = "no-store"  # Back must not show a round as it was.
    return answer


def club_part(visitor: Visitor, template: str, /, **context: object) -> Markup:
    return render(f"clubs/{template}.html", **about(visitor) | context)


@contextmanager
def reading(visitor: Visitor) -> Iterator[Books]:
    """Nothing inside may take a second connection, or a crowd would wait on itself for the pool."""
    visitor.driver  # noqa: B018
    with visitor.host.store.clubs.reading() as books:
        yield books


def count_new(visitor: Visitor, what: str) -> None:
    visitor.request.app.state.limiter.new_in_clubs(address_of(visitor.request), what)


def driver_from(visitor: Visitor, form: Form) -> Driver:
    """Return this browser's driver, made from the form's `driver_fields` if it has none."""
    if visitor.driver:
        return visitor.driver
    count_new(visitor, "drivers")
    visitor.recognise()
    name, colour = form.fields.get("name", ""), form.fields.get("colour", "")
    return drivers.create(visitor.host, name, colour, visitor.browser, "take" in form.fields)
