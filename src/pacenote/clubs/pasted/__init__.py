"""Times and calendars, as people type them or paste them from a sheet."""
