"""Reading a draft for its editor, with every fault that can be found."""

from collections.abc import Iterator
from itertools import islice
from typing import Any

from pacenote.core.errors import BadInput, Keys, quoted
from pacenote.core.game import COURSE_FORMAT, BaseGame, C, Course, file_body
from pacenote.core.schema import fold, salvage
from pacenote.core.shape import shape_of
from pacenote.core.wording import sentence
from pacenote.files.lines import line_of
from pacenote.kit.editor.draft import Draft
from pacenote.kit.editor.interface import EditorUI
from pacenote.kit.editor.keys import within
from pacenote.kit.editor.state import EditorState, Fault

_MOST_FAULTS = 30


def read_draft(
    game: BaseGame[C], editor: EditorUI[C], draft: Draft, picked: Keys, check: bool
) -> EditorState[C]:
    """A game's check can be slow, so it is left out before an edit and during a drag."""
    body = {key: value for key, value in draft.data.items() if fold(key) not in ("format", "game")}
    layout, errors = salvage(body, game.course_type)
    errors = [*_heading_faults(game, draft), *errors]
    course = None
    # The other checks would measure the whole course against a stand-in for its size.
    sizeless = any(isinstance(getattr(layout, str(e.keys[0]), None), int) for e in errors if e.keys)
    if check and not sizeless:
        further = list(islice(editor.faults(layout), _MOST_FAULTS))
        try:
            course = Course(game, game.check_course(layout))
        except BadInput as error:
            further.append(error)
        for each in further:
            if not any(_explains(known, each) for known in errors):
                errors.append(each)
    faults = [_fault(game, draft, error) for error in errors[:_MOST_FAULTS]]
    faults.sort(key=lambda fault: fault.line or 0)
    picked = _still_there(layout, picked)
    return EditorState(draft, layout, None if errors else course, tuple(faults), picked)


def _heading_faults(game: BaseGame, draft: Draft) -> Iterator[BadInput]:
    try:
        named, _ = file_body(draft.data, COURSE_FORMAT, "course")
    except BadInput as error:
        yield BadInput(error.problem, error.cure, keys=error.keys or ("format",))
        return
    if fold(named) != game.name:
        problem = f"this is the editor of {game.title}, not of {quoted(named)}"
        yield BadInput(problem, f'Write "{game.name}"', keys=("game",))


def _explains(known: BadInput, error: BadInput) -> bool:
    """A stand-in may itself be found at fault, and one fault may be found twice."""
    if known.place:
        return (known.keys, known.problem) == (error.keys, error.problem)
    return within(known.keys, error.keys) or within(error.keys, known.keys)


def _fault(game: BaseGame, draft: Draft, error: BadInput) -> Fault:
    words = sentence(str(BadInput(error.problem, error.cure)))
    place = shape_of(game.course_type).place(error.keys)[:120]
    return Fault(error.keys, place, words, line_of(draft.text, error.keys))


def _still_there(layout: Any, picked: Keys) -> Keys:
    """Return as much of it as the layout has, so that an editor may index by it."""
    for depth, key in enumerate(picked):
        if isinstance(key, int):
            layout = layout[key] if isinstance(layout, tuple) and key < len(layout) else None
        else:
            fields = getattr(layout, "__struct_fields__", ())
            layout = getattr(layout, key) if key in fields else None
        if layout is None:
            return picked[:depth]
    return picked
