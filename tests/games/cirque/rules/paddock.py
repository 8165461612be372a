"""A Grand Cirque table where the test sets out the models and says what the dice show."""

import tomllib
from pathlib import Path

from msgspec.structs import replace

from pacenote.core.chance import Roll
from pacenote.core.game import Course
from pacenote.core.match import Dice, Match, Seat
from pacenote.core.protocol import Measure, Outcome, Ruling
from pacenote.core.schema import convert
from pacenote.core.steps import read_decision
from pacenote.games.cirque.course import Circuit
from pacenote.games.cirque.game import GAME
from pacenote.games.cirque.phases import CardTurning, Pausing
from pacenote.games.cirque.pose import INCH, Pose

PACK = tomllib.loads(Path(__file__).with_name("starting_pack.toml").read_text())
NAMES = ("Ann", "Bo", "Cy", "Di")
CARDS = ("AS", "KS", "QS", "JS")
ANN, BO, CY, DI = range(4)
PASS, STAY, TIP = "116", "345", "145"
"""Balance checks, easy or hard."""

PLAIN = {
    "name": "The Plain",
    "width": 240,
    "start": {"at": [20, 30], "heading": 90, "width": 40},
    "gates": [{"at": [200, 30], "heading": 90, "width": 40}],
    "finish": {"at": [230, 30], "heading": 90, "width": 40},
    "referees": [{"name": "The Major", "at": [40, 58]}],
    "spoilers": [
        {"name": "Geese", "at": [60, 5]},
        {"name": "Bailiffs", "at": [60, 55], "factions": ["French"]},
    ],
    "fortune": [
        {"text": "Rain.", "effect": "easy check"},
        {"text": "A puncture.", "who": "leader", "effect": "lose activation"},
        {"text": "A wasp.", "who": "last", "effect": "light wound"},
        {"text": "A lull."},
        {"text": "A push.", "who": "last", "gift": 4},
        {"text": "Tea.", "gift": 2},
    ],
}


def area(kind, left, top, right, bottom, **more):
    outline = [[left, top], [right, top], [right, bottom], [left, bottom]]
    return {"kind": kind, "outline": outline, **more}


class Paddock:
    """Turn 1's first card is about to be turned. All have 21 EP, and the wind blows toward 60.

    Ann's nose is at (30, 10) and the others' follow 12 inches further down, all heading right.
    """

    def __init__(self, *builds, course=None, real=False, **options):
        builds = (*builds, "medium steam", "medium steam")[: max(len(builds), 2)]
        circuit = convert(PLAIN | (course or {}), Circuit)
        options = GAME.options({"pack": PACK, "jokers": 0, **options})
        seats = [Seat(name) for name in NAMES[: len(builds)]]
        self.match = Match(Course(GAME, circuit), options, seats, Dice.seeded(1))
        self.rules, self.told = self.match.rules, []
        if real:
            self.rule("real table")
        for seat, build in enumerate(builds):
            self.move(f"build {build}", seat)
        for card in CARDS[: len(builds)]:
            self.draw(card)
        self.roll(*["34"] * len(builds), "1")
        for seat in () if real else range(len(builds)):
            self.put(seat, 30, 10 + 12 * seat)

    @property
    def state(self):
        return self.match.state

    @property
    def phase(self):
        return self.state.phase

    @property
    def due(self):
        """The name of the roll or the fact that is waited for, and how many dice."""
        pending = self.match.pending
        return (pending.what, len(pending.dice)) if isinstance(pending, Roll) else pending.what

    def __getitem__(self, seat):
        return self.state.pilots[seat]

    def note(self, **changes):
        self.match._state = replace(self.state, **changes)
        self.match._pending = self.rules.pending(self.state)
        return self

    def mark(self, seat, **changes):
        pilots = list(self.state.pilots)
        pilots[seat] = replace(pilots[seat], **changes)
        return self.note(pilots=tuple(pilots))

    def put(self, seat, x, y, heading=90):
        return self.mark(seat, pose=Pose(round(x * INCH), round(y * INCH), heading))

    def where(self, seat):
        pose = self[seat].pose
        return round(pose.x / INCH, 1), round(pose.y / INCH, 1), pose.heading

    def play(self, given):
        self.told += self.match.play(given).events
        while isinstance(self.match.pending, Measure) and not self.match.pending.by_hand:
            self.told += self.match.routine().events
        return self

    def last(self, kind):
        return next((event for event in reversed(self.told) if isinstance(event, kind)), None)

    def roll(self, *throws):
        for faces in throws:
            self.play(Outcome(tuple(faces)))
        return self

    def draw(self, card):
        return self.play(Outcome((card,)))

    def move(self, text, seat=None):
        seat = self.match.pending.seats[0] if seat is None else seat
        return self.play(read_decision(self.rules, seat, text))

    def rule(self, text):
        return self.play(Ruling(self.rules.read_ruling(text)))

    def say(self, text):
        """The referee's answer to what a real table is asked."""
        self.told += self.match.play_text(f"table {self.due}: {text}").events
        return self

    def card(self, seat):
        if isinstance(self.phase, Pausing):
            self.say("ready")
        return self.draw(CARDS[seat])

    def act(self, action, *throws, seat=ANN):
        return self.card(seat).move(action).roll(*throws)

    def drive(self, plot="straight", dice="334", seat=ANN):
        """Ten inches under steam."""
        return self.act("steam ahead", dice, seat=seat).move(plot)

    def idle(self):
        """Whoever has still to act in this turn stays put, and the wind keeps its quarter."""
        turn = self.state.turn
        while self.state.turn == turn and isinstance(self.phase, CardTurning):
            self.card(self.state.deck[0])
            if hasattr(self.match.pending, "seats"):
                self.move("manhandle")
            if hasattr(self.match.pending, "seats"):
                self.move("pass")
        return self.roll("1") if getattr(self.match.pending, "what", "") == "wind" else self

    def places(self):
        return [(row.seat, row.place, row.reason) for row in self.match.pending.standings]
