"""This is the game master's desk in the browser."""
