"""The board itself, with the places where races are lost marked on it."""

from collections.abc import Sequence

from pacenote.analysis.report.facts import Blackspot
from pacenote.kit import svg
from pacenote.kit.playtest import Board

LETTERS = "ABCDEFGH"
"""These mark the worst places, since boards have numbers of their own."""
_LARGEST, _SMALLEST = 0.042, 0.004
"""These bound a disc's radius, as a share of the board's width."""


def marked(board: Board, number: int, spots: Sequence[Blackspot]) -> str:
    """Each disc's area is its share of defeats, on one scale for all of a course's boards."""
    width = max(board.size.real, board.size.imag)
    discs, badges, names = [], [], []
    for rank, each in enumerate(spots):
        if each.spot.board != number:
            continue
        size = max(_LARGEST * (each.share.value / spots[0].share.value) ** 0.5, _SMALLEST)
        point, edge = each.spot.point, width / 600
        discs.append(
            svg.disc(point, size * width, svg.RED, fill_opacity=0.7, stroke_width=edge * 1.5)
        )
        if letter := LETTERS[rank : rank + 1]:
            badge = width * 0.014
            # A small disc would be hidden, so its letter stands beside it.
            centre = point if size * width > 1.5 * badge else point - 1j * (size * width + badge)
            plate = svg.disc(centre, badge, svg.INK, stroke="#fff", stroke_width=edge)
            words = svg.text(letter, centre, badge * 1.4, "#fff")
            badges.append(svg.tag("g", plate, words, class_="flag"))
            names.append(f"{letter}, {each.spot.name}")
    veil = svg.box(0j, board.size, "#fff", opacity=0.25)
    marks = svg.tag("g", *discs, stroke="#fff"), svg.lettering(*reversed(badges))
    title = f"{board.title}. Marked: {'; '.join(names)}" if names else board.title
    return svg.document(title, board.size, board.art, veil, *marks)
