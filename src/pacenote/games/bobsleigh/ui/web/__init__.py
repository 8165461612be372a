"""This is Bobsleigh in the browser."""
