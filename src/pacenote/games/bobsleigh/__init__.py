"""Bobsleigh is John Walker's postal game. All times are whole hundredths of a second."""
