"""Bobsleigh's bots. Each enters one bob, and orders every bob that it has."""
