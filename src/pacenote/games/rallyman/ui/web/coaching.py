"""What the co-driver's pages ask of Rallyman."""

from collections.abc import Sequence
from types import MappingProxyType

from markupsafe import Markup
from msgspec.structs import replace

from pacenote.core.language import tr, tr_later
from pacenote.core.match import Match
from pacenote.games.rallyman.bots import coach
from pacenote.games.rallyman.commentary import line_name
from pacenote.games.rallyman.drawing import board
from pacenote.games.rallyman.moves import Attack, Move, Play
from pacenote.games.rallyman.notation import write_move
from pacenote.games.rallyman.position import write_position
from pacenote.games.rallyman.preview import allows, trace
from pacenote.games.rallyman.rallyman import Rallyman
from pacenote.games.rallyman.setting_up import moved, standing
from pacenote.games.rallyman.state import View
from pacenote.games.rallyman.ui.web import pace_notes
from pacenote.games.rallyman.ui.web.heat import heat_map
from pacenote.games.rallyman.ui.web.overlay import piece, route_through
from pacenote.kit.web.coaching import Chart, CoachUI, Spot, Trace

_USUAL_GEAR = 3


class RallymanCoachUI(CoachUI[Rallyman]):
    notes_title = tr_later("Pace notes")
    slow_notes_title = tr_later("Playing for a time")
    risk = tr_later("to lose control")
    has_line = True
    charts = MappingProxyType({"heat": tr_later("Heat map"), "targets": tr_later("Targets")})

    def trace(
        self, match: Match[Rallyman], view: View, move: Move, then: Sequence[Move] | None
    ) -> Trace:
        rules = match.rules
        if then is not None:
            return _drawn(rules, view, move, *_as_played(rules, view, move, then))
        call = coach(rules).line(view, move)
        steps, plays = (call.steps, call.plays) if call else ((), [])
        best = _drawn(rules, view, move, plays, [step.space for step in steps])
        return replace(best, plan=list(map(write_move, plays))) if isinstance(move, Play) else best

    def stages(self, match: Match[Rallyman]) -> Sequence[str]:
        roads = enumerate(match.rules.setup.roads, 1)
        return [tr("SS{n} {name}", n=n, name=road.name) for n, road in roads]

    def notes(self, match: Match[Rallyman], stage: int) -> Markup:
        return pace_notes.page(match, stage)

    def slow_notes(self, match: Match[Rallyman], stage: int) -> Markup:
        return pace_notes.targets(match, stage)

    def spots(self, match: Match[Rallyman], view: View) -> Sequence[Spot]:
        road, car = match.rules.setup.roads[view.stage], standing(match.rules, view, 0)
        assert car is not None
        spots = board(road, view.weather).spots
        return [
            Spot(
                spots[space.id].outline, write_position(moved(car, space, car.gear or _USUAL_GEAR))
            )
            for space in road.spaces[:-1]
        ]

    def chart(self, match: Match[Rallyman], view: View, name: str) -> Chart:
        car = standing(match.rules, view, 0)
        assert car is not None
        if name == "heat":
            return heat_map(match, match.state, car)
        # A curve over several stages takes ten times as long.
        code = write_position(replace(car, stage=1))
        par = next(
            it.value
            for it in match.coach.ask(stage=car.stage, position=code).figures
            if it.key == "expected_seconds"
        )
        told = tr("These are times to the end of this stage.")
        alone = Markup('<p class="small">{}</p>').format(told)
        return Chart(alone + pace_notes.targets_from(match, car.stage, code, par))

    def line(self, match: Match[Rallyman], view: View) -> str:
        notes = coach(match.rules).pace_notes(view.stage + 1, weather=view.weather)
        road = match.rules.setup.roads[view.stage]
        return pace_notes.ideal_line(board(road, notes.weather), notes)


def _as_played(
    rules: Rallyman, view: View, move: Move, then: Sequence[Move]
) -> tuple[list[Play], list[int]]:
    """Return the turn's dice and spaces, until something else was chosen or a flat changed it."""
    if not isinstance(move, Play | Attack):
        return [], []
    opening = [move] if isinstance(move, Attack) else []
    plays: list[Play] = []
    for each in then if opening else [move, *then]:
        if not isinstance(each, Play):
            break
        play = replace(each, hazard=False) if opening else each
        if not allows(rules, view, [*opening, *plays, play]):
            break
        plays.append(play)
    return plays, [landing.space for landing in trace(rules, view, [*opening, *plays])[1]]


def _drawn(rules: Rallyman, view: View, move: Move, plays: list[Play], spaces: list[int]) -> Trace:
    words = line_name(view, move, plays)
    if not view.to_move:
        return Trace(words)
    drawn, start = board(rules.setup.roads[view.stage], view.weather), view.car.space
    end = drawn.spots[spaces[-1] if spaces else start]
    if not spaces:
        return Trace(words, labels=[((end.x, end.y - 36), words)])
    labels = []
    for play, source, target in zip(plays, [start, *spaces], spaces, strict=False):
        # Each die lies between two spaces, where it hides no note.
        path = drawn.path(source, target)
        labels.append((path[len(path) // 2], str(play.die or "G")))
    car = piece(view.driver, (end.x, end.y), end.heading)
    return Trace(words, route_through(drawn, [start, *spaces]), labels, car.still())
