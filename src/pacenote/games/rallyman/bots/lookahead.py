"""One turn searched die by die, with its real odds and traffic, down to the pace table."""

from typing import NamedTuple

from pacenote.games.rallyman.bots.pace import Pace, Position
from pacenote.games.rallyman.bots.prices import hazard_chances
from pacenote.games.rallyman.hand import DIE, GAS, GEARS, Hand, holds
from pacenote.games.rallyman.moves import Play
from pacenote.games.rallyman.rules import attack
from pacenote.games.rallyman.rules.landing import Landing
from pacenote.games.rallyman.rules.outlook import Outlook

UNROLLED = -1
"""In place of the dice that show a hazard, this marks an attack that is still being weighed."""
MOST_KNOWN = 8000
"""This many moments last several turns. On an empty road one search serves a whole stage."""


class Moment(NamedTuple):
    """At this point in a turn, `dice` are those played, or in an attack those still in hand."""

    position: Position
    dice: Hand
    hazards: int
    sisu: bool
    secured: int = 0
    attack: bool = False
    showing: Hand = 0


class Lookahead:
    """Every figure is expected seconds to the finish. A flat is paid for, but not played out."""

    def __init__(self, pace: Pace, ahead: Outlook, securable: int, flat_chance: float) -> None:
        """`securable` dice can be paid for in this turn."""
        self._paces = pace.without_sisu, pace
        self._car = pace.car
        self._ahead = ahead
        self._securable = securable
        self._flat_chance = flat_chance
        self._finish = ahead.road.finish
        self._chances = hazard_chances(pace.car.options)
        self._known: dict[Moment, float] = {}

    def stop(self, now: Moment) -> float:
        return self._paces[now.sisu].stop(now.position)

    def lose(self, now: Moment) -> float:
        return self._paces[now.sisu].after_loss(now.position)

    def best(self, now: Moment) -> float:
        """Return the least seconds, once a die has been played or an attack named."""
        if (seconds := self._known.get(now)) is None:
            plays = self.plays(now) if now.position[0] != self._finish else []
            seconds = min(plays)[0] if plays else self.stop(now)
            if plays and not now.attack:
                seconds = min(seconds, self.stop(now))
            if len(self._known) >= MOST_KNOWN:
                self._known = {}
            self._known[now] = seconds
        return seconds

    def plays(self, now: Moment) -> list[tuple[float, int, Play]]:
        """Return each die worth a thought: its seconds, its rank to settle ties, and the play."""
        if now.attack:
            marked = max(0, now.showing) >> 5
            plays = attack.clean_steps(self._ahead, *now.position, now.dice, marked)
        else:
            gears = len(GEARS) - self._car.damage
            plays = self._ahead.plays_left(*now.position, now.dice, gears, self._car.gas)
        weighed = []
        for rank, (play, landing) in enumerate(plays.items()):
            seconds, secure = self._play(now, play, landing)
            if play.shortcut:
                seconds += self._flat_chance * self._car.flat_price(landing.space)
            weighed.append((seconds, rank, Play(play.die, play.shortcut, True) if secure else play))
        return weighed

    def _play(self, now: Moment, play: Play, landing: Landing) -> tuple[float, bool]:
        """Return the seconds, and whether they come from securing the die."""
        (_, _, gear), dice, hazards, sisu, secured, attacking, showing = now
        die = play.die
        target = landing.space, landing.dirt, die or gear
        if landing.trouble and landing.too_fast:
            crash = self._car.retirement * (landing.trouble == "crash")
            return crash + self._paces[sisu].after_loss(target), False
        chance = self._chances[die]
        dice += -DIE[die] if attacking else DIE[die]
        if attacking and showing != UNROLLED:
            shows = play.hazard if die == GAS else holds(showing, die)
            chance, showing = float(shows), showing - DIE[die] * shows
        clear = Moment(target, dice, hazards, sisu, secured, attacking, showing)
        if not chance:
            return self.best(clear), False
        brink = landing.trouble or hazards + 1 >= self._car.hazard_limit(landing.space)
        if not brink:
            hazard = self.best(Moment(target, dice, hazards + 1, sisu, secured, attacking, showing))
        elif sisu:
            hazard = min(self.lose(clear), self.with_sisu(clear))
        else:
            hazard = self.lose(clear)
        rolled = hazard if chance == 1 else chance * hazard + (1 - chance) * self.best(clear)
        if brink and not attacking and secured < self._securable:
            paid = secured + 1 + self.best(Moment(target, dice, hazards, sisu, secured + 1))
            if paid < rolled:
                return paid, True
        return rolled, False

    def with_sisu(self, now: Moment) -> float:
        return self.best(Moment(now.position, now.dice, 0, False, now.secured, now.attack))
