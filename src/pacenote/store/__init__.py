"""Tables and their logs in SQL."""
