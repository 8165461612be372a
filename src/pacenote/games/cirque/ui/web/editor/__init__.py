"""Le Grand Cirque's course editor."""

from pacenote.games.cirque.ui.web.editor.room import CirqueEditor

UI = CirqueEditor()
