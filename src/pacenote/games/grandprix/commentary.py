from collections.abc import Iterator

from pacenote.core.chance import percent
from pacenote.core.wording import count
from pacenote.games.grandprix.effects import Speed
from pacenote.games.grandprix.grandprix import GrandPrix
from pacenote.games.grandprix.narration import SPEED_NAMES, where
from pacenote.games.grandprix.solver.reasons import FLUKE
from pacenote.games.grandprix.state import Choosing, View
from pacenote.kit.commentary import Commentary, likelier


def _aim(rules: GrandPrix, space: int) -> str:
    return where(space, rules.setup.length).removeprefix("over ")


def speed_name(rules: GrandPrix, view: View, speed: Speed) -> str:
    phase = view.race.phase
    assert isinstance(phase, Choosing)
    sticker = view.race.spaces[phase.driver] + phase.spaces(speed)
    return f"{SPEED_NAMES[speed]}, for {_aim(rules, sticker)}"


class GrandPrixCommentary(Commentary[GrandPrix]):
    def turn(self, step: int) -> str:
        number = self.match.state_at(step).round
        return f"Round {number}" if number else "The grid"

    def situation(self, view: View) -> str:
        assert view.seat is not None
        place = where(view.race.spaces[view.seat], self.rules.setup.length)
        return f"{place}, Control {view.race.control[view.seat]}"

    def move(self, view: View, move: Speed) -> str:
        return speed_name(self.rules, view, move)

    def faults(self, view: View, played: Speed, best: Speed) -> Iterator[str]:
        ours, theirs = (self.rules.preview(view, [speed]) for speed in (played, best))
        found = []
        if theirs.wins - ours.wins >= FLUKE:
            chances = f"{percent(ours.wins)} of the time, against {percent(theirs.wins)}"
            found.append(f"it wins the race in this turn {chances}")
        risks = (
            ("crashes", ours.crashes, theirs.crashes),
            ("pushes a rival over the line", ours.beaten, theirs.beaten),
            ("loses Control", ours.loses_control, theirs.loses_control),
            ("is stopped short", ours.stopped, theirs.stopped),
        )
        found += [fault for risk in risks for fault in likelier(*risk)]
        if ours.end < theirs.end:
            given_up = count(theirs.end - ours.end, "space")
            found.append(f"it gives up {given_up}, which costs more than it saves")
        here, there = (_aim(self.rules, it.end) for it in (ours, theirs))
        yield from found or [f"it makes for {here}, where the car is worse placed than at {there}"]
