"""A race as text: the screen that `pacenote play` would show."""

from io import StringIO

from rich.console import Console

from pacenote.cli.results import print_standings
from pacenote.core.match import Match
from pacenote.core.protocol import Decision
from pacenote.kit.registry import game_of

WIDTH = 100


def text(match: Match, seat: int) -> str:
    """Return what has happened since the last move, and then the board of the seat that is due."""
    console = Console(file=(page := StringIO()), width=WIDTH, markup=False, color_system=None)
    steps = match.open_steps(seat)
    moves = (n for n in reversed(range(len(steps))) if isinstance(steps[n].given, Decision))
    for step in steps[next(moves, 0) :]:
        for line in match.narrate(step):
            console.print(line)
    if match.finished:
        print_standings(match, console)
    else:
        screen = game_of(match).screen(match.rules, match.names)
        console.print(screen.board(match.view(seat), WIDTH))
    return page.getvalue()
