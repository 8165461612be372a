"""What lies along a plot, in words for the panel and in short for the board."""

from collections.abc import Iterator
from typing import Literal

from msgspec import Struct

from pacenote.core.chance import percent
from pacenote.core.language import (
    figure,
    tr,
    tr_as,
    tr_later,
    translated,
)
from pacenote.games.cirque import words
from pacenote.games.cirque.outlook import Check, PlotOutlook
from pacenote.games.cirque.phases import Plotting
from pacenote.games.cirque.pose import INCH, Pose
from pacenote.games.cirque.ui.guidance import compass, line_name
from pacenote.games.cirque.ui.web.viewer import Viewer

_CAUSES = {
    "turn": tr_later("Turning in the coloured zone"),
    "treacherous": tr_later("Treacherous ground"),
    "squeeze": tr_later("A tight squeeze"),
    "brake": tr_later("Braking with no energy"),
}
_STOPS = {
    "brake": tr_later("Braking short"),
    "edge": tr_later("Braking at the table’s edge"),
    "terrain": tr_later("Braking at impassable ground"),
    "swing": tr_later("Braking, with no room to swing round"),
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
    tips = viewer.rules.setup.build(viewer.pilot).tips
    checks = (_check(check, tips) for check in outlook.checks)
    return [*_gates(viewer, outlook), *checks, *_costs(viewer, outlook)]


def _gates(viewer: Viewer, outlook: PlotOutlook) -> Iterator[Note]:
    gates = (mark for mark in outlook.survey.marks if mark.kind == "gate")
    for passed, _ in enumerate(gates, viewer.pilot.gates):
        yield Note("good", tr("Passes {line}", line=line_name(viewer.rules.setup, passed)))


def _check(check: Check, tips: bool) -> Note:
    cause = translated(_CAUSES[check.cause])
    if check.waived:
        return Note("good", tr("{cause}: the referee waives the check", cause=cause))
    kind, chance = words.check(check.hard), percent(check.fails)
    odds = (
        tr("{chance} to tip over", chance=chance) if tips else tr("{chance} to skid", chance=chance)
    )
    told = tr("{cause}: {check}", cause=cause, check=kind)
    return Note("risk", told, odds, check.pose, f"{kind} {chance}")


def _costs(viewer: Viewer, outlook: PlotOutlook) -> Iterator[Note]:
    survey, brake = outlook.survey, outlook.brake
    if outlook.rough_cost:
        lost = f"−{figure(outlook.rough_cost / INCH, '.1f')}″"
        yield Note("cost", tr("Rough going"), lost, survey.end, tr("rough {lost}", lost=lost))
    if isinstance(phase := viewer.race.phase, Plotting) and survey.stop == "spent":
        unused = phase.inches - (survey.driven + outlook.rough_cost) / INCH
        if viewer.race.rolling(viewer.seat) and unused >= _NOTICED:
            lost = f"−{figure(unused, '.1f')}″"
            short = tr("no room {lost}", lost=lost)
            yield Note("cost", tr("No room to stop further on"), lost, survey.end, short)
    if brake:
        if survey.met is None:
            why = translated(_STOPS[survey.stop])
        else:
            why = tr("Braking for {name}", name=viewer.names[survey.met])
        cost = tr("−{n} EP", n=brake.cost) if brake.cost else ""
        short = tr_as("plot", "brake") if survey.stop == "brake" else tr_as("plot", "blocked")
        yield Note("cost", why, cost, survey.end, f"{short} {cost}".strip())
    if blown := [drift for drift in outlook.drifts if drift.inches]:
        chance = percent(sum((drift.chance for drift in blown[1:]), blown[0].chance))
        told = tr("May drift up to {n}″ {way}", n=blown[-1].inches, way=compass(viewer.race.wind))
        yield Note("cost", told, chance, survey.end, tr("drift {chance}", chance=chance))
