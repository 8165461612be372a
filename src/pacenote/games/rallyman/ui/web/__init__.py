"""Rallyman in the browser."""

from pacenote.games.rallyman.ui.web.room import RallymanUI
from pacenote.web.scene import GameUI

UI: GameUI = RallymanUI()
