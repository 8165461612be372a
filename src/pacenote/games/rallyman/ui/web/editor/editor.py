"""What the shared editor asks of Rallyman."""

from collections.abc import Iterable
from functools import partial

from pacenote.core.errors import BadInput, Keys
from pacenote.core.game import Course
from pacenote.games.rallyman import shipped
from pacenote.games.rallyman.course import SLIDE_SPACES, Rally, code_of, find_zone, itinerary_of
from pacenote.games.rallyman.course_check import faults_of
from pacenote.games.rallyman.drawing import stage_svg
from pacenote.games.rallyman.road import roads
from pacenote.games.rallyman.ui.web.editor import (
    board_edits,
    rally_edits,
    road_edits,
    sketch,
    words,
)
from pacenote.games.rallyman.ui.web.editor.handles import handles, places
from pacenote.games.rallyman.ui.web.editor.study import study_of
from pacenote.kit.editor.draft import Draft
from pacenote.kit.editor.interface import Edit, EditorUI, Showing, Study
from pacenote.kit.editor.keys import write_keys
from pacenote.kit.editor.state import EditorState
from pacenote.kit.web.table import BoardArt
from pacenote.kit.web.templating import render

_BLANK = """\
format = 1
game = "rallyman"
name = "New Rally"

[[stages]]
name = "Stage 1"
road = [
  { straight = 4 },
]
"""


class RallymanEditor(EditorUI[Rally]):
    noun = "rally"
    reflows = True
    blank = _BLANK
    verbs = road_edits.VERBS | rally_edits.VERBS | board_edits.VERBS

    def faults(self, layout: Rally) -> Iterable[BadInput]:
        return faults_of(layout, shipped.zones())

    def show(self, editing: EditorState[Rally]) -> Showing:
        rally = editing.layout
        shown = sketch.sketch_of(rally, editing.picked)
        holder, path, drawn = shown.holder, write_keys(shown.holder), shown.board
        stage, zones = sketch.stage_at(rally, holder), sketch.zones_of(rally)
        legs = (
            leg for n in range(len(rally.stages)) for leg in sketch.legs_at(rally, ("stages", n))
        )
        crossers = (keys for keys, leg in legs if sketch.route_keys(rally, leg) == holder)
        panel = render(
            "rallyman/editor.html",
            editing=editing,
            rally=rally,
            holder=holder,
            here=path,
            stage=stage,
            zones=zones,
            code_of=code_of,
            published=itinerary_of(stage.via, zones),
            typed_legs=sketch.typed_legs(rally, stage),
            crossers={keys[1]: write_keys(keys) for keys in crossers},
            crossing=partial(sketch.crossing, rally),
            route_path=lambda leg: write_keys(sketch.route_keys(rally, leg)),
            legible=sketch.legible,
            words=words,
            slide_spaces=SLIDE_SPACES,
        )
        art = BoardArt(path, drawn.width, drawn.height, drawn.ground, drawn.art)
        return Showing(art, "".join(handles(editing, shown)), panel, places(shown))

    def tidy(self, draft: Draft, edit: Edit) -> None:
        if edit.do == "set":
            road_edits.tidy(draft, edit.keys)

    def studied(self, layout: Rally, picked: Keys) -> Rally:
        stage = sketch.stage_at(layout, sketch.holder_of(layout, picked))
        zones = dict.fromkeys(find_zone(layout.zones, leg.zone) for leg in stage.via)
        return Rally(stage.name, (stage,), tuple(zones))

    def picture(self, course: Course[Rally]) -> str:
        return stage_svg(roads(course.layout)[0])

    def study(self, course: Course[Rally]) -> Study:
        return study_of(course.layout)
