"""A file for each family of pages."""
