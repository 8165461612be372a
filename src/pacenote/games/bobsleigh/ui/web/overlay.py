"""On the board lie the sleds, and under each sign the orders or the best line."""

from collections.abc import Sequence
from dataclasses import dataclass

from pacenote.core.language import tr
from pacenote.games.bobsleigh.drawing import Board
from pacenote.games.bobsleigh.drawing.route import Route
from pacenote.games.bobsleigh.drawing.signs import NAVY, Plot
from pacenote.games.bobsleigh.drawing.sled import sled
from pacenote.games.bobsleigh.events import Entrant
from pacenote.games.bobsleigh.narration import line_words, way_words
from pacenote.games.bobsleigh.orders import Take
from pacenote.games.bobsleigh.rules.ordering import covered
from pacenote.games.bobsleigh.state import Public
from pacenote.games.bobsleigh.ui.timekeeping import Timed
from pacenote.games.bobsleigh.ui.web.order_form import OrderForm
from pacenote.kit import svg

MOST_SLEDS = 8
_LANE = 13
_OVER_THE_WALL = 62
_STAGGER = 4.5
"""So many points of the route part one sled from the next, which is in the other lane."""


@dataclass(frozen=True)
class Spot:
    index: int
    """It counts along the route."""
    lane: float
    wrecked: bool = False


def piece(entrant: Entrant) -> str:
    return f"sled-{entrant[0]}-{entrant[1]}"


def spots(route: Route, state: Public, order: Sequence[Timed]) -> dict[Entrant, Spot]:
    """Place the leading bobs in order just past the last corner taken, and wrecks off the ice."""
    taken = len(state.lines[-1]) if state.lines else 0
    if taken == len(route.bends):
        front = len(route.points) - 4
    else:
        front = route.bends[taken - 1].exit + 9 if taken else route.start - 5
    found: dict[Entrant, Spot] = {}
    shown = [r for r in order if r.out != "resigned" and (r.descent or not state.lines)]
    for row in shown[:MOST_SLEDS]:
        if row.descent and row.descent.crashed:
            bend = route.bends[len(row.descent.corners) - 1]
            # A combination's middle is between its bends, so its wrecks lie off the first.
            middle = (bend.entry + bend.apex) // 2 if bend.kind == "combination" else bend.apex
            index = middle + 5 * (row.seat % 3 - 1) + 2 * (row.bob.number - 1)
            found[row.entrant] = Spot(index, bend.side * _OVER_THE_WALL, wrecked=True)
        else:
            rank = sum(not spot.wrecked for spot in found.values())
            found[row.entrant] = Spot(front - int(_STAGGER * rank), _LANE * (rank % 2 * 2 - 1))
    return found


def sleds(route: Route, where: dict[Entrant, Spot]) -> str:
    return "".join(
        sled(
            *entrant,
            route.beside(spot.index, spot.lane),
            route.heading(spot.index) * (1j**1.4 if spot.wrecked else 1),
            data_piece=piece(entrant),
        )
        for entrant, spot in reversed(where.items())
    )


def slip(plot: Plot, words: str, ground: str, ink: str) -> str:
    return svg.plate(words, plot.foot, 21, 22 + 9j, ink, ground, rx=15, stroke=NAVY, stroke_width=2)


def best_lines(board: Board, state: Public) -> str:
    rolled = zip(board.signs, state.lines[-1] if state.lines else (), strict=False)
    told = ((plot, tr("best {lines}", lines=line_words(line))) for plot, line in rolled)
    return "".join(slip(plot, words, NAVY, "#fff") for plot, words in told)


def take_words(take: Take, fixed: tuple[int, ...]) -> str:
    numbers = " ".join(f"{n}{'★' * (n in fixed)}" for n in covered(take, fixed))
    return way_words(numbers or "?", take.tight)


def orders(board: Board, form: OrderForm) -> str:
    """A sign can be pointed at, to turn to its corner."""
    drawn = []
    for corner, plot in enumerate(board.signs):
        words = take_words(form.orders.corners[corner], form.bob.fixed[corner])
        target = svg.box(plot.top_left, plot.size, "#fff", opacity=0)
        label = slip(plot, words, svg.YELLOW if corner == form.corner else "#fff", NAVY)
        plan = form.at_corner(corner).link
        drawn.append(svg.tag("g", target, label, id=f"sign-{corner + 1}", data_plan=plan))
    return svg.tag("g", *drawn, data_planning="")
