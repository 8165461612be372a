"""Courses on their way into the editor."""

from importlib.resources import files

from pacenote.core.errors import BadInput, nearest, quoted
from pacenote.kit.game import Game


def shipped_text(game: Game, name: str) -> str:
    if name not in game.courses:
        raise BadInput(f"there is no course {quoted(name)}", nearest(name, game.courses))
    return (files(game.package) / "courses" / f"{name}.toml").read_text(encoding="utf-8")
