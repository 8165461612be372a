"""The game master's desk in the browser."""

from fastapi import APIRouter

from pacenote.core.match import Match
from pacenote.web.scene import Link

router = APIRouter()

LINKS = (Link("Run it by post: the game master's desk", "/games/bobsleigh/desk"),)


def home(table_id: str, match: Match) -> str | None:
    """The desk's path, if the table is a postal competition."""
    return f"/games/bobsleigh/desk/{table_id}" if match.state.postal else None
