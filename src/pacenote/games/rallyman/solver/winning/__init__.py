"""Playing for the win: a target that the rivals set."""
