"""Rally Grand Prix in the browser."""
