"""Playing for a target: the greatest chance of making a time (12.3)."""
