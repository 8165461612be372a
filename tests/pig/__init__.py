"""A game that gives only what it must: roll on and risk a 1, or bank the turn's points."""

from pacenote.kit import Decide, Event, Game, Roll, SimpleRules, Struct, d6, ranking, replace


class Sty(Struct, frozen=True):
    name: str
    target: int


class State(Struct, frozen=True):
    scores: tuple[int, ...]
    to_play: int = 0
    at_stake: int = 0
    rolling: bool = False


class Threw(Event, frozen=True):
    seat: int
    face: int


class Pig(SimpleRules):
    moves = ("roll", "bank")

    def opening(self):
        return State((0,) * self.seats)

    def pending(self, state):
        if max(state.scores) >= self.course.target:
            return ranking(state.scores)
        if state.rolling:
            return Roll("die", state.to_play, (d6("the die"),))
        return Decide((state.to_play,))

    def view(self, state, seat):
        return state

    def choices(self, view):
        return self.moves if view.at_stake else ("roll",)

    def decided(self, state, seat, move):
        if move == "roll":
            return replace(state, rolling=True), []
        return self._banked(state), []

    def rolled(self, state, faces):
        face = int(faces[0])
        state = replace(state, at_stake=0 if face == 1 else state.at_stake + face, rolling=False)
        won = state.scores[state.to_play] + state.at_stake >= self.course.target
        return self._banked(state) if face == 1 or won else state, [Threw(state.to_play, face)]

    def _banked(self, state):
        scores = list(state.scores)
        scores[state.to_play] += state.at_stake
        return State(tuple(scores), (state.to_play + 1) % self.seats)


GAME = Game(
    name="pig",
    title="Pig",
    seats=range(2, 3),
    course_type=Sty,
    courses=("sty",),
    suites=("pig-1",),
    rules=Pig,
    narrate=lambda rules, names, event: f"{names[event.seat]} throws a {event.face}.",
)
