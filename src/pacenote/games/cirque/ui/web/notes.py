"""What lies along a plot, in words for the panel and in short for the board."""

from collections.abc import Iterator
from typing import Literal

from msgspec import Struct

from pacenote.core.chance import percent
from pacenote.games.cirque.outlook import Check, PlotOutlook
from pacenote.games.cirque.phases import Plotting
from pacenote.games.cirque.pose import INCH, Pose
from pacenote.games.cirque.ui.guidance import compass, line_name
from pacenote.games.cirque.ui.web.viewer import Viewer

_CAUSES = {
    "turn": "Turning in the coloured zone",
    "treacherous": "Treacherous ground",
    "squeeze": "A tight squeeze",
    "brake": "Braking with no energy",
}
_STOPS = {
    "brake": "Braking short",
    "edge": "Braking at the table’s edge",
    "terrain": "Braking at impassable ground",
    "swing": "Braking, with no room to swing round",
}
_NOTICED = 0.1


class Note(Struct, frozen=True):
    kind: Literal["good", "cost", "risk"]
    words: str
    figure: str = ""
    pose: Pose | None = None
    short: str = ""
    """This is for a label on the board, at `pose`."""


def notes(viewer: Viewer, outlook: PlotOutlook) -> list[Note]:
    failing = "tip over" if viewer.rules.setup.build(viewer.pilot).tips else "skid"
    checks = (_check(check, failing) for check in outlook.checks)
    return [*_gates(viewer, outlook), *checks, *_costs(viewer, outlook)]


def _gates(viewer: Viewer, outlook: PlotOutlook) -> Iterator[Note]:
    gates = (mark for mark in outlook.survey.marks if mark.kind == "gate")
    for passed, _ in enumerate(gates, viewer.pilot.gates):
        yield Note("good", f"Passes {line_name(viewer.rules.setup, passed)}")


def _check(check: Check, failing: str) -> Note:
    if check.waived:
        return Note("good", f"{_CAUSES[check.cause]}: the referee waives the check")
    kind, chance = "hard check" if check.hard else "easy check", percent(check.fails)
    words = f"{_CAUSES[check.cause]}: {kind}"
    return Note("risk", words, f"{chance} to {failing}", check.pose, f"{kind} {chance}")


def _costs(viewer: Viewer, outlook: PlotOutlook) -> Iterator[Note]:
    survey, brake = outlook.survey, outlook.brake
    if outlook.rough_cost:
        lost = f"−{outlook.rough_cost / INCH:.1f}″"
        yield Note("cost", "Rough going", lost, survey.end, f"rough {lost}")
    if isinstance(phase := viewer.race.phase, Plotting) and survey.stop == "spent":
        unused = phase.inches - (survey.driven + outlook.rough_cost) / INCH
        if viewer.race.rolling(viewer.seat) and unused >= _NOTICED:
            lost = f"−{unused:.1f}″"
            yield Note("cost", "No room to stop further on", lost, survey.end, f"no room {lost}")
    if brake:
        met = survey.met
        why = _STOPS[survey.stop] if met is None else f"Braking for {viewer.names[met]}"
        cost = f"−{brake.cost} EP" if brake.cost else ""
        short = "brake" if survey.stop == "brake" else "blocked"
        yield Note("cost", why, cost, survey.end, f"{short} {cost}".strip())
    if blown := [drift for drift in outlook.drifts if drift.inches]:
        chance = percent(sum((drift.chance for drift in blown[1:]), blown[0].chance))
        words = f"May drift up to {blown[-1].inches}″ {compass(viewer.race.wind)}"
        yield Note("cost", words, chance, survey.end, f"drift {chance}")
