"""Tabletop racing games: race them, replay them and simulate them."""
