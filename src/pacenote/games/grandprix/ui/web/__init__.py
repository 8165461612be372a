"""This is Rally Grand Prix in the browser."""
