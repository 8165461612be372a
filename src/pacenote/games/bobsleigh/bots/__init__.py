"""Each of Bobsleigh's bots enters one bob, and orders every bob that it has."""
