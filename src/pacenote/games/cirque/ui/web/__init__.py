"""Le Grand Cirque's digital table in the browser."""
