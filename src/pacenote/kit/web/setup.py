"""A form's choice of course and options: `course_picker.html` and `options_picker.html`."""

import secrets
from typing import Any

from pacenote.core.errors import BadInput, at
from pacenote.core.game import Course
from pacenote.core.language import tr
from pacenote.core.options import file_options, list_options, read_value
from pacenote.core.schema import convert
from pacenote.files.courses import own_course, own_courses, parse_course, shipped_course
from pacenote.files.options import parse_option
from pacenote.kit.game import Game
from pacenote.kit.web.browser import offered
from pacenote.kit.web.forms import Form


def form_context(game: Game) -> dict[str, Any]:
    """Return what a form needs to offer a game's courses and options."""
    return {
        "game": game,
        "ui": game.ui.table,
        "courses": own_courses(game),
        "options": list_options(game.options_type),
        "seed": secrets.randbelow(9000) + 1000,
    }


def chosen_course(game: Game, form: Form) -> Course:
    match form.fields.get("source"):
        case "builder":
            return offered(game.ui.builder).assemble(form.fields)
        case "random":
            with at(tr("seed")):
                return game.course_from_seed(convert(form.fields.get("seed", ""), int))
        case "file":
            name, data = form.file(tr("a course file"))
            with at(name):
                course = parse_course(data)
        case _:
            name = form.fields.get("course", game.default_course)
            course = own_course(game, name) if name in game.courses else shipped_course(name)
    if course.game != game.name:
        raise BadInput(
            tr("that course is for {game}", game=course.game),
            tr("Choose one for {game}", game=game.title),
        )
    return course


def chosen_options(game: Game, form: Form) -> Any:
    """A switch is posted as a hidden `false`, which its ticked box then overrides."""
    typed = {
        option.name: form.fields.get(f"option-{option.name}", "")
        for option in list_options(game.options_type)
    }
    settings = {name: read_value(text) for name, text in typed.items() if text.strip()}
    for name, option in file_options(game.options_type).items():
        if name in form.uploads:
            file_name, data = form.uploads[name]
            with at(file_name):
                settings[name] = parse_option(option, data)
    return game.options(settings)
