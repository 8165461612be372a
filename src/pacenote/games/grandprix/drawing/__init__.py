"""The board and the vehicles, as SVG with attributes alone."""

from pacenote.games.grandprix.drawing.board import Board, board, thumbnail_svg, track_svg

__all__ = ["Board", "board", "thumbnail_svg", "track_svg"]
