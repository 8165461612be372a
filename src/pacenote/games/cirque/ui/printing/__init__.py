"""Printed matter for a real table: the board, sheets, charts, templates and paper models."""
