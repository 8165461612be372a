"""A competition to test with: orders and best lines as a player would write them."""

from pacenote.core.game import Course
from pacenote.core.match import Dice, Match, Seat
from pacenote.core.protocol import Outcome
from pacenote.games.bobsleigh.course import Corner, Track
from pacenote.games.bobsleigh.game import GAME

KINDS = ("standard", "easy", "low", "high", "combination", "slingshot")


def track(kinds):
    return Track("Test Run", tuple(Corner(f"Bend {n}", kind) for n, kind in enumerate(kinds, 1)))


class Ice(Match):
    """`kinds` is a word for each corner. A seat named `bot:club` is that bot's."""

    def __init__(self, kinds="standard", seats=("Ann",), postal=False, seed=1, **options):
        course = kinds if isinstance(kinds, Course) else Course(GAME, track(kinds.split()))
        people = [
            Seat(f"Bot {n}", seat[4:]) if seat.startswith("bot:") else Seat(seat)
            for n, seat in enumerate(seats, 1)
        ]
        super().__init__(course, GAME.options(options), people, Dice.seeded(seed), "", postal)
        if postal:
            self.rule("postal")

    def rule(self, text):
        self.play_text(f"referee: {text}")
        return self

    def send(self, orders, seat=0):
        self.play_text(f"seat {seat + 1}: {orders}")
        return self

    def rolled(self, lines):
        """`3 1+6` is a best line for one corner, and two for the next."""
        for line in lines.split():
            self.play(Outcome(tuple(line.split("+")), typed=True))
        return self

    def race(self, lines, *orders):
        """One run. Orders are by seat, and None sends nothing."""
        for seat, text in enumerate(orders):
            if text is not None:
                self.send(text, seat)
        if self.state.postal:
            self.rule(f"close run {self.state.run + 1}")
        return self.rolled(lines)

    def bob(self, seat=0, number=1):
        return next(bob for bob in self.state.teams[seat].bobs if bob.number == number)

    def last(self, seat=0, number=1):
        return self.bob(seat, number).descents[-1]

    def adjustments(self):
        return ["crash" if taken.crash else taken.adjustment for taken in self.last().corners]

    def places(self):
        return [(self.names[row.seat], row.place) for row in self.pending.standings]

    def told(self):
        return [line for step in self.steps for line in self.narrate(step)]
