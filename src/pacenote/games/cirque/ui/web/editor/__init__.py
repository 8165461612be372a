"""Le Grand Cirque's course editor."""
