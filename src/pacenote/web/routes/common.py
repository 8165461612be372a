"""The parameters that routes share."""

from typing import Annotated

from fastapi import Body, Depends, Request

from pacenote.hosting.host import Host
from pacenote.kit.game import Game
from pacenote.kit.registry import all_games
from pacenote.kit.web.browser import offered


async def _host(request: Request) -> Host:
    host: Host = request.app.state.host
    return host


def named_game(name: str) -> Game:
    """Why a game failed to load is for the operator, who has been told, and not for a visitor."""
    return offered(next((game for game in all_games() if game.name == name), None))


TheHost = Annotated[Host, Depends(_host)]
TheGame = Annotated[Game, Depends(named_game)]

# Each of these is one key of a JSON body.
Number = Annotated[int, Body(embed=True)]
Count = Annotated[int, Body(embed=True, ge=0)]
Flag = Annotated[bool, Body(embed=True)]
Text = Annotated[str, Body(embed=True)]
Texts = Annotated[list[str], Body(embed=True)]
Plan = Annotated[list[str], Body(embed=True, max_length=32)]
