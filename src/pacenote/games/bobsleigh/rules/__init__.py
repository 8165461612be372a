"""The rules have a file for each chapter. Rule numbers are those of the rules page."""
