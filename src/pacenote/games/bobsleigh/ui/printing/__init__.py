"""A competition on paper: the run, the course sheet, order forms and the GM's sheet."""
