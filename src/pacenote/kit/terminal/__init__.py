"""What a game needs to be played in a terminal, and to have commands of its own."""
