"""Bobsleigh in the browser."""
