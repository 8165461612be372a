"""The turn of a sensible driver, who weighs only what the table's panel shows."""

from collections.abc import Sequence

from pacenote.games.rallyman import lines
from pacenote.games.rallyman.hand import hand_of
from pacenote.games.rallyman.moves import Attack, FitTyres, Move, Sisu, Spare, Stop
from pacenote.games.rallyman.rallyman import Rallyman
from pacenote.games.rallyman.rules.choices import legal_moves
from pacenote.games.rallyman.rules.dice import card_seconds, gas_dice
from pacenote.games.rallyman.state import ChoosingTyres, Driving, OfferingSisu, View

_SPACE = 7
"""A space gained is worth about so many seconds."""
_SPIN, _SISU = 60, 25
_NERVE = 0.8
"""An attack's risk looks smaller than it is."""
_SHORTCUT = 8
_LINES_WEIGHED = 4
_SPARE_PAYS = 20
"""With no gas die, and more spaces than this before assistance, a flat looks worth mending."""


def natural(rules: Rallyman, view: View) -> Sequence[Move]:
    roads, phase = rules.setup.roads, view.phase
    road = roads[view.stage]
    if isinstance(phase, ChoosingTyres):
        snowy = sum(road.snowy(space.id, view.weather) for space in road.places)
        return [FitTyres("snow" if 2 * snowy > len(road.places) else "asphalt")]
    if isinstance(phase, OfferingSisu):
        # In a low gear, with stages to come, a spin looks too cheap for the card.
        return [Sisu(view.car.gear > 2 or view.stage + 1 == len(roads))]
    unassisted = rules.setup.until_assistance(view.stage)
    to_go = sum(roads[each].length for each in unassisted) - road.spaces[view.car.space].place
    moves = legal_moves(rules.setup, view)
    if not isinstance(phase, Driving):
        return moves[:1]
    if Spare() in moves and not gas_dice(view.car) and to_go > _SPARE_PAYS:
        return [Spare()]
    return min(_turns(rules, view, moves), key=lambda each: each[0], default=(0, moves[:1]))[1]


def _turns(rules: Rallyman, view: View, moves: Sequence[Move]) -> list[tuple[float, list[Move]]]:
    """Return the likeliest turns, each with its card and its risk less the ground that it gains."""
    spaces, options = rules.setup.roads[view.stage].spaces, rules.setup.options

    def seconds(space: int, gear: int) -> float:
        return card_seconds(options, gear) - _SPACE * spaces[space].place

    def plain(way: lines.Way) -> float:
        return seconds(way.space, way.gear) + _SHORTCUT * way.shortcuts

    def danger(plan: Sequence[Move]) -> float:
        line = rules.preview(view, plan)
        return float(_SISU * line.risk + (_SPIN - _SISU) * line.risk_with_sisu)

    turns: list[tuple[float, list[Move]]] = []
    if Stop() in moves:
        turns.append((seconds(view.car.space, view.car.gear), [Stop()]))
    ways = sorted((way for way in lines.ways(rules, view) if not way.doomed), key=plain)
    for way in ways[:_LINES_WEIGHED]:
        # Die by die, a driver can stop before most of the risk is run.
        share = 1 if Stop() in moves else 0.3
        turns.append((plain(way) + danger(way.plays) * share, [*way.plays, Stop()]))
        if (attack := Attack(hand_of(play.die for play in way.plays))) in moves:
            turns.append((plain(way) + danger([attack]) * _NERVE - len(way.plays), [attack]))
    return turns
