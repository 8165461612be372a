"""Bobsleigh's own pages, screens and commands."""
