"""Lays a grid of pages over a board, so that as few as possible hold anything."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import product
from math import ceil, dist, floor
from string import ascii_uppercase
from typing import NamedTuple

Disc = tuple[complex, float]
Cell = tuple[int, int]
"""A cell is a row and a column."""

SIDES = ((-1, 0), (0, -1), (1, 0), (0, 1))
_SHIFTS = 10
"""So many placings of the grid are tried, each way."""


class Tiling(NamedTuple):
    """This is a grid of pages over a board, in the drawing's units."""

    origin: complex
    tile: complex
    cells: tuple[Cell, ...]
    turned: bool
    """It says whether a tile lies on its side on the page."""

    def corner(self, cell: Cell) -> complex:
        return self.origin + complex(cell[1] * self.tile.real, cell[0] * self.tile.imag)

    @property
    def shape(self) -> Cell:
        return 1 + max(row for row, _ in self.cells), 1 + max(col for _, col in self.cells)

    @property
    def extent(self) -> complex:
        return self.corner(self.shape) - self.origin


def label(cell: Cell) -> str:
    """Rows are lettered and columns numbered: A1, B1, and after Z1, AA1."""
    row, letters = cell[0] + 1, ""
    while row:
        row, letter = divmod(row - 1, 26)
        letters = ascii_uppercase[letter] + letters
    return f"{letters}{cell[1] + 1}"


@lru_cache(maxsize=128)
def tiled(needed: tuple[Disc, ...], window: complex) -> Tiling:
    """Return tiles that hold every disc, with the page upright or on its side."""
    near = complex(min(c.real - r for c, r in needed), min(c.imag - r for c, r in needed))
    far = complex(max(c.real + r for c, r in needed), max(c.imag + r for c, r in needed))
    across, down = [(c.real, r) for c, r in needed], [(c.imag, r) for c, r in needed]
    tries = []
    for tile, turned in _either_way(window):
        centred = _centred(near, far - near, tile, turned).origin
        origins = [centred - tile * shift / _SHIFTS for shift in range(_SHIFTS)]
        by_column = {at.real: _spans(across, at.real, tile.real) for at in origins}
        by_row = {at.imag: _spans(down, at.imag, tile.imag) for at in origins}
        for (x, columns), (y, rows) in product(by_column.items(), by_row.items()):
            blocks = set(zip(rows, columns, strict=True))
            cells = {cell for block in blocks for cell in product(*block)}
            tries.append(_closed_up(cells, complex(x, y), tile, turned))
    return min(tries, key=_cost)


def joined(tiling: Tiling) -> Tiling:
    """Add the tiles that join any outlying one to the rest, edge to edge, so it can be glued on."""
    cells = set(tiling.cells)
    while apart := cells - (reached := _reached(cells)):
        near, far = min(product(sorted(reached), sorted(apart)), key=lambda pair: dist(*pair))
        (top, bottom), (left, right) = map(sorted, zip(near, far, strict=True))
        cells |= {(row, near[1]) for row in range(top, bottom + 1)}
        cells |= {(far[0], column) for column in range(left, right + 1)}
    return tiling._replace(cells=tuple(sorted(cells)))


def _reached(cells: set[Cell]) -> set[Cell]:
    reached, edge = set[Cell](), {min(cells)}
    while edge:
        reached |= edge
        beside = {(row + down, col + across) for row, col in edge for down, across in SIDES}
        edge = (beside & cells) - reached
    return reached


def _cost(tiling: Tiling) -> int:
    """A gap counts as a third of a page: a sliver that juts out takes table, and is fiddly."""
    rows, columns = tiling.shape
    return 2 * len(tiling.cells) + rows * columns


def whole(extent: complex, window: complex) -> Tiling:
    """Tile the full rectangle, scenery and all."""
    tries = (_centred(0j, extent, tile, turned) for tile, turned in _either_way(window))
    return min(tries, key=lambda each: len(each.cells))


def _either_way(window: complex) -> tuple[tuple[complex, bool], ...]:
    return (window, False), (complex(window.imag, window.real), True)


def _centred(corner: complex, extent: complex, tile: complex, turned: bool) -> Tiling:
    rows, columns = ceil(extent.imag / tile.imag), ceil(extent.real / tile.real)
    spare = complex(columns * tile.real, rows * tile.imag) - extent
    return Tiling(corner - spare / 2, tile, tuple(product(range(rows), range(columns))), turned)


def _spans(reaches: Sequence[tuple[float, float]], origin: float, step: float) -> list[range]:
    """Return the tiles that each disc reaches, along one axis."""
    return [
        range(floor((at - radius - origin) / step), floor((at + radius - origin) / step) + 1)
        for at, radius in reaches
    ]


def _closed_up(cells: set[Cell], origin: complex, tile: complex, turned: bool) -> Tiling:
    """Count the cells from the first row and column that hold anything."""
    top, left = min(row for row, _ in cells), min(column for _, column in cells)
    moved = tuple(sorted((row - top, column - left) for row, column in cells))
    return Tiling(origin + complex(left * tile.real, top * tile.imag), tile, moved, turned)
