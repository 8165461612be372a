"""Where it pays to end this turn, by space and Control."""

from collections.abc import Container

from pacenote.core.language import tr
from pacenote.core.match import Match
from pacenote.games.grandprix.course import LEAST_CONTROL, MOST_CONTROL
from pacenote.games.grandprix.drawing import board
from pacenote.games.grandprix.grandprix import GrandPrix
from pacenote.games.grandprix.position import write_position
from pacenote.games.grandprix.rules.order import next_turn
from pacenote.games.grandprix.rules.race import Race
from pacenote.games.grandprix.solver.tables import LONGEST_DUEL
from pacenote.games.grandprix.state import Exit, State
from pacenote.kit import svg
from pacenote.kit.web.coaching import Chart
from pacenote.kit.web.heat import Cell, Row, heat_dots, heat_of, heat_table, pace

_CONTROLS = range(MOST_CONTROL, LEAST_CONTROL - 1, -1)
_AHEAD = 9
"""Further on, a car that left its rivals standing would be all but sure to win."""
_AROUND = 2
_STEPS = (-0.03, -0.01, 0.01, 0.03, 0.06)
"""Each colour ends so far below the chances of the spaces around."""


def _ended(
    rules: GrandPrix, state: State, space: int, control: int, rivals: Container[int]
) -> State:
    """Return the next turn, once the driver has ended this one so, with only these rivals."""
    seat, race = state.driver, Race(rules.setup, state)
    assert seat is not None
    for other in state.order:
        if other != seat and other not in rivals:
            race.leave(Exit(other, "out"))
    if space != state.spaces[seat]:
        race.join_queue(seat, space)
    race.control[seat] = control
    return race.frozen(next_turn(race))


def heat_map(match: Match[GrandPrix], state: State) -> Chart:
    """Only a duel is exact, so a larger field is cut down to the rival that is hardest to beat."""
    rules, seat, length = match.rules, state.driver, match.rules.setup.length
    assert seat is not None
    here, held = state.spaces[seat], state.control[seat]

    def worth(space: int, control: int, rivals: Container[int]) -> float:
        return match.coach.value(_ended(rules, state, space, control, rivals), seat).amount

    others = [other for other in state.order if other != seat and length <= LONGEST_DUEL]
    rivals = sorted(others, key=lambda other: worth(here, held, [other]))[:1]
    near = range(max(here - _AROUND, 0), min(here + _AHEAD + _AROUND, length) + 1)
    chances = {c: {space: worth(space, c, rivals) for space in near} for c in _CONTROLS}

    def cell(space: int, control: int) -> Cell:
        chance, code = chances[control][space], _ended(rules, state, space, control, state.order)
        heat = heat_of(pace(chances[control], space, _AROUND) - chance, _STEPS)
        return Cell(str(round(100 * chance)), heat, write_position(code) or "")

    spaces, markers = range(here, min(here + _AHEAD, length) + 1), rules.setup.markers
    rows = [
        Row(str(s), markers[s].label if s in markers else "", [cell(s, c) for c in _CONTROLS])
        for s in spaces
    ]
    legend = tr(
        "End this turn on a space with so much Control, and this is your chance in 100. Green"
        " and bold beat the spaces around. The board shows Control {control}.",
        control=held,
    )
    if not rivals:
        legend += " " + tr("The car is taken alone: a finish scores 100, and a crash 50.")
    elif others[1:]:
        legend += " " + tr("It is a duel with car {car}, your hardest rival.", car=rivals[0] + 1)
    oval = board(rules.setup.track).oval
    dots = [
        (svg.point(oval.at(oval.middle(space), 34)), it.words, it.heat)
        for space in spaces[1:]
        for it in [cell(space, held)]
    ]
    headings = [tr("Control"), *map(str, _CONTROLS)]
    return Chart(heat_table(legend, headings, rows), heat_dots(dots, 1.7))
