"""Lays out Rallyman stages and draws them as SVG."""

from pacenote.games.rallyman.drawing.assembly import Board, board
from pacenote.games.rallyman.drawing.car import car_shape
from pacenote.games.rallyman.drawing.sheets import outline_svg, rally_svg, stage_svg

__all__ = ["Board", "board", "car_shape", "outline_svg", "rally_svg", "stage_svg"]
