"""What a balance report reads from a rally."""

from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from math import inf
from typing import ClassVar

from pacenote.core.match import Match
from pacenote.core.protocol import Decision
from pacenote.games.rallyman import events
from pacenote.games.rallyman.drawing import board
from pacenote.games.rallyman.moves import Attack, FitTyres, Move, Play, Sisu, Spare
from pacenote.games.rallyman.rallyman import Rallyman
from pacenote.games.rallyman.road import Space
from pacenote.games.rallyman.rules.weather import forecast
from pacenote.games.rallyman.state import State
from pacenote.kit.playtest import Board, Choice, Fork, Place, Playtest, Setback, Spot, least

_LINES = {"inside": "the inside line", "slide": "the slide", "shortcut": "the shortcut"}
_QUARTERS = 4
_LURES = {
    "the inside line": "An inside line needs a note nearer to those of the slide and the shortcut.",
    "the slide": "A slide needs a higher note, fewer spaces, or a slower shortcut beside it.",
    "the shortcut": "A shortcut must repay its risk of a flat: raise its note, or lower the rest.",
    "snow tyres": "Snow tyres cost a gas die, so they need more snow.",
    "asphalt tyres": "Asphalt tyres need more clear road.",
}

Trace = list[tuple[int, int]]
"""This is a car's place and its time in the whole rally, after each turn of one stage."""


class RallyPlaytest(Playtest[Rallyman]):
    turn = "turn"
    lead_taken = "on the clock, at each quarter of each stage"
    setbacks_are = "a spin, leaving the road, a flat tyre or a retirement"
    remedies: ClassVar = {
        "seat": "Seats differ through traffic. Give cars room to pass, with fewer narrow spaces "
        "and more shortcuts, or draw lots for the order with start_order = lot.",
        "length": "Lower the damage beside the road, or allow assistance between stages.",
        "defeats": "To ease a place, lower the damage beside it or clear its snow. Flat tyres come "
        "from shortcuts.",
        "lead": "Put the hardest corners, the bumps and the snow late, where a leader can lose.",
        "skill": "Slides, shortcuts and bumps give a driver more to judge.",
    }

    def length(self, match: Match[Rallyman]) -> int:
        turns: Counter[int] = Counter()
        for (seat, _), trace in self._traces(match).items():
            turns[seat] += len(trace) - 1
        return max(turns.values(), default=0)

    def leaders(self, match: Match[Rallyman]) -> list[int | None]:
        traces, leaders = self._traces(match), []
        for stage, road in enumerate(self.rules.setup.roads):
            for quarter in range(1, _QUARTERS + 1):
                mark = (road.length + 1) * quarter / _QUARTERS
                times = {
                    seat: time_at(trace, mark)
                    for (seat, driven), trace in traces.items()
                    if driven == stage and trace[-1][0] >= mark
                }
                leaders.append(least(times))
        return leaders[:-1]

    def _traces(self, match: Match[Rallyman]) -> dict[tuple[int, int], Trace]:
        traces: dict[tuple[int, int], Trace] = defaultdict(list)
        for number, step in enumerate(match.steps):
            before: State = step.before
            if not (step.events and before.to_move):
                continue
            seat, road = before.driver, self.rules.setup.roads[before.stage]
            trace = traces[seat, before.stage]
            if not trace:
                trace.append((0, before.car.total))
            kinds = set(map(type, step.events))
            car = match.state_at(number + 1).cars[seat]
            if events.Finished in kinds:
                trace.append((road.length + 1, car.total))
            elif kinds & {events.CardTaken, events.LostControl}:
                place = max(road.spaces[car.space].place, trace[-1][0])
                trace.append((place, car.total + car.clock))
        return traces

    def setbacks(self, match: Match[Rallyman]) -> Iterator[Setback]:
        spaces: dict[int, int] = {}
        for step in match.steps:
            stage = step.before.stage
            for event in step.events:
                if isinstance(event, events.Drove):
                    spaces[event.seat] = event.target
                elif isinstance(event, events.CarEvent) and (harm := _harm(event)):
                    space = self.rules.setup.roads[stage].spaces[spaces.get(event.seat, 0)]
                    out = harm[1] == inf and not self.rules.setup.options.rejoin_seconds
                    yield Setback(event.seat, (stage, space.place), *harm, out=out)

    def forks(self, match: Match[Rallyman], seat: int) -> Iterator[Fork]:
        for step in match.steps:
            stage = step.before.stage
            if isinstance(step.given, Decision) and step.given.seat == seat:
                moves = self.rules.choices(self.rules.view(step.before, seat))
                if len(offered := {self._named(move, stage) for move in moves}) > 1:
                    taken = self._named(step.given.move, stage)
                    yield Fork([each for each in offered if each], [taken] if taken else [])
            for event in step.events:
                if isinstance(event, events.Drove) and event.seat == seat:
                    spaces = self.rules.setup.roads[stage].spaces
                    if spaces[event.source].place < spaces[event.target].place:
                        yield from _lines(stage, spaces[event.target])

    def _named(self, move: Move, stage: int) -> Choice | None:
        match move:
            case FitTyres(tyres) if self._may_meet_snow(stage):
                several = len(self.rules.setup.roads) > 1
                return Choice(f"{tyres} tyres" + f" for stage {stage + 1}" * several)
            case Attack():
                return Choice("a time attack")
            case Play(secured=True):
                return Choice("securing a die")
            case Sisu(use=True):
                return Choice("playing sisu")
            case Spare(use=True):
                return Choice("fitting the spare")
        return None

    def _may_meet_snow(self, stage: int) -> bool:
        """With none to come, it is no news to a designer that snow tyres go unused."""
        setup = self.rules.setup
        if setup.options.weather != "fixed":
            return setup.options.weather == "variable"
        return any(space.part.snow for road in setup.roads[stage:] for space in road.spaces)

    def remedy(self, choice: Choice) -> str:
        return next((lure for what, lure in _LURES.items() if choice.what.startswith(what)), "")

    def boards(self) -> Sequence[Board]:
        boards = []
        for stage, road in enumerate(self.rules.setup.roads):
            drawn = board(road, forecast(self.rules.setup, stage))
            title = f"Stage {stage + 1}: {road.name}"
            boards.append(Board(title, complex(drawn.width, drawn.height), drawn.art))
        return boards

    def spot(self, place: Place) -> Spot:
        stage, along = place
        road = self.rules.setup.roads[stage]
        space = road.places[along]
        within = f" of stage {stage + 1}" * (len(self.rules.setup.roads) > 1)
        corner, where = space.corner, f"space {along}{within}"
        if not corner and space.kind not in ("straight", "bump"):
            name = f"the {space.kind}{within}"
        elif space.part.name:
            name = f"{space.part.name} ({where})"
        else:
            kind = f"{corner.turns} {corner.inside_note}" if corner else space.kind
            name = f"the {kind} at {where}"
        drawn = board(road, forecast(self.rules.setup, stage)).spots[space.id]
        return Spot(name, complex(drawn.x, drawn.y), stage)


def time_at(trace: Trace, mark: float) -> float:
    """A turn's time is spread evenly over the spaces that it drove."""
    index = bisect_left(trace, mark, key=lambda point: point[0])
    (start, then), (end, now) = trace[index - 1], trace[index]
    return then + (now - then) * (mark - start) / (end - start)


def _harm(event: events.CarEvent) -> tuple[str, float] | None:
    match event:
        case events.Retired():
            return "a retirement", inf
        case events.WentOff(damage=damage):
            return "leaving the road", 2 + damage
        case events.Spun() | events.Thrown():
            return "a spin", 2
        case events.CardDrawn(card="flat"):
            return "a flat tyre", 1
    return None


def _lines(stage: int, entered: Space) -> Iterator[Fork]:
    if (corner := entered.corner) and (corner.slide or corner.shortcut):
        there = {"inside": True, "slide": corner.slide, "shortcut": corner.shortcut}
        for place in ((), (stage, entered.place)):
            offered = [Choice(_LINES[kind], place) for kind in there if there[kind]]
            yield Fork(offered, [Choice(_LINES[entered.kind], place)])
