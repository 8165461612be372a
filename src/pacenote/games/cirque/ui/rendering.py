"""What the templates of the table, the console and the printed kit share."""

from markupsafe import Markup

from pacenote.games.cirque import cards, drawing, words
from pacenote.games.cirque.narration import phrases
from pacenote.games.cirque.rules.race import Setup
from pacenote.games.cirque.state import State
from pacenote.games.cirque.ui import guidance
from pacenote.kit.web.templating import render

HELPERS = {
    "cards": cards,
    "drawing": drawing,
    "guidance": guidance,
    "phrases": phrases,
    "words": words,
}
"""Templates call on these. A drawing escapes its own text, so it may be marked `safe`."""


def pilot_sheet(setup: Setup, race: State, seat: int, name: str, rows: str | None = None) -> Markup:
    """Draw a pilot's sheet (rule 2.1). `rows` takes the place of its list of actions."""
    pilot = race.pilots[seat]
    template = "cirque/pilot_sheet.html" if pilot.conveyance.name else "cirque/blank_sheet.html"
    return render(template, setup=setup, pilot=pilot, seat=seat, name=name, rows=rows, **HELPERS)
