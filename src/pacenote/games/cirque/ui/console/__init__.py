"""The referee's console: the models stay on a real table, and the program keeps the rest."""
