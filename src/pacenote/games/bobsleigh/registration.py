"""How the rest of Pacenote finds Bobsleigh."""

from pacenote.core.game import Game
from pacenote.core.protocol import RandomBot
from pacenote.games.bobsleigh.bobsleigh import Bobsleigh
from pacenote.games.bobsleigh.course import Track
from pacenote.games.bobsleigh.options import Options

GAME = Game(
    name="bobsleigh",
    title="Bobsleigh",
    designer="John Walker, with Howard Bishop",
    blurb="Seal your orders, guess each corner's best line, and learn the ice over four runs.",
    package="pacenote.games.bobsleigh",
    seats=range(1, 501),
    rules_version=1,
    course_type=Track,
    options_type=Options,
    check_course=lambda track: track,
    rules=Bobsleigh,
    bots={"random": RandomBot},
    narrate=lambda rules, names, event: "",
    summarize=lambda track: "",
    draw=lambda track: "",
    random_course=lambda seed: None,
    courses=(),
    default_course="",
    takes_entries=True,
)
