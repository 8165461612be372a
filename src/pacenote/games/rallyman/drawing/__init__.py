"""Lays out Rallyman stages and draws them as SVG."""

from pacenote.games.rallyman.drawing.assembly import Board, board, working_board
from pacenote.games.rallyman.drawing.car import LIVERIES, car_shape
from pacenote.games.rallyman.drawing.sheets import outline_svg, rally_svg, stage_svg
from pacenote.games.rallyman.drawing.spots import Point, Spot

__all__ = [
    "LIVERIES",
    "Board",
    "Point",
    "Spot",
    "board",
    "car_shape",
    "outline_svg",
    "rally_svg",
    "stage_svg",
    "working_board",
]
