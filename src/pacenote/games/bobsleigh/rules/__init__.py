"""The rules, a file for each chapter. Numbers in docstrings are those of the rules page."""
