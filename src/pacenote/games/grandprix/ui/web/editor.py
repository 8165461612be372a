from collections.abc import Iterable, Iterator
from statistics import fmean
from typing import TYPE_CHECKING

from msgspec.structs import replace

from pacenote.core.errors import BadInput, Keys
from pacenote.core.game import Course
from pacenote.games.grandprix.course import Hazard, Track, faults_of
from pacenote.games.grandprix.drawing import board
from pacenote.games.grandprix.drawing.markers import plate_for
from pacenote.games.grandprix.drawing.oval import HALF_WIDTH, Oval
from pacenote.games.grandprix.drawing.palette import CHALK, SPEED_COLOURS
from pacenote.games.grandprix.effects import MOST_MODIFIER, SPEEDS, Effect, read_effect
from pacenote.games.grandprix.random_track import MARKERS
from pacenote.kit import svg
from pacenote.kit.editor import marks
from pacenote.kit.editor.dangers import signs
from pacenote.kit.editor.interface import Edit, EditorUI, Showing, Study, verbs
from pacenote.kit.editor.state import EditorState
from pacenote.kit.web.table import BoardArt
from pacenote.kit.web.templating import render

if TYPE_CHECKING:
    from pacenote.games.grandprix.solver.practice import Practice

_CHECKS = (Effect("check", n) for n in range(MOST_MODIFIER, -MOST_MODIFIER - 1, -1))
_EFFECTS = {
    "clear": "Clear",
    "wear": "Wear: lose 1",
    "stop": "Stop here",
    **{str(check): check.label.capitalize() for check in _CHECKS},
}
_READY_MADE = [
    {"name": name, "high": high, "controlled": controlled}
    for name, high, controlled in (*MARKERS, ("Ramp", "clear", "check-2"))
]
_DANGER = 0.02
"""This is the share of cars that must crash in a space for it to have a warning."""
_MOST_WARNINGS = 4

_BLANK = """\
format = 1
game = "grandprix"
name = "New Oval"
length = 24
control = 9
"""


def _place(editing: EditorState[Track], edit: Edit) -> Keys:
    """The new marker is like the one that is picked."""
    chosen = editing.index("hazards")
    like = None if chosen is None else editing.draft.get(("hazards", chosen))
    return _put_marker(editing, like, _pointed_at(editing.layout, edit.at))


def _add(editing: EditorState[Track], edit: Edit) -> Keys:
    track, chosen = editing.layout, editing.index("hazards")
    after = 0 if chosen is None else track.hazards[chosen].space
    if not (free := [n for n in range(1, track.length + 1) if n not in track.markers()]):
        raise BadInput("every space has a marker", "Remove one, or lengthen the track")
    return _put_marker(editing, edit.value, next((n for n in free if n > after), free[0]))


def _drop(editing: EditorState[Track], edit: Edit) -> Keys:
    keys, space = (*edit.keys, "space"), _pointed_at(editing.layout, edit.at)
    if space != editing.draft.get(keys):
        editing.draft.put(keys, _vacant(editing.layout, space))
    return edit.keys


def _pointed_at(track: Track, at: complex) -> int:
    """A marker may be held by its plate, which stands beside its space."""
    oval = Oval(track.length)
    return min(range(1, track.length + 1), key=lambda n: abs(oval.at(oval.middle(n)) - at))


def _vacant(track: Track, space: int) -> int:
    if there := track.markers().get(space):
        raise BadInput(f"space {space} has a marker already, {there.name}", "Choose an empty one")
    return space


def _put_marker(editing: EditorState[Track], like: object, space: int) -> Keys:
    track, marker = editing.layout, like if isinstance(like, dict) else _READY_MADE[0]
    rest = {key: value for key, value in marker.items() if key.casefold() != "space"}
    later = (n for n, hazard in enumerate(track.hazards) if hazard.space > space)
    keys = "hazards", next(later, len(track.hazards))
    return editing.insert(keys, {"space": _vacant(track, space), **rest})


class GrandPrixEditor(EditorUI[Track]):
    noun = "track"
    blank = _BLANK
    verbs = verbs(_place, _add, _drop)

    def faults(self, layout: Track) -> Iterable[BadInput]:
        return faults_of(layout)

    def show(self, editing: EditorState[Track]) -> Showing:
        track = editing.layout
        hazards = [_legible(hazard) for hazard in track.hazards]
        on_track = {h.space: h for h in reversed(hazards) if 1 <= h.space <= track.length}
        drawn = board(replace(track, hazards=tuple(on_track[n] for n in sorted(on_track))))
        oval = drawn.oval
        places: dict[Keys, complex] = {
            ("hazards", index): oval.at(oval.middle(max(hazard.space, 0)))
            for index, hazard in enumerate(hazards)
        }
        panel = render(
            "grandprix/editor.html",
            editing=editing,
            hazards=sorted(enumerate(hazards), key=lambda pair: pair[1].space),
            effects=_EFFECTS,
            ready_made=_READY_MADE,
            label=lambda text: read_effect(text).label,
        )
        art = BoardArt("track", oval.size.real, oval.size.imag, drawn.ground, drawn.art)
        return Showing(art, "".join(_handles(editing, oval, hazards)), panel, places)

    def study(self, course: Course[Track]) -> Study:
        from pacenote.games.grandprix.solver.practice import practise  # It needs NumPy.

        track = course.layout
        practice, oval = practise(track), Oval(track.length)
        cars = 2 * practice.duels
        figures = [
            ("Par", f"{fmean(practice.rounds):.1f} rounds" if practice.rounds else "No finisher"),
            ("Cars that crash", f"{practice.crashes.total() / cars:.0%}"),
        ]
        if practice.pole_score is not None:
            figures.append(("Pole scores", f"{practice.pole_score:.1%}"))
        dangers = (
            (oval.at(oval.middle(space)), f"{crashes / cars:.0%} crash")
            for space, crashes in practice.crashes.most_common(_MOST_WARNINGS)
            if crashes >= _DANGER * cars
        )
        road = (oval.at(distance) for distance in range(0, round(oval.lap), 30))
        plates = [(it.centre, it.size) for it in (plate_for(oval, each) for each in track.hazards)]
        warnings = signs(dangers, oval.size, road, HALF_WIDTH, plates=plates)
        notes = render("grandprix/editor_notes.html", track=track, practice=practice)
        return Study(figures, _ideal_line(oval, practice) + "".join(warnings), notes)


def _legible(hazard: Hazard) -> Hazard:
    """Return it with whatever is not an effect cleared."""
    for speed in SPEEDS:
        try:
            hazard.effect(speed)
        except BadInput:
            hazard = replace(hazard, **{speed: "clear"})
    return hazard


def _handles(editing: EditorState[Track], oval: Oval, hazards: list[Hazard]) -> Iterator[str]:
    place, taken = marks.asks(Edit("place")), {hazard.space for hazard in hazards}
    for space in range(1, oval.length + 1):
        if space not in taken:
            title = marks.title(f"Put a marker on space {space}")
            target = marks.target(oval.outline(space, 3))
            yield svg.tag("g", title, target, data_edit=place, id=f"space-{space}")
    for index, hazard in enumerate(hazards):
        if 1 <= hazard.space <= oval.length:
            keys, plate = ("hazards", index), plate_for(oval, hazard)
            edge = marks.rectangle(plate.centre - plate.size / 2, plate.size)
            shapes = marks.target(oval.outline(hazard.space, 3)), marks.target(edge)
            yield marks.handle(editing, keys, *shapes, drag=Edit("drop", keys))


def _ideal_line(oval: Oval, practice: "Practice") -> str:
    """The line is solid where most cars go at High Speed, and dotted where most hold back."""
    stretches = dict.fromkeys(SPEEDS, "")
    for space, entered in sorted(practice.entered.items()):
        if space <= oval.length:
            speed = SPEEDS[2 * practice.fast[space] < entered]
            stretches[speed] += svg.line(oval.line(*oval.span(space), HALF_WIDTH - 16))
    return svg.layers(
        svg.stroke("".join(stretches.values()), CHALK, 18),
        svg.stroke(stretches["high"], SPEED_COLOURS["high"], 11),
        svg.stroke(stretches["controlled"], SPEED_COLOURS["controlled"], 11, stroke_dasharray="12"),
    )
