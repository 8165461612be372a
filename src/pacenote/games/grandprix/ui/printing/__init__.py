"""A track on paper: the board, the course sheet, pit boards, markers and counters."""

from pacenote.games.grandprix.ui.printing.room import GrandPrixPrintUI

UI = GrandPrixPrintUI()
