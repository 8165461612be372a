"""How the rest of Pacenote finds Rally Grand Prix."""

from pacenote.core.game import Game
from pacenote.games.grandprix.bots import BOTS
from pacenote.games.grandprix.course import Track, checked, summarize
from pacenote.games.grandprix.drawing import track_svg
from pacenote.games.grandprix.grandprix import GrandPrix
from pacenote.games.grandprix.narration import narrate
from pacenote.games.grandprix.options import Options
from pacenote.games.grandprix.playtest import GrandPrixPlaytest
from pacenote.games.grandprix.random_track import random_track
from pacenote.games.grandprix.solver import coach

GAME = Game(
    name="grandprix",
    title="Rally Grand Prix",
    designer="Goldmine Games",
    blurb="Two dice and one question: flat out, or in control? Wheel to wheel on a dirt oval.",
    package="pacenote.games.grandprix",
    seats=range(1, 9),
    rules_version=1,
    course_type=Track,
    options_type=Options,
    check_course=checked,
    rules=GrandPrix,
    bots=BOTS,
    narrate=narrate,
    summarize=summarize,
    draw=track_svg,
    random_course=random_track,
    courses=("county-fair", "mudlark-meadow", "boneshaker", "devils-bowl", "harvest-mile"),
    default_course="county-fair",
    coach=coach,
    playtest=GrandPrixPlaytest,
)
