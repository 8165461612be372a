"""A competition prints as the run, the course sheet, order forms and the GM's sheet."""
