"""Games so small that best play can be worked out by hand. Each leaves every part to the kit."""

from fractions import Fraction

from pacenote.core.game import Course
from pacenote.core.protocol import Preview
from pacenote.kit import (
    Decide,
    Die,
    Event,
    Game,
    Progress,
    Result,
    Roll,
    SimpleRules,
    Standing,
    Struct,
    ranking,
    replace,
)

DIE = Die.of("the die", {"far": 1, "slip": 1})


class Lane(Struct, frozen=True):
    name: str
    length: int


class Went(Event, frozen=True):
    seat: int
    spaces: int


class State(Struct, frozen=True):
    spaces: tuple[int, ...]
    turn: int = 0
    dashing: bool = False
    seconds: int = 0


class Dash(SimpleRules):
    """In turn, walk one space, or dash three with an even chance. Positions can repeat."""

    moves = ("walk", "dash")

    def opening(self):
        return State((0,) * self.seats)

    def pending(self, state):
        if max(state.spaces) >= self.course.length:
            return ranking(state.spaces, finish=self.course.length)
        return Roll("dash", state.turn, (DIE,)) if state.dashing else Decide((state.turn,))

    def view(self, state, seat):
        return state

    def decided(self, state, seat, move):
        return (replace(state, dashing=True), []) if move == "dash" else self.go(state, 1)

    def rolled(self, state, faces):
        return self.go(state, 3 if faces == ("far",) else 0)

    def go(self, state, far):
        spaces = tuple(at + far * (seat == state.turn) for seat, at in enumerate(state.spaces))
        return State(spaces, (state.turn + 1) % self.seats), [Went(state.turn, far)]

    def preview(self, view, plan):
        super().preview(view, plan)
        return Preview(Fraction(plan[0] == "dash", 2))

    def progress(self, view):
        return Progress(self.course.length, view.spaces)


class Dawdle(Dash):
    """A seat may also wait, for ever if it likes."""

    moves = ("wait", "walk")

    def decided(self, state, seat, move):
        return self.go(state, int(move == "walk"))


class Sprint(Dash):
    """Alone against the clock: a walk takes 10 s, and a dash 12 s for three spaces or for one."""

    def pending(self, state):
        if state.spaces[0] >= self.course.length:
            return Result((Standing(0, 1, True, state.seconds, state.seconds),))
        return super().pending(state)

    def go(self, state, far):
        after, events = super().go(state, far or 1)
        return replace(after, seconds=state.seconds + (12 if state.dashing else 10)), events


class Blindfold(Dash):
    """Its view leaves out most of the state, and it does not say how to guess it."""

    def view(self, state, seat):
        return state.spaces[seat or 0]

    def progress(self, view):
        return None


class Hand(Struct, frozen=True):
    ball: str = ""
    called: str = ""


class Shells(SimpleRules):
    """A ball is hidden, three times in four on the left. Seat 0 wins by finding it."""

    moves = ("right", "left")

    def opening(self):
        return Hand()

    def pending(self, state):
        if not state.ball:
            return Roll("ball", None, (Die.of("the ball", {"left": 3, "right": 1}),))
        found = state.called == state.ball
        return ranking([found, not found]) if state.called else Decide((0,))

    def view(self, state, seat):
        return bool(state.ball), state.called

    def imagine(self, view, chance):
        return Hand(chance.choice(["left", "left", "left", "right"]) * view[0], view[1])

    def decided(self, state, seat, move):
        return replace(state, called=move), []

    def rolled(self, state, faces):
        return Hand(faces[0]), []


def game(rules, **parts):
    return Game(
        name="toy",
        title="Toy",
        seats=range(1, 4),
        course_type=Lane,
        courses=(),
        rules=rules,
        narrate=lambda rules, names, event: f"{names[event.seat]} goes {event.spaces}.",
        **parts,
    )


def course(rules, length=1):
    return Course(game(rules), Lane("Lane", length))
