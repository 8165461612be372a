from math import pi, sin

from pacenote.games.bobsleigh.drawing.route import HALF_WIDTH, Bend, Route
from pacenote.games.bobsleigh.drawing.signs import COLOURS, NAVY
from pacenote.kit import svg

_WALLS = {"standard": 17, "easy": 9, "low": 12, "high": 34, "combination": 13, "slingshot": 19}
_TIMBER = "#8a5a33"


def channel(route: Route) -> str:
    centre = svg.line(route.points)
    layers = (
        ("#5f8fb8", 2 * HALF_WIDTH + 5),
        ("#fff", 2 * HALF_WIDTH + 1),
        ("#6dbbe8", 44),
        ("#9ad7f5", 36),
        ("#c4ebfc", 22),
    )
    grooves = (
        svg.line(route.beside(index, side) for index in range(0, len(route.points), 2))
        for side in (-6, 6)
    )
    return svg.rounded(
        svg.stroke(centre, "#3f6f9f", 72, opacity=0.2, transform="translate(5 10)"),
        *(_gully(route, bend) for bend in route.bends if bend.kind == "low"),
        *(_wall(route, *part) for bend in route.bends for part in _banked(bend)),
        *(svg.stroke(centre, colour, width) for colour, width in layers),
        svg.stroke("".join(grooves), "#fff", 1.6, stroke_dasharray="90 22 30 40", opacity=0.9),
        *(_markings(route, bend) for bend in route.bends),
        _start_line(route),
        _finish_line(route),
    )


def _banked(bend: Bend) -> list[tuple[Bend, range, int]]:
    """Return each stretch that has a wall, with its side. A combination has two."""
    length = bend.exit - bend.entry
    if bend.kind != "combination":
        return [(bend, range(bend.entry + length // 7, bend.exit - length // 7), bend.side)]
    first = range(bend.entry + length // 12, bend.apex - length // 14)
    second = range(bend.apex + length // 14, bend.exit - length // 12)
    return [(bend, first, 0), (bend, second, 0)]


def _wall(route: Route, bend: Bend, stretch: range, side: int) -> str:
    if not side:
        middle = stretch[len(stretch) // 2]
        side = -1 if (route.heading(middle + 1) / route.heading(middle - 1)).imag > 0 else 1

    def edge(share: float) -> list[complex]:
        rises = (sin(pi * n / (len(stretch) - 1)) for n in range(len(stretch)))
        return [
            route.beside(index, side * (HALF_WIDTH + share * _WALLS[bend.kind] * abs(rise) ** 0.6))
            for index, rise in zip(stretch, rises, strict=True)
        ]

    foot, lip = edge(0), edge(1)
    props = "".join(map(svg.line, list(zip(foot, edge(1.42), strict=True))[2:-2:2]))
    return (
        svg.stroke(props if bend.kind == "high" else "", _TIMBER, 5)
        + svg.fill(svg.polygon([*foot, *lip[::-1]]), "#d9f1fd")
        + svg.fill(svg.polygon([*foot, *edge(0.5)[::-1]]), "#a9dcf6")
        + svg.stroke(svg.line(lip), COLOURS[bend.kind], 7)
    )


def _gully(route: Route, bend: Bend) -> str:
    rocks = []
    for index in range(bend.entry + 5, bend.exit - 4, 3):
        for side in (-1, 1):
            at = route.beside(index, side * (HALF_WIDTH + (15 if side == bend.side else 3)))
            size = 13 + index * 7 % 6
            corners = [at + size * 1j ** (n * 0.8 + index) for n in range(5)]
            rocks.append(svg.fill(svg.polygon(corners), ("#66748c", "#8391a8")[index % 2]))
    return "".join(rocks)


def _markings(route: Route, bend: Bend) -> str:
    colour, length = COLOURS[bend.kind], bend.exit - bend.entry
    inside = range(bend.entry + length // 5, bend.exit - length // 5)
    if bend.kind == "slingshot":
        arrows = (
            svg.line([route.beside(n - 1, -11), route.points[n + 1], route.beside(n - 1, 11)])
            for n in inside[::4]
        )
        return svg.stroke("".join(arrows), colour, 4.5, opacity=0.8)
    if bend.kind == "low":
        return svg.stroke(svg.line(route.points[n] for n in inside), colour, 42, opacity=0.22)
    if bend.kind == "combination":
        lines = (svg.line(route.beside(n, side) for n in inside) for side in (-7, 7))
        return svg.stroke("".join(lines), colour, 3, stroke_dasharray="9 9", opacity=0.7)
    return ""


def _start_line(route: Route) -> str:
    ends = [route.beside(route.start, side * (HALF_WIDTH - 5)) for side in (-1, 1)]
    return svg.stroke(svg.line(ends), svg.RED, 7, stroke_linecap="butt")


def _finish_line(route: Route) -> str:
    squares = (
        svg.box(complex(9 * row - 13, 9 * file - 27), 9 + 9j, (NAVY, "#fff")[(row + file) % 2])
        for row in range(3)
        for file in range(6)
    )
    return svg.put(route.points[route.finish], *squares, heading=route.heading(route.finish))
