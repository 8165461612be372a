"""A rally assembled from the zones that ship, on the set-up form."""

from collections.abc import Mapping

from markupsafe import Markup

from pacenote.core.errors import BadInput
from pacenote.core.game import COURSE_FORMAT, Course, read_course
from pacenote.games.rallyman import shipped
from pacenote.games.rallyman.course import MOST_STAGES
from pacenote.kit.registry import find_game
from pacenote.kit.web.browser import CourseBuilder
from pacenote.kit.web.templating import render

_LEGS = 6
_SUGGESTED_STAGES = 3


def _fields() -> Markup:
    zones = shipped.zones()

    def suggested(stage: int, leg: int) -> str:
        zone = zones[(stage + leg) % len(zones)]
        return f"{zone.name}/{zone.routes[stage % len(zone.routes)].name}"

    stages = [
        [suggested(stage, leg) for leg in range(2)] if stage < _SUGGESTED_STAGES else []
        for stage in range(MOST_STAGES)
    ]
    return render("rallyman/builder.html", zones=zones, stages=stages, legs=_LEGS)


def _assemble(form: Mapping[str, str]) -> Course:
    """Read the form like a course file, so that it gets the same checks."""
    stages: list[dict[str, object]] = []
    for stage in range(1, MOST_STAGES + 1):
        legs = [_leg(form, f"leg-{stage}-{leg}") for leg in range(1, _LEGS + 1)]
        if via := [leg for leg in legs if leg]:
            name = form.get(f"stage-{stage}", "").strip() or f"SS{len(stages) + 1}"
            stages.append({"name": name, "via": via, "assistance": f"assistance-{stage}" in form})
    if not stages:
        raise BadInput("no stage has a route", "Choose at least one route through a zone")
    name = form.get("rally", "").strip() or "Our own rally"
    data = {"format": COURSE_FORMAT, "game": "rallyman", "name": name, "stages": stages}
    return read_course(data, find_game)


def _leg(form: Mapping[str, str], field: str) -> dict[str, object]:
    if not form.get(field):
        return {}
    zone, _, route = form[field].partition("/")
    switches = {key: f"{field}-{key}" in form for key in ("reverse", "snow", "checkpoint")}
    return {"zone": zone, "route": route, **switches}


BUILDER = CourseBuilder("From zones", _fields, _assemble)
