"""The referee's console: the models stay on a real table, and the program keeps the rest."""

from pacenote.core.match import Match
from pacenote.games.cirque.ui.console.pages import CONSOLE
from pacenote.games.cirque.ui.console.routes import router
from pacenote.kit.web.access import Access
from pacenote.kit.web.pages import Link

__all__ = ["LINKS", "home", "router"]

LINKS = (Link("Race real models: the referee's console", CONSOLE),)


def home(table_id: str, match: Match, access: Access) -> str | None:
    """If the models stand on a real table: the console for its referee, or else the projector."""
    page = "" if access.referee else "/projector"
    return f"{CONSOLE}/{table_id}{page}" if match.state.real else None
