from collections.abc import Iterator

from pacenote.core.chance import percent
from pacenote.core.language import tr, tr_as, tr_later, tr_n, translated
from pacenote.games.grandprix.effects import Speed
from pacenote.games.grandprix.grandprix import GrandPrix
from pacenote.games.grandprix.narration import SPEED_NAMES, where
from pacenote.games.grandprix.solver.reasons import FLUKE
from pacenote.games.grandprix.state import Choosing, View
from pacenote.kit.commentary import Commentary, likelier

_RISKS = {
    "crashes": tr_later("it crashes {chance} of the time, against {least}"),
    "beaten": tr_later("it pushes a rival over the line {chance} of the time, against {least}"),
    "loses_control": tr_later("it loses Control {chance} of the time, against {least}"),
    "stopped": tr_later("it is stopped short {chance} of the time, against {least}"),
}
"""Each key is a chance in an `Outlook`."""


def _aim(rules: GrandPrix, space: int) -> str:
    if space > rules.setup.length:
        return tr_as("where a car makes for", "the line")
    return tr_as("where a car makes for", "space {n}", n=space)


def speed_name(rules: GrandPrix, view: View, speed: Speed) -> str:
    phase = view.race.phase
    assert isinstance(phase, Choosing)
    sticker = view.race.spaces[phase.driver] + phase.spaces(speed)
    return tr("{speed}, for {aim}", speed=translated(SPEED_NAMES[speed]), aim=_aim(rules, sticker))


class GrandPrixCommentary(Commentary[GrandPrix]):
    def turn(self, step: int) -> str:
        number = self.match.state_at(step).round
        return tr("Round {n}", n=number) if number else tr("The grid")

    def situation(self, view: View) -> str:
        assert view.seat is not None
        place = where(view.race.spaces[view.seat], self.rules.setup.length)
        return tr("{place}, Control {n}", place=place, n=view.race.control[view.seat])

    def move(self, view: View, move: Speed) -> str:
        return speed_name(self.rules, view, move)

    def faults(self, view: View, played: Speed, best: Speed) -> Iterator[str]:
        ours, theirs = (self.rules.preview(view, [speed]) for speed in (played, best))
        found = []
        if theirs.wins - ours.wins >= FLUKE:
            chances = {"chance": percent(ours.wins), "most": percent(theirs.wins)}
            found.append(
                tr("it wins the race in this turn {chance} of the time, against {most}", **chances)
            )
        for risk, words in _RISKS.items():
            found += likelier(words, getattr(ours, risk), getattr(theirs, risk))
        if ours.end < theirs.end:
            found.append(
                tr_n(
                    "it gives up {n} space, which costs more than it saves",
                    "it gives up {n} spaces, which costs more than it saves",
                    theirs.end - ours.end,
                )
            )
        aims = {"here": _aim(self.rules, ours.end), "there": _aim(self.rules, theirs.end)}
        yield from found or [
            tr("it makes for {here}, where the car is worse placed than at {there}", **aims)
        ]
