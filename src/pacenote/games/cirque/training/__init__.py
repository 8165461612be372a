"""Le Grand Cirque's first lesson, and the names of its habits."""
