"""A careful beginner: die by die, on the road, and never one hazard from trouble if it can stop."""

from random import Random

from pacenote.games.rallyman.hand import GAS
from pacenote.games.rallyman.moves import FitTyres, Move, Play, Sisu, Spare, Stay, Stop
from pacenote.games.rallyman.rules import driving
from pacenote.games.rallyman.rules.choices import legal_moves
from pacenote.games.rallyman.rules.engine import Engine
from pacenote.games.rallyman.rules.landing import Landing
from pacenote.games.rallyman.rules.outlook import Outlook, outlook, shared_outlook
from pacenote.games.rallyman.state import ChoosingTyres, Driving, Mending, OfferingSisu, Turn, View


class Novice:
    def __init__(self, rules: Engine) -> None:
        self._setup = rules.setup

    def choose(self, view: View, chance: Random) -> Move:
        match view.phase:
            case Driving(turn):
                return self._drive(view, turn)
            case ChoosingTyres():
                road = self._setup.roads[view.stage]
                snowy = sum(road.snowy(space.id, view.weather) for space in road.places)
                return FitTyres("snow" if 2 * snowy > len(road.places) else "asphalt")
            case Mending():
                return Spare()
            case OfferingSisu():
                return Sisu()
        # It names no attack, but may be handed a seat in the middle of one.
        return chance.choice(legal_moves(self._setup, view))

    def _drive(self, view: View, turn: Turn) -> Move:
        setup, car = self._setup, view.car
        empty_road = shared_outlook(setup.roads[view.stage], view.dirt, ())
        plays = driving.plays(outlook(setup, view), car, turn)
        safe = [p for p, to in plays.items() if _can_brake(empty_road, to, p.die or car.gear)]
        safe = [play for play in safe if not play.shortcut] or ([] if turn.played else safe)
        if not safe:
            if turn.played:
                return Stop()
            if Stay() in legal_moves(setup, view):
                return Stay()
            return min(plays, key=lambda play: (plays[play].too_fast, play.die or car.gear))
        play = max(safe, key=lambda play: (play.die or car.gear, play.die != GAS))
        if not turn.played:
            return play
        if turn.hazards + 1 >= driving.hazard_limit(setup, view, car, plays[play].space):
            return Stop()
        holding = empty_road.plays(car.space, car.dirt, car.gear)[Play(GAS)]
        if 0 < play.die < car.gear and _can_brake(empty_road, holding, car.gear):
            return Stop()  # Nothing calls for the brakes, and a lower gear is a slower card.
        return play


def _can_brake(ahead: Outlook, landing: Landing, gear: int) -> bool:
    """Say whether the car lands untroubled, and can go on changing down until any corner fits."""
    if landing.trouble:
        return False
    if gear <= 2 or landing.space == ahead.road.finish:
        return True
    slower = ahead.plays(landing.space, landing.dirt, gear)[Play(gear - 1)]
    return _can_brake(ahead, slower, gear - 1)
