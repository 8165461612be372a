"""The editor's way to mark the attempts that its advice would help."""

from pacenote.web.visitor import Visitor

mark_runs = Visitor.note_advice
