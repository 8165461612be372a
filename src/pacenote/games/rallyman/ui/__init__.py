"""Rallyman as people meet it: its pages and its terminal screen."""

from pacenote.kit.registry import find_game

GAME = find_game("rallyman")
