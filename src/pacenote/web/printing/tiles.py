"""Draws a board's tiles and their map. A tile's own units are millimetres."""

from math import ceil
from typing import NamedTuple

from markupsafe import Markup

from pacenote.kit import svg
from pacenote.kit.printing.interface import INCH, PrintedBoard
from pacenote.kit.printing.tiling import SIDES, Cell, Disc, Tiling, label
from pacenote.kit.svg import INK

_BLEED = 1.5
"""The picture runs on past the cut, so that a wobble leaves no white."""
_RIM = 5.0
_FOOT = 8.0


class Paper(NamedTuple):
    label: str
    room: complex
    """It lies within margins of 10 mm, with a little to spare for the browser's rounding."""

    @property
    def window(self) -> complex:
        """Return the size of a tile, once it is trimmed."""
        return self.room - complex(2 * _RIM, 2 * _RIM + _FOOT)


PAPERS = {"a4": Paper("A4", 189 + 275j), "letter": Paper("Letter", 195 + 257j)}


def frame_of(board: PrintedBoard) -> complex:
    """Return its size in whole units, since a browser rounds the size of a picture."""
    return complex(ceil(board.extent.real), ceil(board.extent.imag))


def _view(corner: complex, extent: complex) -> str:
    return f"{corner.real:.3f} {corner.imag:.3f} {extent.real:.3f} {extent.imag:.3f}"


def _image(board: PrintedBoard, address: str) -> str:
    """Every tile shows the one file. Copies of it in the page would choke a browser."""
    frame = frame_of(board)
    return svg.tag("image", href=address, width=frame.real, height=frame.imag)


def tile(board: PrintedBoard, address: str, tiling: Tiling, cell: Cell, paper: Paper) -> Markup:
    window = paper.window
    size = complex(window.imag, window.real) if tiling.turned else window
    bleed = _BLEED * (1 + 1j)
    beyond = bleed * tiling.tile.real / size.real
    shown = svg.tag(
        "svg",
        _image(board, address),
        x=-_BLEED,
        y=-_BLEED,
        width=size.real + 2 * _BLEED,
        height=size.imag + 2 * _BLEED,
        viewBox=_view(tiling.corner(cell) - beyond, tiling.tile + 2 * beyond),
    )
    middle, reach = tiling.corner(cell) + tiling.tile / 2, abs(tiling.tile) / 2
    near = [disc for disc in board.needed if abs(disc[0] - middle) < reach + disc[1]]
    joins = (
        _join(size, side, label(beside), _clear_places(near, tiling, cell, side))
        for side in SIDES
        if (beside := (cell[0] + side[0], cell[1] + side[1])) in tiling.cells
    )
    place = svg.placed(complex(_RIM + window.real * tiling.turned, _RIM), 1j**tiling.turned)
    drawn = svg.tag(
        "svg",
        svg.lettering(
            svg.tag("g", shown, _trim_marks(size), *joins, transform=place),
            _foot(board.title, label(cell), paper.room),
        ),
        viewBox=_view(0j, paper.room),
        width=f"{paper.room.real:g}mm",
        height=f"{paper.room.imag:g}mm",
        role="img",
        aria_label=f"{board.title}, tile {label(cell)}",
    )
    return Markup(drawn)


def _trim_marks(size: complex) -> str:
    marks = "".join(
        svg.line([corner + way * 0.6, corner + way * _RIM])
        for x, across in ((0, -1), (size.real, 1))
        for y, down in ((0, -1j), (size.imag, 1j))
        for corner in [complex(x, y)]
        for way in (across, down)
    )
    return svg.stroke(marks, "#fff", 0.7) + svg.stroke(marks, "#000", 0.2)


def _clear_places(near: list[Disc], tiling: Tiling, cell: Cell, side: Cell) -> list[float]:
    """Return, near each end of an edge, a share of its length where a target hides least."""
    tile = tiling.tile
    middle = tiling.corner(cell) + complex(tile.real * (1 + side[1]), tile.imag * (1 + side[0])) / 2
    along = tile.real if side[0] else tile.imag * 1j

    def covers(share: float) -> bool:
        at = middle + along * share
        return any(abs(at - centre) < radius for centre, radius in near)

    return [min((end * n / 20 for n in range(9, 2, -1)), key=covers) for end in (-1, 1)]


def _join(size: complex, side: Cell, beside: str, shares: list[float]) -> str:
    """Draw two targets that the next tile completes, and its name. Tops and lefts are cut."""
    out = complex(side[1], side[0])
    middle = size / 2 + complex(out.real * size.real, out.imag * size.imag) / 2
    along = size.real if side[0] else size.imag * 1j
    cut = sum(side) < 0
    words = f"Cut between the corner marks, and lay over {beside}" if cut else f"{beside} goes here"
    upright = 1 if side[0] else -1j
    note = svg.text(words, 0j, 2.5, INK, font_weight=400)
    targets = "".join(
        svg.put(
            middle + along * share,
            svg.disc(0j, 1.5, "#fff", stroke="#000", stroke_width=0.15),
            svg.fill("M0 0V-1.5A1.5 1.5 0 0 1 1.5 0zV1.5A1.5 1.5 0 0 1-1.5 0z", "#000"),
        )
        for share in shares
    )
    return targets + svg.put(middle + out * 3.3, note, heading=upright)


def _foot(title: str, name: str, room: complex) -> str:
    base = complex(0, room.imag - _FOOT / 2)
    letters = svg.size_to_fit(title, 82, 3.6)
    rules = ""
    for left, length, words in ((-88, 2 * INCH, "2 inches"), (-30, 25, "25 mm")):
        start = base + room.real + left + 1j
        bar = f"M{start.real:g} {start.imag - 1.5:g}v3m0-1.5h{length:g}m0-1.5v3"
        rules += svg.stroke(bar, "#000", 0.25)
        rules += svg.text(words, start + length / 2 - 1.8j, 2.5, INK, font_weight=400)
    return (
        svg.text(name, base + 2, 6.5, INK, text_anchor="start")
        + svg.text(title, base + 5 + svg.text_width(name, 6.5), letters, INK, text_anchor="start")
        + rules
    )


def assembly_map(board: PrintedBoard, address: str, tiling: Tiling) -> Markup:
    """Draw the board under its grid. What is not printed is veiled."""
    rows, columns = tiling.shape
    unit = max(tiling.extent.real, tiling.extent.imag) / 400
    letters = min(min(tiling.tile.real, tiling.tile.imag) / 4, 9 * unit)
    veils, tiles = [], []
    for cell in ((row, column) for row in range(rows) for column in range(columns)):
        corner = tiling.corner(cell)
        if cell not in tiling.cells:
            veils.append(svg.box(corner, tiling.tile, "#fff", opacity=0.88))
            continue
        tag = complex(svg.text_width(label(cell), letters) + letters * 0.6, letters * 1.4)
        tiles += [
            svg.box(corner, tiling.tile, "none", stroke=INK, stroke_width=unit),
            svg.box(corner, tag, INK),
            svg.text(label(cell), corner + tag / 2, letters, "#fff"),
        ]
    shown = svg.tag(
        "svg",
        _image(board, address),
        x=tiling.origin.real,
        y=tiling.origin.imag,
        width=tiling.extent.real,
        height=tiling.extent.imag,
        viewBox=_view(tiling.origin, tiling.extent),
    )
    rim = unit * (1 + 1j)
    drawn = svg.tag(
        "svg",
        shown,
        svg.lettering(*veils, *tiles),
        class_="assembly",
        viewBox=_view(tiling.origin - rim, tiling.extent + 2 * rim),
        role="img",
        aria_label=f"How the {len(tiling.cells)} tiles of {board.title} go together",
    )
    return Markup(drawn)
