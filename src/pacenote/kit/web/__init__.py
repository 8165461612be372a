"""What a game needs to have a table, a co-driver and pages of its own in the browser."""
