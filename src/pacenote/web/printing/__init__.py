"""Print and play: the frame, the tiled board and the routes that every game's kit shares."""
