"""The ice run as SVG."""

from pacenote.core import svg
from pacenote.games.bobsleigh.course import Track


def track_svg(track: Track) -> str:
    names = (
        svg.text(corner.name, complex(200, 30 * number), 18, svg.INK)
        for number, corner in enumerate(track.corners, 1)
    )
    return svg.document(track.name, 400 + 400j, svg.lettering(*names))
