"""The host and the game, as a route's parameters."""

from typing import Annotated

from fastapi import Depends, Request
from starlette.exceptions import HTTPException

from pacenote.files.plugins import game_names
from pacenote.hosting.host import Host
from pacenote.kit.game import Game
from pacenote.kit.registry import find_game


async def _host(request: Request) -> Host:
    host: Host = request.app.state.host
    return host


def _game(name: str) -> Game:
    if name not in game_names():
        raise HTTPException(404)
    return find_game(name)


TheHost = Annotated[Host, Depends(_host)]
TheGame = Annotated[Game, Depends(_game)]
