"""What a table with real dice asks for, in words."""

from pacenote.core.chance import Die, Roll
from pacenote.core.language import tr, tr_as, tr_later
from pacenote.games.rallyman.hand import GAS, dice_in
from pacenote.games.rallyman.rules.dice import CLEAR, HAZARD
from pacenote.games.rallyman.state import (
    DrawingLoss,
    DrawingLots,
    RollingAttack,
    RollingDie,
    RollingWeather,
    State,
)

ROLLS = (
    *(
        tr_later("die 1"),
        tr_later("die 2"),
        tr_later("die 3"),
        tr_later("die 4"),
        tr_later("die 5"),
    ),
    *(tr_later("gas"), tr_later("attack"), tr_later("card back"), tr_later("shortcut")),
    *(tr_later("weather"), tr_later("lot")),
)
"""The analysis board heads a roll with its name in the record."""


def die_label(state: State, roll: Roll, die: Die) -> str:
    index = roll.dice.index(die)
    match state.phase:
        case RollingDie(play=play):
            return _named(play.die)
        case RollingAttack(hand):
            return _named(dice_in(hand)[index])
        case RollingWeather():
            return tr("Die {die}, zone {zone}", die=min(index + 1, 5), zone=index + 1)
        case DrawingLots(drawn):
            return tr("Start number {number}", number=len(drawn) + 1)
        case DrawingLoss(gear):
            return tr("The back of card {gear}", gear=gear)
    return tr("The shortcut card")


def _named(die: int) -> str:
    return tr("Gas") if die == GAS else tr("Die {number}", number=die)


def face_label(roll: Roll, face: str) -> str:
    if roll.what == "weather":
        return tr("Hazard: snow") if face == HAZARD else tr_as("weather", "Clear")
    return {
        CLEAR: tr_as("a rally's dice and cards", "Clear"),
        HAZARD: tr_as("a rally's dice and cards", "Hazard"),
        "spin": tr_as("a rally's dice and cards", "Spin"),
        "left": tr_as("a rally's dice and cards", "Left"),
        "right": tr_as("a rally's dice and cards", "Right"),
        "clean": tr_as("a rally's dice and cards", "Clean"),
        "dirt": tr_as("a rally's dice and cards", "Dirt"),
        "flat": tr_as("a rally's dice and cards", "Flat"),
    }[face]
