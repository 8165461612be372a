"""This is Rally Grand Prix in the terminal and the browser."""
