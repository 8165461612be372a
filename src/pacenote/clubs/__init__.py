"""Drivers, clubs, seasons and rounds, with their scoring. Nothing here knows of HTTP."""
