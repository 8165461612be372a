"""The pages' side of play by correspondence: deadlines, plans, and what a player has missed."""
