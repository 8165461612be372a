"""What best play makes of the road on the board."""

from collections import defaultdict
from collections.abc import Iterator
from fractions import Fraction

from pacenote.core.chance import percent
from pacenote.core.errors import BadInput
from pacenote.games.rallyman.course import Rally, short_landings
from pacenote.games.rallyman.drawing.pieces import SPACE
from pacenote.games.rallyman.narration import where
from pacenote.games.rallyman.options import Options
from pacenote.games.rallyman.ui.web.editor.sketch import Sketch, sketch_of
from pacenote.games.rallyman.ui.web.editor.words import title_of
from pacenote.games.rallyman.ui.web.pace_notes import ideal_line
from pacenote.kit.editor.dangers import signs
from pacenote.kit.editor.interface import Study
from pacenote.kit.times import clock
from pacenote.kit.web.templating import render

_DANGER = 0.01
"""This is the share of drives that must go wrong at a place for it to have a warning."""
_MOST_WARNINGS = 4


def study_of(rally: Rally) -> Study:
    """Solve a rally of one stage, which may be a route whose last bump lands in the next leg."""
    from pacenote.games.rallyman.solver.notes import pace_notes  # It needs Numba.

    if short_landings(rally.stages[0].road):
        problem = "this route cannot be driven alone, as a bump has no landing"
        raise BadInput(problem, "Follow it with three straight spaces")
    sketch, notes = sketch_of(rally, ()), pace_notes(rally, Options(), None, None)
    road, losses = sketch.road, defaultdict[int, float](float)
    for danger in notes.spread.dangers:
        losses[road.spaces[danger.space].place] += danger.chance
    worst = sorted(losses.items(), key=lambda each: -each[1])[:_MOST_WARNINGS]
    figures = [
        ("Estimated par" if notes.estimate else "Par", clock(notes.par)),
        ("Ideal line", clock(notes.ideal)),
        ("Tyres", notes.tyres.capitalize()),
        ("Losses in 100 drives", f"{100 * sum(losses.values()):.0f}"),
    ]
    steps = [step for call in notes.line for step in call.steps]
    taken = {
        road.spaces[step.space].place: (road.spaces[step.space].kind, step.gear) for step in steps
    }
    page = render(
        "rallyman/editor_notes.html",
        road=road,
        notes=notes,
        worst=[(where(road, road.places[place].id), chance) for place, chance in worst],
        corners=[(space, taken.get(space.place)) for space in road.places if space.corner],
        title=title_of,
        share=lambda chance: percent(Fraction(chance)),
    )
    line = str(ideal_line(sketch.board, notes))
    overlay = line + sketch.board.notes() + "".join(_warnings(sketch, worst))
    return Study(figures, overlay, page)


def _warnings(sketch: Sketch, worst: list[tuple[int, float]]) -> Iterator[str]:
    road = map(sketch.at, range(len(sketch.road.places)))
    bad = [(sketch.at(at), f"{chance:.0%} lose it") for at, chance in worst if chance >= _DANGER]
    return signs(bad, complex(sketch.board.width, sketch.board.height), road, SPACE)
