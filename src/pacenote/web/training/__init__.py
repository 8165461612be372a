"""The analysis board, puzzles, first lessons and a driver's form."""
