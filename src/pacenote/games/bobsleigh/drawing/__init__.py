"""This draws the ice run as SVG, for the table, `course draw` and notebooks."""

from dataclasses import dataclass

from pacenote.core.language import cached_per_language
from pacenote.games.bobsleigh.course import Track
from pacenote.games.bobsleigh.drawing import buildings, ice, mountain, signs
from pacenote.games.bobsleigh.drawing.route import Route, lay_out
from pacenote.kit import svg


@dataclass(frozen=True)
class Board:
    route: Route
    signs: tuple[signs.Plot, ...]
    art: str


@cached_per_language(16)
def board(track: Track) -> Board:
    route = lay_out(tuple(corner.kind for corner in track.corners))
    house, stand = buildings.plots(route)
    plots = signs.place_signs(route, track.corners, (house, stand))
    art = (
        mountain.mountain(route, (house, stand, *plots), track.name),
        buildings.start_house(house),
        signs.signboards(route, track.corners, plots),
        ice.channel(route),
        buildings.finish_stand(stand),
    )
    return Board(route, tuple(plots), "".join(art))


def track_svg(track: Track) -> str:
    drawn = board(track)
    size = drawn.route.size
    letters = svg.size_to_fit(track.name, size.real - 500, 52)
    plate = complex(svg.text_width(track.name, letters) + 56, 84)
    sign = svg.box(30 + 30j, plate, signs.NAVY, rx=10, opacity=0.9)
    name = svg.lettering(svg.fitted(track.name, 30 + 30j + plate / 2, letters, "#fff"))
    return svg.document(track.name, size, drawn.art, sign, name)


def outline_svg(track: Track) -> str:
    """Draw the run's shape alone, with each corner in the colour of its kind."""
    route = lay_out(tuple(corner.kind for corner in track.corners))
    top, bottom = min(p.imag for p in route.points), max(p.imag for p in route.points)
    points = [point - 1j * (top - 50) for point in route.points]
    bends = (
        svg.stroke(svg.line(points[bend.entry : bend.exit : 2]), signs.COLOURS[bend.kind], 46)
        for bend in route.bends
    )
    size = complex(route.size.real, bottom - top + 100)
    run = svg.stroke(svg.line(points[::2]), "#7cc3ec", 46)
    shape = svg.rounded(run, *bends)
    return svg.document(track.name, size, svg.box(0j, size, mountain.SNOW, rx=60), shape)
