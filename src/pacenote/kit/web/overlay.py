"""Pieces on a board, at the table and on the front page."""

from dataclasses import dataclass

from markupsafe import Markup

from pacenote.kit import svg


@dataclass(frozen=True)
class Piece:
    """This is a seat's piece, whose `shape` is SVG about the origin, facing right."""

    seat: int
    at: complex
    heading: complex
    shape: str
    scale: float = 1

    def still(self, **attributes: str) -> Markup:
        """Draw it as a picture that no beat moves, such as a ghost."""
        return Markup(svg.put(self.at, self.shape, heading=self.heading * self.scale, **attributes))

    def movable(self, halo: str = "") -> Markup:
        """Draw it, over its `halo`, as the piece `car-<seat>` that beats drive and spin."""
        # A beat replaces the outer transform, so the scale is kept inside it.
        body = svg.put(0j, halo, self.shape, heading=self.scale)
        name = f"car-{self.seat}"
        return Markup(svg.put(self.at, body, heading=self.heading, class_="car", data_piece=name))


def poster(corner: complex, size: complex, *parts: str, align: str = "xMaxYMid") -> Markup:
    """Crop a board and its pieces to fill the lid of a box on the front page."""
    return Markup(svg.view(corner, size, *parts, preserveAspectRatio=f"{align} slice"))
