"""The game protocol, dice, the match and records. No I/O, and no game's name."""
