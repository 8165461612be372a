"""Moves as words: what a record keeps, and what a player types."""

import re

from pacenote.core.errors import IllegalMove, quoted
from pacenote.core.language import tr
from pacenote.games.rallyman import moves
from pacenote.games.rallyman.hand import GAS, GAS_DICE, GEARS, dice_in, hand_of
from pacenote.games.rallyman.moves import Attack, Move, Play

_PHRASES: dict[str, Move] = {
    "stop": moves.Stop(),
    "stay": moves.Stay(),
    "spare": moves.Spare(True),
    "keep spare": moves.Spare(False),
    "sisu": moves.Sisu(True),
    "keep sisu": moves.Sisu(False),
    "give up gas": moves.GiveUpGas(False),
    "give up gas hazard": moves.GiveUpGas(True),
    "tyres asphalt": moves.FitTyres("asphalt"),
    "tyres snow": moves.FitTyres("snow"),
}
_WRITTEN = {move: phrase for phrase, move in _PHRASES.items()}
_DICE = {"gas": GAS, "g": GAS} | {str(gear): gear for gear in GEARS}
_MANNERS = ("shortcut", "secured", "hazard")


def write_die(die: int) -> str:
    return "gas" if die == GAS else str(die)


def write_move(move: Move) -> str:
    if isinstance(move, Play):
        return " ".join([write_die(move.die), *(m for m in _MANNERS if getattr(move, m))])
    if isinstance(move, Attack):
        return " ".join(["attack", *map(write_die, dice_in(move.hand))])
    return _WRITTEN[move]


def read_move(text: str) -> Move:
    words = re.findall(r"[^\s,]+", text.casefold())
    if move := _PHRASES.get(" ".join(words)):
        return move
    first, *rest = words or [""]
    if first == "attack" and all(word in _DICE for word in rest):
        return _attack([_DICE[word] for word in rest])
    if first in _DICE and all(word in _MANNERS for word in rest):
        die = _DICE[first]
        return Play(die, "shortcut" in rest, "secured" in rest, die == GAS and "hazard" in rest)
    raise IllegalMove(
        tr("{text} is not a move", text=quoted(text.strip())),
        tr("Write one such as '3', 'gas', '2 shortcut', '4 secured', 'attack 3 4 gas' or 'stop'"),
    )


def _attack(dice: list[int]) -> Attack:
    if dice.count(GAS) > GAS_DICE or any(dice.count(gear) > 1 for gear in GEARS):
        raise IllegalMove(
            tr("there is one die of each gear, and two gas dice"), tr("Name each once")
        )
    return Attack(hand_of(dice))
