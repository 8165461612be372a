"""All that a game imports, besides `pacenote.core`. A small game needs only the names here.

They are quick to import. The interfaces of a game's optional parts are in the modules below.
"""

from msgspec import Meta, Struct
from msgspec.structs import replace

from pacenote.core.chance import Die, Roll, d6
from pacenote.core.errors import BadInput, IllegalMove
from pacenote.core.language import tr, tr_as, tr_later, tr_n, translated
from pacenote.core.protocol import Bot, Decide, Event, Pending, Progress, Result, Rules, Standing
from pacenote.core.schema import Name
from pacenote.core.turns import Turns
from pacenote.core.wording import count, listed
from pacenote.kit.game import Game
from pacenote.kit.rules import SimpleRules, ranking

__all__ = [
    "BadInput",
    "Bot",
    "Decide",
    "Die",
    "Event",
    "Game",
    "IllegalMove",
    "Meta",
    "Name",
    "Pending",
    "Progress",
    "Result",
    "Roll",
    "Rules",
    "SimpleRules",
    "Standing",
    "Struct",
    "Turns",
    "count",
    "d6",
    "listed",
    "ranking",
    "replace",
    "tr",
    "tr_as",
    "tr_later",
    "tr_n",
    "translated",
]
