"""Paints farmland as a patchwork of crops and hedges, which stops short of the road."""

from cmath import phase, rect
from collections import defaultdict
from math import degrees

from pacenote.games.rallyman.drawing.canvas import Canvas
from pacenote.games.rallyman.drawing.country import Land
from pacenote.kit.svg import box, fill, line, polygon, stroke, tag

_HEADLAND = 70.0
_CROPS = {
    # The soil, the rows, and the rows' width and dashes.
    "vines": ("#cdb784", "#5d8c3c", 6.5, "1.5 5"),
    "young-vines": ("#bfc97d", "#6d9c44", 5.5, "3 3.5"),
    "wheat": ("#e8cd72", "#dbba58", 3.0, "13 0"),
    "lavender": ("#cdb9d6", "#9673d6", 7.5, "2 4.5"),
    "plough": ("#b68f62", "#a17a50", 4.5, "13 0"),
    "hay": ("#bdd27c", "#b0c86f", 6.5, "13 0"),
    "stubble": ("#f5f8fc", "#dbe5f0", 3.0, "13 0"),
    "bare-vines": ("#eef3f9", "#a8adb4", 2.5, "0.5 6"),
}
_SUMMER = ("vines", "vines", "young-vines", "wheat", "wheat", "lavender", "plough", "hay", "", "")
_WINTER = ("stubble", "bare-vines", "")


def _hedges(hedges: list[str], colour: str, width: float, dashes: str) -> str:
    """Give each its own path, as a PDF spells out every dash of any path that touches its page."""
    return tag(
        "g",
        *(tag("path", d=hedge) for hedge in hedges),
        fill="none",
        stroke=colour,
        stroke_width=width,
        stroke_dasharray=dashes,
        stroke_linecap="round",
    )


class Fields:
    def __init__(self, canvas: Canvas) -> None:
        self._canvas = canvas
        self._size = max(140.0, canvas.country.grid.step * 2.5)
        self._lie = rect(1, canvas.between(0.2, 0.6))
        self._corners: dict[tuple[int, int], complex] = {}
        self._crops: dict[tuple[bool, tuple[int, int]], str] = {}

    def sown(self, point: complex, snowy: bool) -> bool:
        """Say whether a crop grows at a point of farmland."""
        country = self._canvas.country
        inland = country.gaps[country.grid.node(point)] > _HEADLAND - 15
        return inland and bool(self._crops.get((snowy, self._plot(point))))

    def art(self) -> str:
        lands = (land for land in self._canvas.country.shares if land.scenery == "farmland")
        return "".join(map(self._patchwork, lands))

    def _plot(self, point: complex) -> tuple[int, int]:
        point /= self._lie * self._size
        return int(point.real // 1), int(point.imag // 1)

    def _corner(self, x: int, y: int) -> complex:
        if (x, y) not in self._corners:
            nudge = complex(self._canvas.between(-0.2, 0.2), self._canvas.between(-0.2, 0.2))
            self._corners[x, y] = (complex(x, y) + nudge) * self._lie * self._size
        return self._corners[x, y]

    def _patchwork(self, land: Land) -> str:
        canvas, country = self._canvas, self._canvas.country
        reach = country.faded(country.gaps, country.shares[land])
        outline = country.grid.above(reach, _HEADLAND)
        if not outline:
            return ""
        plots = (
            self._plot(p) for p, far in zip(country.grid.points, reach, strict=True) if far > 0
        )
        sown: dict[tuple[str, bool], str] = defaultdict(str)
        tracks, hedges = "", []
        for x, y in dict.fromkeys(plots):
            crop = self._crops[land.snowy, (x, y)] = canvas.pick(_WINTER if land.snowy else _SUMMER)
            corners = [self._corner(x + a, y + b) for a, b in ((0, 0), (1, 0), (1, 1), (0, 1))]
            if crop:
                sown[crop, canvas.rng.random() < 0.5] += polygon(corners)
                tracks += polygon(corners)
            if canvas.rng.random() < 0.45:
                hedges.append(line(corners[:2] if canvas.rng.random() < 0.5 else corners[1:3]))
        name = "farm" + "-snow" * land.snowy
        shape = canvas.define(name, "path", d=outline)
        clip = canvas.define(name + "-clip", "clipPath", tag("use", href=shape))
        grass = "#e9f0f7" if land.snowy else "#a5c56c"
        dark, light = ("#8ea7a8", "#fff") if land.snowy else ("#467637", "#66994a")
        return tag(
            "g",
            *(fill(data, f"url({self._pattern(*kind)})") for kind, data in sown.items()),
            stroke(tracks, grass, 8, stroke_linejoin="round"),
            _hedges(hedges, dark, 11, "1 7 3 8"),
            _hedges(hedges, light, 6, "0 8 1 10"),
            clip_path=f"url({clip})",
            fill_opacity=0.82,
        )

    def _pattern(self, crop: str, crosswise: bool) -> str:
        soil, rows, width, dashes = _CROPS[crop]
        return self._canvas.define(
            crop + "-x" * crosswise,
            "pattern",
            box(-1 - 1j, 15 + 15j, soil),
            stroke("M-13 6.5H26", rows, width, stroke_dasharray=dashes, stroke_linecap="round"),
            width=13,
            height=13,
            patternUnits="userSpaceOnUse",
            patternTransform=f"rotate({degrees(phase(self._lie)) + 90 * crosswise:.0f})",
        )
