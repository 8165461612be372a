from pacenote.core.chance import percent
from pacenote.core.errors import Keys
from pacenote.core.game import Course
from pacenote.games.bobsleigh import notation
from pacenote.games.bobsleigh.course import Kind, Track
from pacenote.games.bobsleigh.drawing import Board, board
from pacenote.games.bobsleigh.drawing.mountain import SNOW
from pacenote.games.bobsleigh.drawing.route import HALF_WIDTH, Bend, Route
from pacenote.games.bobsleigh.odds import number_chances, run_odds
from pacenote.games.bobsleigh.options import Options
from pacenote.games.bobsleigh.random_track import PLACES
from pacenote.games.bobsleigh.rules import ordering
from pacenote.games.bobsleigh.rules.competition import Setup
from pacenote.games.bobsleigh.ui.web.overlay import slip, take_words
from pacenote.kit import svg
from pacenote.kit.editor import marks
from pacenote.kit.editor.dangers import signs
from pacenote.kit.editor.interface import Edit, EditorUI, Showing, Study, verbs
from pacenote.kit.editor.state import EditorState
from pacenote.kit.web.table import BoardArt
from pacenote.kit.web.templating import render

_KINDS: dict[Kind, str] = {
    "standard": "One d6: any line is as likely.",
    "easy": "An average die: mostly 3 or 4.",
    "low": "The lower of 2d6.",
    "high": "The higher of 2d6.",
    "combination": "Two best lines, and both count.",
    "slingshot": "One d6, and any gain or penalty is a hundredth larger.",
}

_BLANK = """\
format = 1
game = "bobsleigh"
name = "New Run"
corners = [
  { name = "Alder", kind = "standard" },
]
"""


def _add(editing: EditorState[Track], edit: Edit) -> Keys:
    """A numbered name would be wrong as soon as the corners were reordered."""
    taken = {corner.name.casefold() for corner in editing.layout.corners}
    name = next((place for place in PLACES if place.casefold() not in taken), "Corner")
    return editing.insert(edit.keys, {"name": name, "kind": edit.value})


def _drop(editing: EditorState[Track], edit: Edit) -> Keys:
    drawn = board(editing.layout)
    gaps = [
        min(abs(drawn.route.points[bend.apex] - edit.at), abs(sign.centre - edit.at))
        for bend, sign in zip(drawn.route.bends, drawn.signs, strict=True)
    ]
    editing.draft.move(edit.keys, nearest := gaps.index(min(gaps)))
    return "corners", nearest


class BobsleighEditor(EditorUI[Track]):
    noun = "run"
    reflows = True
    blank = _BLANK
    verbs = verbs(_add, _drop)

    def show(self, editing: EditorState[Track]) -> Showing:
        drawn = board(editing.layout)
        route = drawn.route
        places: dict[Keys, complex] = {
            ("corners", index): route.points[bend.apex] for index, bend in enumerate(route.bends)
        }
        chances = {kind: number_chances(kind) for kind in _KINDS}
        panel = render("bobsleigh/editor.html", editing=editing, kinds=_KINDS, chances=chances)
        art = BoardArt("run", route.size.real, route.size.imag, SNOW, drawn.art)
        return Showing(art, _handles(editing, drawn), panel, places)

    def study(self, course: Course[Track]) -> Study:
        """Solve a first bob's best single run, as `solve` has it."""
        from pacenote.games.bobsleigh.solver.planner import Lessons, Planner  # It needs Numba.

        track = course.layout
        setup, bob = Setup(track, Options(runs=1)), ordering.new_bob(track, 1)
        best = Planner(setup, Lessons.none(setup)).plans(bob)[0]
        odds, drawn = run_odds(setup, bob, best.orders), board(track)
        takes = [take_words(take, ()) for take in best.orders.corners]
        worst = max(corner.adjustment for corner in odds.corners)
        overlay, dangers, route = [], [], drawn.route
        for index, corner in enumerate(odds.corners):
            overlay.append(slip(drawn.signs[index], takes[index], svg.YELLOW, svg.INK))
            if corner.crash or 0 < corner.adjustment == worst:
                cost = f"costs {float(corner.adjustment) / 100:.3f} s"
                words = f"{percent(corner.crash)} crash" if corner.crash else cost
                dangers.append((route.points[route.bends[index].apex], words))
        # Each plate has its slip beneath it.
        plates = [(sign.top_left + sign.size / 2 + 15j, sign.size + 30j) for sign in drawn.signs]
        overlay += signs(dangers, route.size, route.points[::3], HALF_WIDTH, _gaps(route), plates)
        figures = (
            ("Par for a run", f"{best.total / 100:.2f} s"),
            ("Crash risk", percent(odds.crash)),
        )
        notes = render(
            "bobsleigh/editor_notes.html",
            rows=zip(track.corners, takes, odds.corners, strict=True),
            orders=notation.write_orders(best.orders),
        )
        return Study(figures, "".join(overlay), notes)


def _handles(editing: EditorState[Track], drawn: Board) -> str:
    route, parts = drawn.route, []
    for index, (bend, sign) in enumerate(zip(route.bends, drawn.signs, strict=True)):
        keys = "corners", index
        plate = marks.target(marks.rectangle(sign.top_left, sign.size))
        ice = marks.target(_outline(route, bend))
        parts.append(marks.handle(editing, keys, plate, ice, drag=Edit("drop", keys)))
    if editing.has_room("corners"):
        for index, at in enumerate(_gaps(route)):
            add = Edit("add", ("corners", index), "standard")
            parts.append(marks.plus(at, add, "Add a corner here"))
    return "".join(parts)


def _gaps(route: Route) -> list[complex]:
    """Return the middle of each straight, where a corner can be added."""
    exits = [route.start, *(bend.exit for bend in route.bends)]
    entries = [*(bend.entry for bend in route.bends), route.finish]
    return [route.points[(begin + end) // 2] for begin, end in zip(exits, entries, strict=True)]


def _outline(route: Route, bend: Bend) -> list[complex]:
    along, reach = range(bend.entry, bend.exit + 1), HALF_WIDTH + 12
    return [route.beside(n, reach) for n in along] + [route.beside(n, -reach) for n in along[::-1]]
