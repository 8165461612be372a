"""The rules, a file for each chapter. `engine` ties them together."""
