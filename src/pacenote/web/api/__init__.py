"""The JSON API. Its routes and keys are released, so they are only ever added to."""
