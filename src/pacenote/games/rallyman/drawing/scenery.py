"""Scatters trees, rocks, houses and boats over the ground that is still free."""

from cmath import rect
from math import tau

from pacenote.games.rallyman.drawing.canvas import Canvas
from pacenote.games.rallyman.drawing.country import LAKE, SHORE, Land
from pacenote.games.rallyman.drawing.fields import Fields

_MOST = 3500
_OPEN_VERGE = 78.0
"""Nearer to the road than this, only the roadside's own terrain stands, as it tells of damage."""

_Mix = tuple[tuple[str, float], ...]
"""This is props, each with its chance at one node of the grid."""

_MEADOW: _Mix = (("house", 0.1), ("oak", 0.22), ("sheep", 0.05), ("bush", 0.06), ("tuft", 0.15))
_WOOD: _Mix = (("pine", 0.44), ("fir", 0.34), ("birch", 0.05), ("oak", 0.04), ("chalet", 0.006))
_SLOPE: _Mix = (("pine", 0.13), ("fir", 0.08), ("rock", 0.05), ("chalet", 0.012), ("sheep", 0.01))
_PEAK: _Mix = (("crag", 0.13), ("rock", 0.05))
_HEATH: _Mix = (("house", 0.05), ("oak", 0.07), ("gorse", 0.12), ("sheep", 0.015), ("tuft", 0.1))
_BEACH: _Mix = (("parasol", 0.1), ("rock", 0.03))
_SEA: _Mix = (("wave", 0.06), ("boat", 0.008))
_LAKE: _Mix = (("wave", 0.06),)
_VERGE: _Mix = (("tuft", 0.22),)

_RADIUS = {"house": 28, "chalet": 28, "crag": 21, "boat": 34, "wave": 18, "sheep": 14, "tuft": 7}
_TURNED = ("house", "chalet", "boat", "sheep", "parasol")
_SUMMER_ONLY = ("parasol", "sheep", "boat")


def scenery(canvas: Canvas, fields: Fields) -> str:
    country, grid = canvas.country, canvas.country.grid
    planted = _lighthouse(canvas)
    # Nearest first, so that a huge board spends its props where the cars are.
    for node in sorted(range(len(grid.points)), key=lambda n: country.gaps[n] // 60):
        nudge = complex(canvas.between(-0.45, 0.45), canvas.between(-0.45, 0.45))
        point, land = grid.points[node] + nudge * grid.step, country.lands[node]
        name = _drawn(_mix(canvas, fields, node, point, land), canvas.rng.random())
        if not name or (land.snowy and name in _SUMMER_ONLY) or not canvas.shows(point, -12):
            continue
        turned = name in _TURNED
        size = rect(1, canvas.between(0, tau)) if turned else canvas.between(0.8, 1.3)
        if canvas.claim(point, _RADIUS.get(name, 12.5) * abs(size)):
            planted.append((point.imag, canvas.stamp(name, land.snowy, point, size)))
            if len(planted) >= _MOST:
                break
    return "".join(stamp for _, stamp in sorted(planted))


def _mix(canvas: Canvas, fields: Fields, node: int, point: complex, land: Land) -> _Mix:
    country = canvas.country
    remoteness, sea = country.remoteness[node], country.sea[node]
    if sea > SHORE - 40:
        return _SEA if sea > SHORE + 30 else _BEACH if sea < SHORE - 10 else ()
    if land.scenery == "farmland" and fields.sown(point, land.snowy):
        return ()
    if country.gaps[node] < _OPEN_VERGE:
        return _VERGE
    if land.scenery == "forest":
        if remoteness < LAKE - 25 or country.shares[land][node] < 0.66:
            return _WOOD
        return _LAKE if remoteness > LAKE + 30 and country.shares[land][node] > 0.9 else ()
    if land.scenery == "mountain":
        return _SLOPE if remoteness < 165 else _PEAK
    return _MEADOW if land.scenery == "farmland" else _HEATH


def _drawn(mix: _Mix, chance: float) -> str:
    for name, share in mix:
        chance -= share
        if chance < 0:
            return name
    return ""


def _lighthouse(canvas: Canvas) -> list[tuple[float, str]]:
    country = canvas.country
    corners = [
        each
        for each in canvas.ribbon.stretches
        if each.space.corner and canvas.land(each).scenery == "coast"
    ]
    if not corners:
        return []
    tightest = min(corners, key=lambda each: each.space.part.inside or 0)
    apex = tightest.point(tightest.middle)
    offshore = [p for p, sea in zip(country.grid.points, country.sea, strict=True) if sea > SHORE]
    for point in sorted(offshore, key=lambda point: abs(point - apex)):
        if canvas.shows(point, 32) and canvas.claim(point, 32):
            return [(point.imag, canvas.stamp("lighthouse", False, point))]
    return []
