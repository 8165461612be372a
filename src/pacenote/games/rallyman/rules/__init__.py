"""The rules, a file for each chapter. Numbers in the docstrings are those of the rules page."""
