"""Rally Grand Prix has its own `novice` and `club` bots."""
