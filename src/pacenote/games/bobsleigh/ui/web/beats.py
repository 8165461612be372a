from msgspec.structs import replace

from pacenote.core.match import Match, Step
from pacenote.core.protocol import Event, Hint
from pacenote.games.bobsleigh import events
from pacenote.games.bobsleigh.bobsleigh import Bobsleigh
from pacenote.games.bobsleigh.drawing import board
from pacenote.games.bobsleigh.drawing.route import Route
from pacenote.games.bobsleigh.state import State
from pacenote.games.bobsleigh.ui.timekeeping import running_order
from pacenote.games.bobsleigh.ui.web.overlay import Spot, piece, spots
from pacenote.kit import svg
from pacenote.kit.web.beats import announced, thrown
from pacenote.kit.web.table import Beat, Point


def beats(match: Match[Bobsleigh], step: Step, event: Event) -> list[Beat]:
    match event:
        case events.CornerTaken(line=line):
            assert not isinstance(step.given, Hint)
            after = match.rules.apply(step.before, step.given)[0]
            route = board(match.rules.setup.track).route
            return [thrown(line), *_slides(route, step.before, after)]
        case events.RunEnded(run) if run == match.options.runs:
            return []
        case events.RunEnded() | events.CompetitionEnded():
            return [replace(announced(match, event), sound="horn")]
    return []


def _slides(route: Route, before: State, after: State) -> list[Beat]:
    """The leader's slide is the last, so that the camera follows it. Then the wrecks spin."""
    old, new = (spots(route, state, running_order(state)) for state in (before, after))
    moving = [entrant for entrant in reversed(new) if entrant in old and not old[entrant].wrecked]
    shown = []
    for each in moving:
        way = _way(route, old[each], new[each])
        shown.append(Beat("drive", piece=piece(each), points=way, together=each != moving[-1]))
    wrecks = [entrant for entrant in moving if new[entrant].wrecked]
    return shown + [Beat("spin", piece=piece(it), together=it != wrecks[-1]) for it in wrecks]


def _way(route: Route, source: Spot, target: Spot) -> list[Point]:
    indices = [*range(source.index, target.index, 2), target.index]
    shares = [n / max(len(indices) - 1, 1) for n in range(len(indices))]
    points = (
        route.beside(index, source.lane + (target.lane - source.lane) * share**2)
        for index, share in zip(indices, shares, strict=True)
    )
    return [svg.point(point) for point in points]
