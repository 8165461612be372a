"""The game master's desk in the browser."""
