"""Rallyman's course editor."""

from pacenote.games.rallyman.ui.web.editor.room import RallymanEditor

UI = RallymanEditor()
