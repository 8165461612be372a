"""A rally on paper: its stages, the course sheet, dashboards, cards and counters."""

from pacenote.games.rallyman.ui.printing.room import RallymanPrintUI

UI = RallymanPrintUI()
