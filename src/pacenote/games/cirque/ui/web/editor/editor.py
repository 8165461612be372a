"""The board, the panel, and which edit is whose."""

from collections.abc import Iterable

from msgspec.structs import replace

from pacenote.core.errors import BadInput, Keys
from pacenote.core.game import Course
from pacenote.core.schema import convert
from pacenote.games.cirque import drawing
from pacenote.games.cirque.course import Circuit
from pacenote.games.cirque.course_check import OMENS, faults_of, laid_out
from pacenote.games.cirque.drawing.pen import toward
from pacenote.games.cirque.packs import standard_pack
from pacenote.games.cirque.ui.web.editor import handles, measures, placing, presets, shaping
from pacenote.games.cirque.ui.web.editor.gathering import gather, strays
from pacenote.games.cirque.ui.web.editor.reaches import reach_of_picked
from pacenote.kit.editor.interface import Edit, EditorUI, Showing, Study, verbs
from pacenote.kit.editor.state import EditorState
from pacenote.kit.web.table import BoardArt
from pacenote.kit.web.templating import render

_BLANK = """\
format = 1
game = "cirque"
name = "New Circuit"
theme = "jungle"
width = 96
depth = 60

[start]
at = [48, 47]
heading = 90
width = 24

[[gates]]
at = [48, 12]
heading = 270
width = 14
"""


def _shift(editing: EditorState[Circuit], edit: Edit) -> Keys:
    """Move it as far as it was dragged, or an inch on the heading that is the value."""
    if edit.value is None:
        start, end = measures.pointed(edit, 2)[:2]
        by = end - start
    else:
        by = toward(convert(edit.value, int) % 360)
    if edit.keys[:1] != ("terrain",):
        return placing.shift(editing, edit.keys, by)
    return (shaping.shift_corner if edit.keys[2:] else shaping.shift)(editing, edit.keys, by)


class CirqueEditor(EditorUI[Circuit]):
    blank = _BLANK
    verbs = verbs(_shift, gather) | placing.VERBS | shaping.VERBS

    def faults(self, layout: Circuit) -> Iterable[BadInput]:
        return faults_of(layout)

    def show(self, editing: EditorState[Circuit]) -> Showing:
        circuit = editing.layout
        drawn, size = laid_out(circuit), drawing.board_size(circuit)
        ground = drawing.ground_colour(circuit)
        art = BoardArt(f"table {size}", size.real, size.imag, ground, drawing.board_art(drawn))
        pack = standard_pack()
        panel = render(
            "cirque/editor.html",
            editing=editing,
            circuit=circuit,
            presets=presets,
            omens=OMENS,
            strays=any(strays(circuit)),
            factions=sorted({conveyance.faction for conveyance in pack.gallery}),
            spoiler_range=pack.figures.spoiler_range,
        )
        overlay = reach_of_picked(editing, drawn) + "".join(handles.handles(editing, drawn))
        return Showing(art, overlay, panel, handles.places(circuit))

    def studied(self, layout: Circuit, picked: Keys) -> Circuit:
        """Leave out what is only for show, so that changing that needs no new study."""
        terrain = tuple(replace(area, name="", look="plain") for area in layout.terrain)
        bare = {"name": "Practice", "description": "", "theme": "jungle", "fortune": ()}
        return replace(layout, terrain=terrain, **bare)

    def study(self, course: Course[Circuit]) -> Study:
        from pacenote.games.cirque.ui.web.editor.study import study  # It needs Numba.

        return study(course)
