"""Where Rallyman's puzzles are looked for, and what an answer to one is."""

from collections.abc import Sequence
from contextlib import suppress
from itertools import takewhile
from random import Random
from types import MappingProxyType

from pacenote.core.chance import Roll
from pacenote.core.errors import IllegalMove
from pacenote.core.language import tr, tr_later, tr_n
from pacenote.core.match import Match
from pacenote.core.protocol import Decision, Outcome
from pacenote.games.rallyman import lines, shipped
from pacenote.games.rallyman.moves import Move, Play, Stop, Tyres
from pacenote.games.rallyman.position import (
    Position,
    gears_on,
    state_at,
    write_position,
)
from pacenote.games.rallyman.rallyman import Rallyman
from pacenote.games.rallyman.road import Road, Space
from pacenote.games.rallyman.rules.dice import HAZARD
from pacenote.games.rallyman.rules.driving import hazard_limit
from pacenote.games.rallyman.setting_up import moved
from pacenote.games.rallyman.state import (
    Attacking,
    DrawingShortcut,
    Driving,
    OfferingSisu,
    RollingDie,
    State,
    View,
)
from pacenote.games.rallyman.training.habits import habit
from pacenote.games.rallyman.training.lesson import LESSON
from pacenote.games.rallyman.training.natural import natural
from pacenote.kit.training import Habit, Moment, Training

_REACH = 6


class RallymanTraining(Training[Rallyman]):
    themes = MappingProxyType(
        {
            "braking": tr_later("Braking"),
            "attack": tr_later("Attack or not"),
            "hazards": tr_later("Roll on or stop"),
            "shortcut": tr_later("The shortcut"),
            "securing": tr_later("Securing"),
            "sisu": tr_later("Sisu"),
            "tyres": tr_later("Tyres"),
        }
    )
    courses = shipped.RALLIES
    lesson = LESSON
    margin = 0.5
    clear = 2
    part = tr_later("stage")

    def task(self, match: Match[Rallyman]) -> str:
        state, stages = match.state, len(match.rules.setup.roads)
        asked = tr("Which is better?")
        if isinstance(state.phase, Driving | Attacking):
            asked = tr("Plan the whole turn, and then drive it or attack with it.")
            if state.phase.turn.played or state.phase.turn.attack:
                asked = tr("Plan the rest of the turn, and drive it.")
        road = match.rules.setup.roads[state.stage]
        if not state.to_move:
            return asked
        left = road.length - road.spaces[state.car.space].place
        to_go = tr_n("{n} space to go.", "{n} spaces to go.", left)
        if stages > 1:
            to_go = tr_n(
                "{n} space to go in stage {stage} of {stages}.",
                "{n} spaces to go in stage {stage} of {stages}.",
                left,
                stage=state.stage + 1,
                stages=stages,
            )
        return f"{to_go} {asked}"

    def parts(self, match: Match[Rallyman]) -> int:
        return int(match.state.stage) + 1

    def natural(self, match: Match[Rallyman], view: View) -> Sequence[Move]:
        return natural(match.rules, view)

    def habit(self, match: Match[Rallyman], view: View, played: Move, best: Move) -> Habit | None:
        return habit(match.rules, view, played, best)

    def answer(
        self, rules: Rallyman, view: View, move: Move, then: Sequence[str]
    ) -> Sequence[Move]:
        """An attack's order is chosen once its faces are known, so it is no part of the answer."""
        if not isinstance(move, Play):
            return [move]
        plays = takewhile(lambda each: isinstance(each, Play), map(rules.read_move, then))
        return [move, *plays, *[Stop()] * (not isinstance(view.phase, Attacking))]

    def calm(self, state: State, roll: Roll) -> tuple[str, ...] | None:
        goes_on = isinstance(state.phase, RollingDie | DrawingShortcut)
        return (roll.dice[0].faces[0],) if goes_on else None

    def candidate(self, match: Match[Rallyman], theme: str, chance: Random) -> Moment | None:
        from pacenote.games.rallyman.solver.plan import plan_for  # It needs Numba.

        setup = match.rules.setup
        stage = chance.randrange(len(setup.roads))
        if not (spaces := _spaces_for(setup.roads[stage], theme)):
            return None
        space, tyres = chance.choice(spaces), _tyres(setup.roads[stage])
        car = Position(
            stage=stage + 1,
            markers=chance.randint(3, 12) if theme == "securing" else chance.choice((0, 0, 2, 4)),
            flats=chance.randint(1, 2) if theme == "tyres" else 0,
            sisu=None if theme == "sisu" or chance.random() < 0.5 else False,
            tyres=tyres,
        )
        # The spare is fitted only in a low gear.
        gear = 1 if theme == "tyres" else chance.choice(gears_on(space)[1:] or [0])
        position = moved(car, space, gear)
        state = state_at(setup, position, tyres)
        # No more markers than dice were played, and no harm that the road cannot have done.
        likely = position.markers <= space.place
        likely &= plan_for(setup.rally, setup.options).covers(stage, state.car)
        if not likely or lines.doomed(match.rules, state):
            return None
        line: list[str] | None = []
        if theme in ("hazards", "sisu") or (theme == "securing" and chance.random() < 0.5):
            line = _into_trouble(match.rules, state, chance, lose=theme == "sisu")
        return None if line is None else Moment(write_position(position), tuple(line))


def _tyres(road: Road) -> Tyres:
    return "snow" if 2 * sum(each.part.snow for each in road.places) > road.length else "asphalt"


def _spaces_for(road: Road, theme: str) -> list[Space]:
    def suits(ahead: Space) -> bool:
        if theme == "shortcut":
            return bool(ahead.corner and ahead.corner.shortcut)
        return theme != "braking" or bool(ahead.corner)

    every = (space for space in road.spaces[1:-1] if space.kind != "shortcut")
    return [each for each in every if any(map(suits, road.places[each.place + 1 :][:_REACH]))]


def _into_trouble(rules: Rallyman, state: State, chance: Random, lose: bool) -> list[str] | None:
    """Drive a fair line with bad dice, until one more hazard would lose control, or one has."""
    ways = [way for way in lines.ways(rules, state) if not (way.doomed or way.shortcuts)]
    ways.sort(key=lambda way: -len(way.plays) - way.gear)
    line: list[str] = []
    with suppress(IllegalMove):  # A hazard on a bump may end the turn early.
        for play in chance.choice(ways[:3]).plays if ways else ():
            state = rules.apply(state, Decision(0, play))[0]
            if not isinstance(roll := rules.pending(state), Roll) or roll.certain:
                return None
            face = HAZARD if chance.random() < 0.6 else roll.dice[0].faces[0]
            state = rules.apply(state, Outcome((face,)))[0]
            line += rules.write_move(play), face
            if isinstance(state.phase, OfferingSisu):
                return line if lose else None
            if not isinstance(state.phase, Driving) or not state.phase.turn.played:
                return None
            limit = hazard_limit(rules.setup, state, state.car, state.car.space)
            if not lose and state.phase.turn.hazards + 1 == limit:
                return line
    return None
