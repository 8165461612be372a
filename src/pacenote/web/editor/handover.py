"""Courses on their way into the editor."""

import zlib
from base64 import urlsafe_b64encode
from importlib.resources import files

from pacenote.core.errors import BadInput, nearest, quoted
from pacenote.kit.game import Game


def shipped_text(game: Game, name: str) -> str:
    if name not in game.courses:
        raise BadInput(f"there is no course {quoted(name)}", nearest(name, game.courses))
    return (files(game.package) / "courses" / f"{name}.toml").read_text(encoding="utf-8")


def link_to(game: Game, text: str) -> str:
    """Give a link that opens this very text: in a draft that has it, or else in a new one."""
    packed = urlsafe_b64encode(zlib.compress(text.encode())).decode().rstrip("=")
    return f"/games/{game.name}/editor#tested={packed}"
