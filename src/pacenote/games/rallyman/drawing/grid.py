"""A number for every node of a grid over the board, and the contour lines of those numbers."""

from collections.abc import Iterator
from math import ceil, sqrt

from pacenote.kit.svg import blob

_FINEST = 28.0
_MOST_NODES = 24_000


class Grid:
    """It reaches two nodes past each edge, so that contours close out of sight."""

    def __init__(self, width: float, height: float) -> None:
        self.step = max(_FINEST, sqrt(width * height / _MOST_NODES))
        self.columns = ceil(width / self.step) + 5
        self.rows = ceil(height / self.step) + 5
        self.points = [
            complex(x - 2, y - 2) * self.step for y in range(self.rows) for x in range(self.columns)
        ]
        self._inner = [
            y * self.columns + x
            for y in range(1, self.rows - 1)
            for x in range(1, self.columns - 1)
        ]

    def node(self, point: complex) -> int:
        x = min(self.columns - 2, max(1, round(point.real / self.step) + 2))
        y = min(self.rows - 2, max(1, round(point.imag / self.step) + 2))
        return y * self.columns + x

    def nearest(self, sites: list[complex]) -> list[int]:
        """Return, for each node, the site that is nearest, or as good as."""
        owners, gaps = [0] * len(self.points), [abs(point - sites[0]) for point in self.points]
        for n, site in enumerate(sites):
            node = self.node(site)
            if (gap := abs(self.points[node] - site)) < gaps[node]:
                owners[node], gaps[node] = n, gap
        for way in (1, -1, 1):
            behind = [-way * step for step in (1, self.columns - 1, self.columns, self.columns + 1)]
            for node in self._inner[::way]:
                for step in behind:
                    owner = owners[node + step]
                    if (gap := abs(self.points[node] - sites[owner])) < gaps[node]:
                        owners[node], gaps[node] = owner, gap
        return [owners[self.node(point)] for point in self.points]

    def blurred(self, values: list[float]) -> list[float]:
        for step in (1, self.columns) * 2:
            before, after = values[:step] + values[:-step], values[step:] + values[-step:]
            values = [(a + b + c) / 3 for a, b, c in zip(before, values, after, strict=True)]
        return values

    def above(self, values: list[float], level: float) -> str:
        """Return path data for the ground where the values are above a level."""
        high = {node for node in self._inner if values[node] > level}
        return "".join(
            blob([self._crossing(values, level, *edge) for edge in loop])
            for loop in self._loops(high)
            if len(loop) > 6
        )

    def _loops(self, high: set[int]) -> Iterator[list[tuple[int, int]]]:
        """Walk round each patch of nodes, naming the edges from a node in it to one outside."""
        ways = (1, self.columns, -1, -self.columns)
        left = {
            (node, way): True
            for node in sorted(high)
            for way in range(4)
            if node + ways[way] not in high
        }
        for node, way in list(left):
            loop = []
            while left.pop((node, way), False):
                loop.append((node, node + ways[way]))
                onward = node + ways[(way + 1) % 4]
                if onward not in high:
                    way = (way + 1) % 4
                elif onward + ways[way] in high:
                    node, way = onward + ways[way], (way - 1) % 4
                else:
                    node = onward
            yield loop

    def _crossing(self, values: list[float], level: float, inner: int, outer: int) -> complex:
        a, b = values[inner], values[outer]
        share = (a - level) / (a - b) if b <= level else 1
        return self.points[inner] + (self.points[outer] - self.points[inner]) * share
