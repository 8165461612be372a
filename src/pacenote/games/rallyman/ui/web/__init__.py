"""Rallyman in the browser."""
