"""Bobsleigh has its own pages, screens and commands."""

from pacenote.kit.registry import find_game

GAME = find_game("bobsleigh")
