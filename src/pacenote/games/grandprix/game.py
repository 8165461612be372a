from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from pacenote.core.language import tr_later
from pacenote.games.grandprix.bots.club import Club
from pacenote.games.grandprix.bots.novice import Novice
from pacenote.games.grandprix.commentary import GrandPrixCommentary
from pacenote.games.grandprix.course import Track, checked, summarize
from pacenote.games.grandprix.drawing import track_svg
from pacenote.games.grandprix.grandprix import GrandPrix
from pacenote.games.grandprix.narration import narrate
from pacenote.games.grandprix.options import Options
from pacenote.games.grandprix.playtest import GrandPrixPlaytest
from pacenote.games.grandprix.random_track import random_track
from pacenote.games.grandprix.setting_up import GrandPrixPositions
from pacenote.games.grandprix.solver import coach
from pacenote.games.grandprix.turns import TURNS
from pacenote.kit.game import Game

if TYPE_CHECKING:  # These parts are slow to import, so a function loads each when it is wanted.
    from pacenote.kit.encoding import Encoding
    from pacenote.kit.terminal.screen import Screen
    from pacenote.kit.training import Training
    from pacenote.kit.web.browser import Browser


def _encoding() -> "type[Encoding[Any, Any]]":
    from pacenote.games.grandprix.encoding import GrandPrixEncoding

    return GrandPrixEncoding


def _training() -> "Training[GrandPrix]":
    from pacenote.games.grandprix.training.trainer import GrandPrixTraining

    return GrandPrixTraining()


def _screen(rules: GrandPrix, names: Sequence[str]) -> "Screen[GrandPrix]":
    from pacenote.games.grandprix.ui.terminal import GrandPrixScreen

    return GrandPrixScreen(rules, names)


def _browser() -> "Browser[Track, GrandPrix]":
    from pacenote.games.grandprix.ui.browser import BROWSER

    return BROWSER


GAME = Game(
    name="grandprix",
    title="Rally Grand Prix",
    designer="Goldmine Games",
    blurb=tr_later(
        "Two dice and one question: flat out, or in control? Wheel to wheel on a dirt oval."
    ),
    seats=range(1, 9),
    rules_version=1,
    course_type=Track,
    options_type=Options,
    check_course=checked,
    rules=GrandPrix,
    bots={"novice": Novice, "club": Club},
    narrate=narrate,
    summarize=summarize,
    draw=track_svg,
    random_course=random_track,
    courses=("county-fair", "mudlark-meadow", "boneshaker", "devils-bowl", "harvest-mile"),
    default_course="county-fair",
    coach=coach,
    suites=("grandprix-1",),
    playtest=GrandPrixPlaytest,
    positions=GrandPrixPositions(),
    training=_training,
    turns=TURNS,
    commentary=GrandPrixCommentary,
    encoding=_encoding,
    screen=_screen,
    browser=_browser,
    order=2,
)
