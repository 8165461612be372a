"""What a game needs to be printed and played on paper."""
