"""Rallyman as people meet it: its pages and its terminal screen."""
