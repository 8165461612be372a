"""The game master's desk in the browser."""

from pacenote.core.match import Match
from pacenote.games.bobsleigh.desk.competition import is_postal
from pacenote.games.bobsleigh.ui.desk.pages import DESK
from pacenote.games.bobsleigh.ui.desk.routes import router
from pacenote.kit.web.access import Access
from pacenote.kit.web.pages import Link

__all__ = ["LINKS", "home", "router"]

LINKS = (Link("Run it by post: the game master's desk", DESK),)


def home(table_id: str, match: Match, access: Access) -> str | None:
    """The desk's path, for the game master of a postal competition."""
    return f"{DESK}/{table_id}" if is_postal(match) and access.referee else None
