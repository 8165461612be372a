"""Rally Grand Prix's puzzles, habits and first lesson."""
