"""Rally Grand Prix in the browser."""

from pacenote.games.grandprix.ui.web.room import GrandPrixUI

UI = GrandPrixUI()
