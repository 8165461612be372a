"""Rally Grand Prix's own bots."""
