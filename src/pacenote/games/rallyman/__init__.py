"""Rallyman, Jean-Christophe Bouvier's rally game."""
