"""Rule 1.3: who stands in which row of the grid, on screen or at a real table."""

from collections.abc import Sequence

SPACING = 1.5


def rows_of(widths: Sequence[float], line: float) -> list[range]:
    """Return the places in each row, the pole first, behind a starting line so wide."""
    rows, first = [], 0
    for last in range(1, len(widths) + 1):
        if last == len(widths) or breadth(widths[first : last + 1]) > line:
            rows.append(range(first, last))
            first = last
    return rows


def breadth(widths: Sequence[float]) -> float:
    return sum(width + SPACING for width in widths) - SPACING
