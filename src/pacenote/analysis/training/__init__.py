"""Exploring positions, puzzles, and a driver's form over many races."""
