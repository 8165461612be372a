"""A rally assembled on the set-up form: typed as it is published, or picked from our zones."""

import re
from collections.abc import Mapping

from fastapi import APIRouter
from markupsafe import Markup

from pacenote.core.errors import BadInput, at
from pacenote.core.game import Course
from pacenote.core.language import tr, tr_later
from pacenote.core.schema import convert
from pacenote.games.rallyman import shipped
from pacenote.games.rallyman.boards import read_boards, with_boards
from pacenote.games.rallyman.course import MOST_STAGES, Rally, Zone, code_of, known_zones
from pacenote.games.rallyman.itinerary import titled
from pacenote.games.rallyman.ui import GAME
from pacenote.kit.editor.links import link_to
from pacenote.kit.files import toml_file
from pacenote.kit.web.browser import CourseBuilder
from pacenote.kit.web.forms import TheForm
from pacenote.kit.web.pages import HEAVY
from pacenote.kit.web.templating import render

_LEGS = 6
_SUGGESTED_STAGES = 3
_UNASSISTED = re.compile(r"\(?no assistance\)?\.?$", re.IGNORECASE)
_FIRST_BOARDS = """\
format = 1
game = "rallyman"
name = "My boards"

# Type a published stage here, and the editor asks for each route that it lacks.
[[stages]]
name = "Try-out"
itinerary = "W1-W2 / K4-K3"
"""

router = APIRouter()


def _fields() -> Markup:
    zones = shipped.zones()

    def suggested(stage: int, leg: int) -> str:
        zone = zones[(stage + leg) % len(zones)]
        return f"{zone.name}/{zone.routes[stage % len(zone.routes)].name}"

    stages = [
        [suggested(stage, leg) for leg in range(2)] if stage < _SUGGESTED_STAGES else []
        for stage in range(MOST_STAGES)
    ]
    return render(
        "rallyman/builder.html",
        zones=zones,
        stages=stages,
        legs=_LEGS,
        code_of=code_of,
        first_boards=link_to(GAME.name, _FIRST_BOARDS),
    )


def _boards(form: Mapping[str, str]) -> tuple[Zone, ...]:
    if not (text := form.get("boards", "")):
        return ()
    with (
        at(tr("your boards")),
        toml_file(text.encode(errors="replace"), tr_later("a course")) as data,
    ):
        return read_boards(data)


@router.post("/boards", dependencies=HEAVY)
def known_routes(form: TheForm) -> dict[str, str]:
    zones = known_zones(_boards(form.fields), shipped.zones())
    return {"html": render("rallyman/known_routes.html", zones=zones, code_of=code_of)}


def _assemble(form: Mapping[str, str]) -> Course:
    """Read the form like a course file, so that it gets the same checks."""
    lines = [line.strip() for line in form.get("typed", "").splitlines() if line.strip()]
    stages = [_typed(line, number) for number, line in enumerate(lines, 1)] or _picked(form)
    if not stages:
        raise BadInput(tr("no stage has a route"), tr("Choose at least one route through a zone"))
    name = form.get("rally", "").strip() or "Our own rally"
    rally = convert({"name": name, "stages": stages}, Rally)
    return Course(GAME, with_boards(rally, _boards(form) if lines else ()))


def _typed(line: str, number: int) -> dict[str, object]:
    line, unassisted = _UNASSISTED.subn("", line)
    title, legs = titled(line)
    return {"name": title or f"SS{number}", "itinerary": legs, "assistance": not unassisted}


def _picked(form: Mapping[str, str]) -> list[dict[str, object]]:
    stages: list[dict[str, object]] = []
    for stage in range(1, MOST_STAGES + 1):
        legs = [_leg(form, f"leg-{stage}-{leg}") for leg in range(1, _LEGS + 1)]
        if via := [leg for leg in legs if leg]:
            name = form.get(f"stage-{stage}", "").strip() or f"SS{len(stages) + 1}"
            stages.append({"name": name, "via": via, "assistance": f"assistance-{stage}" in form})
    return stages


def _leg(form: Mapping[str, str], field: str) -> dict[str, object]:
    if not form.get(field):
        return {}
    zone, _, route = form[field].partition("/")
    switches = {key: f"{field}-{key}" in form for key in ("reverse", "snow", "checkpoint")}
    return {"zone": zone, "route": route, **switches}


BUILDER = CourseBuilder(tr_later("From zones"), _fields, _assemble)
