"""How the rest of Pacenote finds Rallyman."""

from pacenote.core.game import Game
from pacenote.core.wording import count
from pacenote.games.rallyman import shipped
from pacenote.games.rallyman.bots import BOTS, coach
from pacenote.games.rallyman.course import Rally, checked
from pacenote.games.rallyman.drawing import rally_svg
from pacenote.games.rallyman.narration import narrate
from pacenote.games.rallyman.options import EARLIER_DEFAULTS, Options
from pacenote.games.rallyman.playtest import RallyPlaytest
from pacenote.games.rallyman.rallyman import Rallyman
from pacenote.games.rallyman.random_rally import random_rally
from pacenote.games.rallyman.road import roads


def _summarize(rally: Rally) -> str:
    stages = roads(rally)
    lengths = " + ".join(str(road.length) for road in stages)
    spaces = "1 space" if lengths == "1" else f"{lengths} spaces"
    snow = any(space.part.snow for road in stages for space in road.spaces)
    return f"{count(len(stages), 'stage')}, {spaces}" + (", with snow" if snow else "")


GAME = Game(
    name="rallyman",
    title="Rallyman",
    designer="Jean-Christophe Bouvier",
    blurb="Dice for gears, a clock for a rival. Brake late, cut the corner, and hold your nerve.",
    package="pacenote.games.rallyman",
    seats=range(1, 5),
    rules_version=2,
    earlier_defaults=EARLIER_DEFAULTS,
    course_type=Rally,
    options_type=Options,
    check_course=lambda rally: checked(rally, shipped.zones()),
    rules=Rallyman,
    bots=BOTS,
    narrate=narrate,
    summarize=_summarize,
    draw=rally_svg,
    random_course=random_rally,
    courses=shipped.RALLIES,
    default_course="tour-des-vignes",
    coach=coach,
    playtest=RallyPlaytest,
)
