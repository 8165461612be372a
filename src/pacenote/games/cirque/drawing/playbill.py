"""The picture on the front page."""

from pacenote.core.language import cached_per_language, tr
from pacenote.games.cirque.drawing import pen
from pacenote.games.cirque.drawing.models import figure, seat_colour
from pacenote.games.cirque.drawing.pen import CREAM, CRIMSON, GOLD, INK, put, toward
from pacenote.games.cirque.drawing.props import sector
from pacenote.games.cirque.pack import Category, Size
from pacenote.kit import svg

_SIZE = 1100 + 340j
_HUB = 845 + 640j
# Each runs round the ring: its angle from the top, and its distance from the hub.
_FIELD: tuple[tuple[Category, Size, int, int], ...] = (
    ("steam", "medium", 25, 510),
    ("flying", "large", 4, 520),
    ("clockwork", "small", -33, 420),
    ("muscle", "medium", 24, 410),
    ("wind", "large", 1, 410),
    ("supernatural", "large", -22, 520),
)


@cached_per_language(4)
def poster() -> str:
    rays = "".join(sector(angle, angle + 4, 1100) for angle in range(-90, 90, 8))
    tracks = (
        svg.disc(0j, r, "none", stroke="#d6b574", stroke_width=3, stroke_dasharray="60 22 14 22")
        for r in range(365, 570, 32)
    )
    ring = (
        svg.disc(0j, 590, CREAM, stroke=INK, stroke_width=3)
        + svg.disc(0j, 581, "none", stroke=pen.RED, stroke_width=15, stroke_dasharray="26 26")
        + svg.disc(0j, 572, "#ecd29a", stroke=INK, stroke_width=2)
        + "".join(tracks)
        + svg.disc(0j, 335, CRIMSON, stroke=GOLD, stroke_width=8)
    )
    field = (
        put(
            toward(angle) * radius,
            figure(category, size, seat_colour(seat)),
            turn=angle + 80,
            size=1.3 if size == "small" else 1.6,
        )
        for seat, (category, size, angle, radius) in enumerate(_FIELD)
    )
    stars = "".join(svg.star(toward(angle) * 618, 13, 5.5, 5, angle) for angle in range(-62, 60, 8))
    drawn = put(_HUB, svg.fill(rays, "#a82a22"), ring, svg.fill(stars, GOLD), *field)
    label = tr("Victorian contraptions race round a circus ring")
    return svg.picture(
        label, 0j, _SIZE, svg.box(0j, _SIZE, CRIMSON), drawn, preserveAspectRatio="xMaxYMid slice"
    )
