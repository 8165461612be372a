"""Bobsleigh's puzzles and its first lesson."""
