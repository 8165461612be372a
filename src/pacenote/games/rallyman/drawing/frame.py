"""The board as a thing on a table: its shadow, its card edge, its title and its legend."""

from collections.abc import Callable
from functools import partial

from pacenote.core.language import tr_later, tr_n, translated
from pacenote.games.rallyman.drawing import roadside, signs
from pacenote.games.rallyman.drawing.canvas import BORDER, Canvas
from pacenote.games.rallyman.drawing.surface import note_plate
from pacenote.kit import svg
from pacenote.kit.svg import INK, PAPER, RED, box, tag

TABLE = "#2b2622"

_INSET = 12.0
_LEGEND: tuple[tuple[Callable[[complex], str], str], ...] = (
    (partial(note_plate, "inside", note=2), tr_later("Inside")),
    (partial(note_plate, "slide", note=3), tr_later("Slide")),
    (partial(note_plate, "shortcut", note=3), tr_later("Shortcut")),
    (lambda centre: note_plate("bump", centre + 3j, 4), tr_later("Bump")),
    (partial(roadside.damage_mark, 1), tr_later("Damage 1")),
    (partial(roadside.damage_mark, 2), tr_later("Damage 2")),
    (signs.stopwatch, tr_later("Checkpoint")),
)


def mounted(canvas: Canvas, landscape: str) -> str:
    """Draw the landscape, cut to the border and mounted on card."""
    corner, size = _INSET * (1 + 1j), canvas.size - 2 * _INSET * (1 + 1j)
    inner, window = BORDER * (1 + 1j), canvas.size - 2 * BORDER * (1 + 1j)
    clip = canvas.define("window", "clipPath", box(inner, window, INK, rx=6))
    return svg.layers(
        *(
            box(corner - n * (1 + 1j) + 4j, size + n * (2 + 2j), "#00000022", rx=14 + n)
            for n in (2, 5, 8)
        ),
        box(corner + 4j, size, "#a08d69", rx=14),
        box(corner, size, PAPER, rx=14),
        tag("g", landscape, clip_path=f"url({clip})"),
        box(inner, window, "none", rx=6, stroke=INK, stroke_width=2),
        _title(canvas),
        _legend(canvas),
    )


def _title(canvas: Canvas) -> str:
    """Draw a rally plate, pinned over the top border."""
    road = canvas.ribbon.road
    size = svg.size_to_fit(road.name, 520, 26)
    half = max(svg.text_width(road.name, size) / 2 + 28, 80)
    plate = f"M{-half:.0f} 0H{half:.0f}v34q0 12-12 14L0 58L{12 - half:.0f} 48q-12-2-12-14z"
    spaces = tr_n("{n} space", "{n} spaces", road.length).upper()
    return svg.put(
        complex(canvas.size.real / 2, _INSET + 7),
        svg.fill(plate, "#00000040", transform="translate(2 3)"),
        svg.fill(plate, RED, stroke="#fff", stroke_width=2.5, stroke_linejoin="round"),
        svg.fitted(road.name, 20j, size, "#fff"),
        svg.text(spaces, 44j, 10, "#fff", letter_spacing=1.5),
    )


def _legend(canvas: Canvas) -> str:
    entries, x = "", 0.0
    for icon, english in _LEGEND:
        label = translated(english)
        entries += icon(complex(x + 14, 0))
        entries += svg.text(label, complex(x + 34, 0), 15, INK, text_anchor="start")
        x += svg.text_width(label, 15) + 62
    left = complex((canvas.size.real - 0.85 * x) / 2, canvas.size.imag - (BORDER + _INSET) / 2)
    return svg.put(left, entries, heading=0.85)
