"""A good club driver: it searches the turn in hand, and trusts a pace table for the rest."""

from functools import lru_cache
from random import Random

from msgspec.structs import replace

from pacenote.games.rallyman.bots.lookahead import UNROLLED, Lookahead, Moment
from pacenote.games.rallyman.bots.pace import clean_pace, pace_from
from pacenote.games.rallyman.bots.prices import CarOnStage, sisu_price
from pacenote.games.rallyman.hand import SIZE
from pacenote.games.rallyman.moves import Attack, FitTyres, GiveUpGas, Move, Sisu, Spare, Stay, Stop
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
        lengths = [road.length for road in setup.roads]
        stages = range(len(lengths))
        self._later = [sum(lengths[n + 1 :]) for n in stages]
        self._unassisted = [sum(lengths[n + 1 : setup.until_assistance(n).stop]) for n in stages]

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
                cars = (replace(view.cars[seats[0]], tyres=t) for t in ("asphalt", "snow"))
                return FitTyres(min(cars, key=lambda car: self._leg(view, car)).tyres)
        return Spare()  # Between stages it costs no time.

    def _on_stage(self, stage: int, snow: Weather, car: Car) -> CarOnStage:
        road = self._setup.roads[stage]
        return CarOnStage(
            road,
            self._setup.options,
            snow if car.tyres == "asphalt" else (False,) * len(road.zones),
            gas_dice(car),
            car.damage,
            car.flats,
            car.spare,
            self._unassisted[stage],
            self._setup.options.rejoin_seconds or self._setup.retirement_seconds,
        )

    def _leg(self, view: View, car: Car) -> float:
        """Return the seconds for all the stages up to the next assistance."""
        setup, seconds = self._setup, 0.0
        for stage in setup.until_assistance(view.stage):
            skies = [(1.0, view.weather)]
            if stage > view.stage:
                skies = [(1.0, weather.forecast(setup, stage))]
                if setup.options.weather == "variable":
                    zones = len(setup.roads[stage].zones)
                    faces = setup.options.gear_hazards[:zones]
                    snow = sum(faces) / (6 * len(faces))
                    skies = [(1 - snow, (False,) * zones), (snow, (True,) * zones)]
            for chance, sky in skies:
                seconds += chance * clean_pace(self._on_stage(stage, sky, car)).to_go((START, 0, 0))
        return seconds

    def _search(self, view: View, car: Car, turn: Turn) -> tuple[Lookahead, Moment]:
        on_stage = self._on_stage(view.stage, view.weather, car)
        if car.sisu:
            on_stage = replace(on_stage, sisu=sisu_price(self._later[view.stage]))
        securable, markers = turn.secured, car.markers * on_stage.options.securing
        while securable < MOST_DICE and markers > securable:
            securable += 1
            markers -= securable
        search = _lookahead(
            pace_from(on_stage, on_stage.road.spaces[car.space].place, view.dirt),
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

        def to_go(car: Car) -> float:
            on_stage = self._on_stage(view.stage, view.weather, replace(car, spare=True))
            return clean_pace(on_stage).to_go((car.space, car.dirt, car.gear))

        return to_go(repairs.mended(view.car, seconds)) + seconds < to_go(view.car)
