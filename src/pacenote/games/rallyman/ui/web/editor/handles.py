"""What can be pointed at on the board, and where each part of the file lies on it."""

from cmath import rect
from collections.abc import Iterator
from itertools import groupby
from math import radians
from operator import attrgetter

from pacenote.core.errors import Keys
from pacenote.games.rallyman.course import Rally, short_landings
from pacenote.games.rallyman.drawing.pieces import SPACE
from pacenote.games.rallyman.ui.web.editor.sketch import GAP, Sketch, Span
from pacenote.games.rallyman.ui.web.editor.words import title_of
from pacenote.kit import svg
from pacenote.kit.editor import marks
from pacenote.kit.editor.interface import Edit
from pacenote.kit.editor.keys import within
from pacenote.kit.editor.state import EditorState

_RULER = 8
"""These are spaces that the ruler shows each way."""


def places(sketch: Sketch) -> dict[Keys, complex]:
    """A part lies at its first space, which stays put as it grows."""
    found: dict[Keys, complex] = {sketch.holder: sketch.at(0)}
    for span in sketch.spans:
        for keys in (span.keys, span.written):
            found.setdefault(keys, sketch.at(span.places[0]))
    # A leg's fault is pinned on the bump that has it.
    for index in short_landings([span.part for span in sketch.spans]):
        found[sketch.spans[index].keys] = sketch.at(sketch.spans[index].places[0])
    # An itinerary's is pinned where the first route is missing.
    for span in reversed(sketch.spans):
        if span.keys[-1] == "itinerary" and span.part == GAP:
            found[span.keys] = sketch.at(span.places[0])
    return found


def handles(editing: EditorState[Rally], sketch: Sketch) -> Iterator[str]:
    shortcuts = {
        space.place: svg.polygon(complex(*point) for point in spot.outline)
        for space, spot in zip(sketch.road.spaces, sketch.board.spots, strict=True)
        if space.kind == "shortcut"
    }
    for keys, group in groupby(sketch.spans, attrgetter("keys")):
        spans = list(group)
        covered = range(spans[0].places.start, spans[-1].places.stop)
        tracks = "".join(shortcuts.get(place, "") for place in covered)
        shapes = [
            marks.title(title_of(spans[0].part)) if "road" in keys else "",
            marks.target(sketch.board.verge(covered, 9)),
            svg.fill(tracks, "transparent") if tracks else "",
        ]
        movable = "road" in keys and not spans[0].part.straight
        yield marks.handle(editing, keys, *shapes, drag=Edit("drop", keys) if movable else None)
    for span in sketch.spans:
        if span.part.straight and "road" in span.keys and within(editing.picked, span.keys):
            yield _grip(editing, sketch, span)


def end_of(sketch: Sketch, span: Span) -> tuple[complex, complex]:
    """Return where a straight ends, and one space further the way that it points."""
    spot = sketch.board.spots[sketch.road.places[span.places[-1]].id]
    step = rect(SPACE, radians(spot.heading))
    return complex(spot.x, spot.y) + step / 2, step


def _grip(editing: EditorState[Rally], sketch: Sketch, span: Span) -> str:
    """It pulls a straight longer or shorter, along a ruler that shows while it is held."""
    (end, step), length = end_of(sketch, span), len(span.places)
    turned = svg.placed(0j, step / SPACE)
    arrows = svg.fill("M-10 0l7-6v12zM10 0l-7-6v12z", svg.INK, transform=turned)
    title = marks.title("Drag to change the length")
    knob = marks.reach(14), svg.tag("circle", r=13), arrows
    grip = marks.steady(end, title, *knob, class_="grip")
    reach = range(max(-_RULER, 1 - length), _RULER + 1)
    edge = svg.stroke(svg.line([end + step * reach[0], end + step * reach[-1]]), svg.INK, 4)
    dot = svg.disc(0j, 10, svg.INK)
    ticks = (
        marks.steady(end + step * n, dot, svg.text(str(length + n), 0j, 13, "#fff")) for n in reach
    )
    ruler = svg.tag("g", edge, *ticks, class_="ruler")
    pull = marks.handle(editing, span.keys, grip, drag=Edit("pull", span.keys))
    return svg.tag("g", svg.lettering(ruler), pull, id="pull")
