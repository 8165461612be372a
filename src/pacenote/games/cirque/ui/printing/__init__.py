"""Printed matter for a real table: the board, sheets, charts, templates and paper models."""

from pacenote.games.cirque.ui.printing.room import CirquePrintUI

UI = CirquePrintUI()
