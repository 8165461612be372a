"""What a pilot means by a drag, or by the figures in the form: the plot to be shown."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass

from msgspec import Struct

from pacenote.games.cirque.facts import Survey
from pacenote.games.cirque.moves import SHARPEST_TURN, Plot, Turn
from pacenote.games.cirque.pose import INCH, Pose, turn_between
from pacenote.games.cirque.ui.web.places import along, bearing, nose

GRAIN = INCH // 4

# Each is how far from the pointer a plot may end, and still be preferred for avoiding it.
_COLOURED_ZONE = 1.5 * INCH
_BRAKING = 0.9 * INCH
_MISSING_A_GATE = 0.5 * INCH
_OBSTACLE = 0.3 * INCH
_TURNING = 0.1 * INCH
_EACH_DEGREE = 0.01 * INCH

_SWERVE = 30
"""A first turn may lead so many degrees wide, for a second to come back."""


class Leg(Struct, frozen=True):
    """This is a straight part of a plot, as it would run over open ground."""

    at: int
    start: complex
    heading: int

    def seen(self, place: complex) -> complex:
        """Return how far ahead of its start a place lies, and how far to the right."""
        return (place - self.start) / along(self.heading)

    def point(self, at: float) -> complex:
        return self.start + along(self.heading, at - self.at)

    def aimed(self, at: int, place: complex) -> Turn:
        return Turn(at, _within(turn_between(self.heading, bearing(place - self.point(at)))))


def _within(degrees: int, most: int = SHARPEST_TURN) -> int:
    return max(-most, min(degrees, most))


@dataclass(frozen=True)
class PlotBuilder:
    """This makes a legal plot of one move from a drag, or from typed figures."""

    pose: Pose
    length: int
    """This is what the dice gave."""
    turns: int
    free_turn: int
    survey: Callable[[Plot], Survey]

    def legs(self, turns: Iterable[Turn]) -> list[Leg]:
        legs = [Leg(0, nose(self.pose), self.pose.heading)]
        for turn in turns:
            legs.append(Leg(turn.at, legs[-1].point(turn.at), legs[-1].heading + turn.degrees))
        return legs

    def plot(self, turns: Iterable[Turn], brake_at: float | None = None) -> Plot:
        """Return the nearest thing to these wishes that the rules allow."""
        end = self.length if brake_at is None else self._snapped(brake_at)
        made = [Turn(max(0, min(t.at, end)), _within(t.degrees)) for t in turns if t.degrees]
        made.sort(key=lambda turn: turn.at)
        return Plot(tuple(made[: self.turns]), end if end < self.length else None)

    def _snapped(self, at: float) -> int:
        return max(0, min(round(at / GRAIN) * GRAIN, self.length))

    def typed(self, figures: Mapping[str, float]) -> Plot:
        turns = (
            Turn(round(figures.get(f"at-{n}", 0) * INCH), round(figures.get(f"angle-{n}", 0)))
            for n in range(1, self.turns + 1)
        )
        return self.plot(turns, figures["stop"] * INCH if "stop" in figures else None)

    def slid(self, plot: Plot, index: int, place: complex) -> Plot:
        """Move one turn along its leg, but never past another."""
        turns = list(plot.turns)
        if index < len(turns):
            leg = self.legs(turns)[index]
            at = max(leg.at + GRAIN * bool(index), self._snapped(leg.at + leg.seen(place).real))
            at = min([at, *(max(leg.at, later.at - GRAIN) for later in turns[index + 1 :])])
            turns[index] = Turn(at, turns[index].degrees)
        return self.plot(turns, plot.brake_at)

    def aimed(self, plot: Plot, index: int, at: int, place: complex) -> Plot:
        """Make one turn, new or old, at this point and toward this place."""
        before = plot.turns[:index]
        turn = self.legs(before)[-1].aimed(at, place)
        after = plot.turns[index + 1 :]
        # A turn of nothing would drop out, and the grip in hand would then hold the next one.
        kept = Turn(at, 1) if after and not turn.degrees else turn
        return self.plot((*before, kept, *after), plot.brake_at)

    def braked(self, plot: Plot, place: complex) -> Plot:
        """Stop at the nearest point of the last leg."""
        leg = self.legs(plot.turns)[-1]
        return self._needed(self.plot(plot.turns, leg.at + max(0, leg.seen(place).real)))[0]

    def toward(self, place: complex) -> Plot:
        """Return the plot that ends nearest a place, at the least cost and risk."""
        way = place - nose(self.pose)
        place = nose(self.pose) + way * min(1, self.length / (abs(way) or 1))
        plots = dict.fromkeys(
            self.plot(turns, brake_at)
            for turns in self._courses(place)
            for leg in self.legs(turns)[-1:]
            for brake_at in (None, leg.at + max(0, leg.seen(place).real))
        )
        tried = dict(map(self._needed, plots))
        return min(tried, key=lambda plot: self._cost(plot, tried[plot], place))

    def _needed(self, plot: Plot) -> tuple[Plot, Survey]:
        """Survey a plot. If something else stops it first, drop its brake so that it can ram."""
        survey = self.survey(plot)
        return plot if survey.stop == "brake" else Plot(plot.turns), survey

    def _courses(self, place: complex) -> Iterator[tuple[Turn, ...]]:
        yield ()
        first = self.legs(())[0]
        if self.turns:
            yield from ((turn,) for turn in self._last_turns(first, place, (0, 0.3, 0.6)))
        if self.turns > 1:
            direct = first.aimed(0, place).degrees
            for degrees in (direct - _SWERVE, direct + _SWERVE):
                opening = Turn(0, _within(degrees, self.free_turn))
                later = self._last_turns(self.legs([opening])[1], place, (0.4,))
                yield from ((opening, turn) for turn in later if turn.at)

    def _last_turns(self, leg: Leg, place: complex, shares: Iterable[float]) -> Iterator[Turn]:
        seen = leg.seen(place)
        points = [share * abs(seen) for share in shares]
        if seen.real < self.length:
            # Where to turn so that the dice run out just as the place is reached.
            points.append((self.length**2 - abs(seen) ** 2) / (2 * (self.length - seen.real)))
        for at in points:
            turn = leg.aimed(self._snapped(at), place)
            yield from (turn, Turn(turn.at, _within(turn.degrees, self.free_turn)))

    def _cost(self, plot: Plot, survey: Survey, place: complex) -> float:
        return (
            abs(nose(survey.end or self.pose) - place)
            + _COLOURED_ZONE * sum(abs(turn.degrees) > self.free_turn for turn in plot.turns)
            + _BRAKING * (survey.stop not in ("spent", "finish"))
            + _OBSTACLE * (survey.stop in ("edge", "terrain", "swing"))
            + sum(_TURNING + _EACH_DEGREE * abs(turn.degrees) for turn in plot.turns)
            - _MISSING_A_GATE * sum(mark.kind == "gate" for mark in survey.marks)
        )
