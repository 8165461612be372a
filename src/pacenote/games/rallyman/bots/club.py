"""A good club driver: it searches the turn in hand, and trusts a pace table for the rest."""

from functools import lru_cache
from random import Random

from msgspec.structs import replace

from pacenote.games.rallyman.bots.lookahead import UNROLLED, Lookahead, Moment
from pacenote.games.rallyman.bots.pace import clean_pace, pace_from
from pacenote.games.rallyman.bots.prices import Kit, sisu_price
from pacenote.games.rallyman.hand import SIZE
from pacenote.games.rallyman.moves import (
    Attack,
    FitTyres,
    GiveUpGas,
    Move,
    Sisu,
    Spare,
    Stay,
    Stop,
    Tyres,
)
from pacenote.games.rallyman.road import START, Weather
from pacenote.games.rallyman.rules import repairs, weather
from pacenote.games.rallyman.rules.choices import legal_moves
from pacenote.games.rallyman.rules.dice import gas_dice
from pacenote.games.rallyman.rules.engine import Engine
from pacenote.games.rallyman.rules.outlook import MOST_DICE, outlook
from pacenote.games.rallyman.state import (
    Attacking,
    Car,
    ChoosingTyres,
    Driving,
    GivingUpGas,
    OfferingSisu,
    Turn,
    View,
)

_lookahead = lru_cache(maxsize=64)(Lookahead)


class Club:
    def __init__(self, rules: Engine) -> None:
        self._setup = setup = rules.setup
        # For each stage, the spaces after it: in the rally, and before the next assistance.
        self._later = [0] * len(setup.roads)
        self._unassisted = [0] * len(setup.roads)
        for stage in reversed(range(len(setup.roads) - 1)):
            length = setup.roads[stage + 1].length
            self._later[stage] = length + self._later[stage + 1]
            if not setup.rally.stages[stage].assistance:
                self._unassisted[stage] = length + self._unassisted[stage + 1]

    def choose(self, view: View, chance: Random) -> Move:
        match view.phase:
            case Driving(turn) if not turn.played:
                return self._open_turn(view)
            case Driving(turn) | Attacking(turn):
                search, now = self._search(view, view.car, turn)
                seconds, _, play = min(search.plays(now))
                return Stop() if not turn.attack and search.stop(now) <= seconds else play
            case OfferingSisu(turn):
                search, now = self._search(view, view.car, turn)
                return Sisu(search.with_sisu(now) < search.lose(now))
            case GivingUpGas():
                return GiveUpGas(hazard=True)
            case ChoosingTyres(seats):
                car = view.cars[seats[0]]
                choices: tuple[Tyres, ...] = ("asphalt", "snow")
                return FitTyres(min(choices, key=lambda t: self._leg(view, replace(car, tyres=t))))
        return Spare()  # Between stages it costs no time.

    def _kit(self, stage: int, snow: Weather, car: Car) -> Kit:
        road = self._setup.roads[stage]
        return Kit(
            road,
            self._setup.options,
            snow if car.tyres == "asphalt" else (False,) * len(road.zones),
            gas_dice(car),
            car.damage,
            car.flats,
            car.spare,
            self._unassisted[stage],
            self._setup.retirement_seconds,
        )

    def _leg(self, view: View, car: Car) -> float:
        """Seconds for all the stages up to the next assistance."""
        setup, seconds = self._setup, 0.0
        for stage in range(view.stage, len(setup.roads)):
            skies = [(1.0, view.weather)]
            if stage > view.stage:
                skies = [(1.0, weather.forecast(setup, stage))]
                if setup.options.weather == "variable":
                    zones = len(setup.roads[stage].zones)
                    faces = setup.options.gear_hazards[:zones]
                    snow = sum(faces) / (6 * len(faces))
                    skies = [(1 - snow, (False,) * zones), (snow, (True,) * zones)]
            for chance, sky in skies:
                seconds += chance * clean_pace(self._kit(stage, sky, car)).to_go((START, 0, 0))
            if setup.rally.stages[stage].assistance:
                break
        return seconds

    def _search(self, view: View, car: Car, turn: Turn) -> tuple[Lookahead, Moment]:
        kit = self._kit(view.stage, view.weather, car)
        if car.sisu:
            kit = replace(kit, sisu=sisu_price(self._later[view.stage]))
        securable, markers = turn.secured, car.markers * kit.options.securing
        while securable < MOST_DICE and markers > securable:
            securable += 1
            markers -= securable
        search = _lookahead(
            pace_from(kit, kit.road.spaces[car.space].place, view.dirt),
            outlook(self._setup, view),
            securable,
            view.deck[2] / sum(view.deck),
        )
        dice = turn.hand if turn.attack else turn.played
        position = car.space, car.dirt, car.gear
        now = Moment(
            position, dice, turn.hazards, car.sisu, turn.secured, turn.attack, turn.showing
        )
        return search, now

    def _open_turn(self, view: View) -> Move:
        car, moves = view.car, legal_moves(self._setup, view)
        search, now = self._search(view, car, Turn())
        if Spare() in moves and self._worth_mending(view):
            return Spare()
        options: list[tuple[float, int, Move]] = list(search.plays(now))
        if Stay() in moves:
            options.append((search.stop(now), -1, Stay()))
        seconds, _, choice = min(options)
        # An attack is at best its line with no hazard, which rules most hands out unweighed.
        hopes = []
        for move in moves:
            if isinstance(move, Attack):
                gain = SIZE[move.hand]
                clean = Moment(now.position, move.hand, 0, car.sisu, 0, True)
                hopes.append((search.best(clean) - gain, move.hand, gain))
        for hope, hand, gain in sorted(hopes):
            if hope >= seconds:
                break
            weighed = search.best(Moment(now.position, hand, 0, car.sisu, 0, True, UNROLLED)) - gain
            if weighed < seconds:
                seconds, choice = weighed, Attack(hand)
        return choice

    def _worth_mending(self, view: View) -> bool:
        """Between stages the spare costs no time, so only this stage's gain counts.

        Both tables pretend to a spare, or they would price later flats differently.
        """
        seconds = self._setup.options.spare_seconds
        as_it_is, mended = (
            clean_pace(self._kit(view.stage, view.weather, replace(car, spare=True))).to_go(
                (car.space, car.dirt, car.gear)
            )
            for car in (view.car, repairs.mended(view.car, seconds))
        )
        return mended + seconds < as_it_is
