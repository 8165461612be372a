"""The games that Pacenote ships, whatever else is installed."""

NAMES = ("rallyman", "grandprix", "bobsleigh", "cirque")
