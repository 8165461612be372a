"""Rallyman's course editor."""
