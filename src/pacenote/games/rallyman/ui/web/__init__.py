"""Rallyman in the browser."""

from pacenote.games.rallyman.ui.web.room import RallymanUI

UI = RallymanUI()
