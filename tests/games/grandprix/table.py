"""A Rally Grand Prix table where the test sets out the cars and says what the dice show."""

from random import Random

from msgspec.structs import replace

from pacenote.core.chance import Roll
from pacenote.core.game import Course
from pacenote.core.match import Dice, Match, Seat
from pacenote.core.protocol import Decision, Outcome, Resignation
from pacenote.games.grandprix.course import Hazard, Track, checked
from pacenote.games.grandprix.game import GAME
from pacenote.games.grandprix.state import Rolling

NAMES = ("Ann", "Bo", "Cy", "Di", "Ed", "Flo", "Gus", "Hal")
ANN, BO, CY, DI = range(4)
HOLD, FAIL, DOUBLE_ONE = (1, 2), (6, 6), (1, 1)
EFFECTS = ("clear", "check", "check-3", "check+2", "check-9", "wear", "stop")


def track(length=30, control=9, hazards=None, name="Test Track"):
    """A hazard is `space: high`, or `space: (high, controlled)`."""
    markers = tuple(
        Hazard(space, f"Marker {space}", *((it, "clear") if isinstance(it, str) else it))
        for space, it in (hazards or {}).items()
    )
    return checked(Track(name=name, length=length, control=control, hazards=markers))


def any_track(chance, longest=14):
    length = chance.randint(1, longest)
    spaces = chance.sample(range(1, length + 1), chance.randint(0, length // 2 + 1))
    hazards = {space: (chance.choice(EFFECTS), chance.choice(EFFECTS)) for space in spaces}
    return track(length, chance.randint(3, 12), hazards)


def new_match(layout, drivers=2, seed=1, bots=(), names=NAMES, **options):
    seats = [Seat(names[n], bots[n] if bots[n:] else None) for n in range(drivers)]
    return Match(
        Course(GAME, layout), GAME.options(options), seats, Dice.seeded(seed), "2026-01-02"
    )


def random_race(seed, most_drivers=8, resigning=0.0):
    """Gives the match at each position of a race on a made-up track."""
    chance = Random(seed)
    match = new_match(any_track(chance), chance.randint(1, most_drivers), seed)
    while not match.finished:
        yield match
        if chance.random() < resigning:
            match.play(Resignation(chance.choice(match.rules.running(match.state))))
        elif isinstance(match.pending, Roll):
            match.roll()
        else:
            match.play(Decision(match.state.driver, chance.choice(("high", "controlled"))))
    yield match


class Table:
    """Ann is about to roll. In a shared space, she is last and the others are in seat order."""

    def __init__(self, *spaces, controls=None, **layout):
        self.match = new_match(track(**layout), len(spaces), grid="seats")
        self.rules, opening = self.match.rules, self.match.state
        seats = range(len(spaces))
        self.match._state = replace(
            opening,
            spaces=spaces,
            control=controls or opening.control,
            order=tuple(sorted(seats, key=lambda seat: (-spaces[seat], seat == ANN))),
            phase=Rolling(ANN),
        )
        self.match._pending = self.rules.pending(self.state)

    @property
    def state(self):
        return self.match.state

    @property
    def view(self):
        return self.match.view(self.state.driver)

    @property
    def due(self):
        """The next roll, and whose it is."""
        return self.match.pending.what, self.match.pending.seat

    @property
    def told(self):
        return [line for step in self.match.steps for line in self.match.narrate(step)]

    @property
    def standings(self):
        return [(row.seat, row.finished, row.reason) for row in self.match.pending.standings]

    def roll(self, *rolls):
        for dice in rolls:
            self.match.play(Outcome(tuple(map(str, dice if isinstance(dice, tuple) else [dice]))))
        return self

    def take(self, speed):
        self.match.play(Decision(self.state.driver, speed))
        return self

    def high(self, spaces):
        return self.roll((spaces, 1)).take("high")

    def resign(self, seat):
        self.match.play(Resignation(seat))
        return self
