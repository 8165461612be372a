"""Events as animation."""

from typing import Literal

from pacenote.core.match import Match
from pacenote.core.protocol import Event
from pacenote.games.rallyman import events
from pacenote.games.rallyman.drawing import board
from pacenote.games.rallyman.hand import DIE, GAS, Hand, dice_in, holds
from pacenote.games.rallyman.rallyman import Rallyman
from pacenote.games.rallyman.road import START
from pacenote.games.rallyman.state import Attacking, State
from pacenote.kit.web.beats import announced
from pacenote.kit.web.table import Beat
from pacenote.kit.web.templating import render

_Sound = Literal["", "gear", "horn"]


def beats(match: Match[Rallyman], before: State, event: Event) -> list[Beat]:
    if isinstance(event, events.StageEnded | events.RallyEnded):
        # The winner of a one-stage rally is hailed once.
        if isinstance(event, events.StageEnded) and len(match.rules.setup.roads) == 1:
            return []
        return [announced(match, event)]
    if not isinstance(event, events.CarEvent):
        return []
    road = match.rules.setup.roads[before.stage]
    drawn, piece = board(road, before.weather), f"car-{event.seat}"

    def drive(source: int, target: int, sound: _Sound = "") -> Beat:
        jump = road.spaces[target].place > road.spaces[source].place + 1
        return Beat("drive", piece=piece, points=drawn.path(source, target), jump=jump, sound=sound)

    match event:
        case events.AttackRolled(hand=hand, showing=showing):
            return [_thrown(hand, showing)]
        case events.Drove(die=die, face=face, source=source, target=target):
            sound: _Sound = "" if die in (GAS, before.cars[event.seat].gear) else "gear"
            drove = drive(
                source, target, "horn" if source == START or target == road.finish else sound
            )
            if isinstance(before.phase, Attacking) or face == "secured":
                return [drove]
            return [_thrown(DIE[die], DIE[die] * (face == "hazard")), drove]
        case events.Rejoined():
            return [announced(match, event)]
        case events.CardDrawn(card=card):
            return [Beat("dice", html=render("rallyman/thrown.html", dice=[], card=card))]
        case (
            events.Spun(source=source, target=target) | events.Thrown(source=source, target=target)
        ):
            return [drive(source, target), Beat("spin", piece=piece)]
        case events.WentOff(side=side):
            spot = drawn.spots[before.cars[event.seat].space]
            verge = spot.left if side == "left" else spot.right
            return [Beat("drive", piece=piece, points=[(spot.x, spot.y), verge])]
    return []


def _thrown(hand: Hand, showing: Hand) -> Beat:
    dice = []
    for die in dice_in(hand):
        hazard = holds(showing, die)
        showing -= DIE[die] * hazard
        dice.append((die, hazard))
    return Beat("dice", html=render("rallyman/thrown.html", dice=dice, card=None))
