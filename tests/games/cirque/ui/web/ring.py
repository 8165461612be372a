"""A race short enough to finish in a test, and the page's view of it."""

import re

from markupsafe import Markup

from pacenote.core.game import Course
from pacenote.core.match import Dice, Match, Seat
from pacenote.core.schema import convert
from pacenote.games.cirque.course import Circuit
from pacenote.games.cirque.drawing import spot
from pacenote.games.cirque.game import GAME
from pacenote.games.cirque.ui.browser import BROWSER
from pacenote.kit.web.table import Gesture
from tests.games.cirque.rules.paddock import PACK

SPRINT = {
    "name": "The Sprint",
    "width": 90,
    "depth": 40,
    "start": {"at": [44, 20], "heading": 90, "width": 38},
    "gates": [{"name": "The Pump", "at": [62, 12], "heading": 70, "width": 14}],
    "finish": {"at": [76, 14], "heading": 90, "width": 24},
    "referees": [{"name": "The Major", "at": [60, 38]}],
    "spoilers": [{"name": "Geese", "at": [80, 36]}, {"name": "Bailiffs", "at": [4, 4]}],
}


def sprint(*seats, entered="steam", seed=1, **options):
    """A seat named `bot:club` is that bot's. Unless nothing is `entered`, the race is on."""
    pilots = [
        Seat(f"Bot {number}", name[4:]) if name.startswith("bot:") else Seat(name)
        for number, name in enumerate(seats or ("Ann", "Bo"), 1)
    ]
    circuit = convert(SPRINT, Circuit)
    options = GAME.options({"pack": PACK, "jokers": 0, **options})
    match = Match(Course(GAME, circuit), options, pilots, Dice.seeded(seed), "2026-01-02")
    if entered:
        for seat, pilot in enumerate(pilots, 1):
            if not pilot.bot:
                match.play_text(f"seat {seat}: enter {entered}")
        list(match.run())
    return match


def scene(table, *plan, seat=0):
    return BROWSER.table.scene(table.match, table.match.view(seat), plan)


def dragged(table, grip, x, y, *plan):
    """To a place in inches."""
    at = spot(x, y)
    return BROWSER.table.sketch(
        table.match, table.match.view(0), plan, Gesture(grip, (at.real, at.imag), {})
    )


def typed(table, figures, *plan):
    return BROWSER.table.sketch(
        table.match, table.match.view(0), plan, Gesture("", (0, 0), figures)
    )


def words(html):
    return Markup(re.sub("<", " <", str(html))).striptags()


def values(html, attribute):
    return [Markup(each).unescape() for each in re.findall(f'{attribute}="([^"]*)"', html)]
