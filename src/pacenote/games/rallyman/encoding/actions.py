"""Every move by its number."""

from pacenote.games.rallyman.hand import GAS, GEARS, HANDS, SIZE
from pacenote.games.rallyman.moves import (
    Attack,
    FitTyres,
    GiveUpGas,
    Move,
    Play,
    Sisu,
    Spare,
    Stay,
    Stop,
)

MOVES: tuple[Move, ...] = (
    *(
        Play(die, shortcut, secured)
        for secured in (False, True)
        for shortcut in (False, True)
        for die in (GAS, *GEARS)
    ),
    Play(GAS, hazard=True),
    Play(GAS, shortcut=True, hazard=True),
    Stop(),
    Stay(),
    *(kind(yes) for kind in (Spare, Sisu, GiveUpGas) for yes in (True, False)),
    FitTyres("asphalt"),
    FitTyres("snow"),
    *(Attack(hand) for hand in HANDS if SIZE[hand] >= 2),
)
ACTIONS = {move: action for action, move in enumerate(MOVES)}
