"""Races between bots, and single decisions on a table set out by hand."""

from random import Random

from msgspec.structs import replace

from pacenote.core.game import Course
from pacenote.core.match import Dice, Match, Seat
from pacenote.core.protocol import Decision
from pacenote.core.schema import convert
from pacenote.games.cirque.bots import BOTS
from pacenote.games.cirque.cirque import Cirque
from pacenote.games.cirque.course import Circuit
from pacenote.games.cirque.gallery import find
from pacenote.games.cirque.game import GAME
from pacenote.games.cirque.moves import Enter
from pacenote.games.cirque.state import State, View
from tests.games.cirque.rules.paddock import PACK
from tests.games.cirque.table.tabletop import FIELD, circuit_named


def entered(course, field, seed=0, real=False, **options):
    """Each of the `field` is a bot and a conveyance, such as `club:small steam`."""
    circuit = course if isinstance(course, Circuit) else circuit_named(course)
    bots, kinds = zip(*(each.split(":") for each in field), strict=True)
    seats = [Seat(f"Pilot {number}", bot) for number, bot in enumerate(bots)]
    options = GAME.options(options)
    match = Match(Course(GAME, circuit), options, seats, Dice.seeded(seed))
    if real:
        match.play_text("referee: real table")
    for seat, kind in enumerate(kinds):
        match.play(Decision(seat, Enter(find(options.pack, kind))))
    return match


def raced(course, field, seed=0, **options):
    match = entered(course, field, seed, **options)
    list(match.run())
    return match


def events(match, kind):
    return [event for step in match.steps for event in step.events if isinstance(event, kind)]


class Scene:
    """The first pilot decides, on a bare field with a gate at x = 70 and the finish at 90."""

    def __init__(self, phase, *pilots, options=None, state=None, **course):
        options = GAME.options({"pack": PACK} | (options or {}))
        self.rules = Cirque(convert(FIELD | course, Circuit), options, len(pilots))
        pilots = tuple(p if p.ceiling else replace(p, ceiling=21, energy=21) for p in pilots)
        self.state = State(pilots=pilots, agenda=(phase,), **({"turn": 4} | (state or {})))
        self.view = View(0, self.state)

    def move(self, bot="club", seed=0):
        move = BOTS[bot](self.rules).choose(self.view, Random(seed))
        self.rules.check(self.state, 0, move)
        return move

    def outlook(self, bot="club", seed=0):
        return self.rules.preview(self.view, [self.move(bot, seed)])
