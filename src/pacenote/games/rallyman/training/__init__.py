"""Rallyman's puzzles, habits and first lesson."""
