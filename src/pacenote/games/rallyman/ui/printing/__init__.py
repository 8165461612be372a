"""A rally on paper: its stages, the course sheet, dashboards, cards and counters."""
