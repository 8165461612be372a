"""Danger signs, which stand beside the road and point at their places."""

from cmath import rect
from collections.abc import Iterable, Iterator
from math import hypot, tau
from typing import NamedTuple

from pacenote.kit import svg
from pacenote.kit.editor import marks

LARGEST = 2.3
"""While a sign's words show, a pixel of it covers at most so much board. See editor.css."""

_ASIDE = range(100, 341, 40)
_GAP = 8
_HANDLE = 12 * LARGEST


class _Patch(NamedTuple):
    """It is a box, or a point, with a margin all round."""

    centre: complex
    half: complex = 0j
    margin: float = 0
    weight: int = 1

    def overlap(self, other: "_Patch") -> float:
        apart, both = self.centre - other.centre, self.half + other.half
        across, down = abs(apart.real) - both.real, abs(apart.imag) - both.imag
        gap = hypot(max(across, 0), max(down, 0)) + min(max(across, down), 0)
        return max(other.margin + _GAP - gap, 0) * other.weight


def signs(
    dangers: Iterable[tuple[complex, str]],
    size: complex,
    road: Iterable[complex],
    half_width: float,
    handles: Iterable[complex] = (),
    plates: Iterable[tuple[complex, complex]] = (),
) -> Iterator[str]:
    """Yield a sign for each place and its words, on the nearest open ground of a board of `size`.

    `road` is points along its middle, and each of `plates` is a centre and a size.
    """
    taken = [_Patch(at, margin=half_width) for at in road]
    taken += [_Patch(at, margin=_HANDLE, weight=9) for at in handles]
    taken += [_Patch(at, extent / 2) for at, extent in plates]
    for place, words in dangers:
        half = complex(marks.danger_width(words) / 2, 25) * LARGEST
        sign = _nearest_open(place, half, size, taken)
        taken.append(sign)
        foot = sign.centre - 6j * LARGEST
        yield svg.stroke(svg.line([place, foot]), svg.RED, 2, vector_effect="non-scaling-stroke")
        yield svg.tag("circle", r=8, fill=svg.RED, transform=svg.placed(place))
        yield marks.danger(foot, words)


def _nearest_open(place: complex, half: complex, size: complex, taken: list[_Patch]) -> _Patch:
    reach = _ASIDE[-1] + abs(half) + _GAP
    near = [it for it in taken if abs(it.centre - place) < reach + abs(it.half) + it.margin]

    def on_the_board(at: complex) -> _Patch:
        across = min(max(at.real, half.real), size.real - half.real)
        down = min(max(at.imag, half.imag), size.imag - half.imag)
        return _Patch(complex(across, down), half, weight=9)

    around = (on_the_board(place + rect(far, tau * n / 16)) for far in _ASIDE for n in range(16))
    return min(around, key=lambda sign: max(map(sign.overlap, near), default=0))
