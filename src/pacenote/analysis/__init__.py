"""What many races show, worked out over the game protocol alone."""
