"""Le Grand Cirque in the browser and the terminal."""

from pacenote.kit.registry import find_game

GAME = find_game("cirque")
