"""Rally Grand Prix has two dice, two speeds, and a Control Check at every hazard and pass."""
