"""Rallyman, with each of its parts named."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from pacenote.core.language import tr_later
from pacenote.games.rallyman import shipped
from pacenote.games.rallyman.boards import with_its_boards
from pacenote.games.rallyman.bots import coach
from pacenote.games.rallyman.bots.club import Club
from pacenote.games.rallyman.bots.novice import Novice
from pacenote.games.rallyman.commentary import RallymanCommentary
from pacenote.games.rallyman.course import Rally
from pacenote.games.rallyman.course_check import checked
from pacenote.games.rallyman.drawing import rally_svg
from pacenote.games.rallyman.narration import narrate
from pacenote.games.rallyman.options import EARLIER_DEFAULTS, AllOptions, Options, with_rejoining
from pacenote.games.rallyman.playtest import RallyPlaytest
from pacenote.games.rallyman.rallyman import Rallyman
from pacenote.games.rallyman.random_rally import random_rally
from pacenote.games.rallyman.road import summarize
from pacenote.games.rallyman.setting_up import RallymanPositions
from pacenote.games.rallyman.stages import RallymanStages
from pacenote.games.rallyman.turns import TURNS
from pacenote.kit.game import Game

if TYPE_CHECKING:  # These parts are slow to import, so a function loads each when it is wanted.
    from pacenote.kit.encoding import Encoding
    from pacenote.kit.terminal.screen import Screen
    from pacenote.kit.training import Training
    from pacenote.kit.web.browser import Browser


def _encoding() -> "type[Encoding[Any, Any]]":
    from pacenote.games.rallyman.encoding import RallymanEncoding

    return RallymanEncoding


def _training() -> "Training[Rallyman]":
    from pacenote.games.rallyman.training.trainer import RallymanTraining

    return RallymanTraining()


def _screen(rules: Rallyman, names: Sequence[str]) -> "Screen[Rallyman]":
    from pacenote.games.rallyman.ui.terminal import RallymanScreen

    return RallymanScreen(rules, names)


def _browser() -> "Browser[Rally, Rallyman]":
    from pacenote.games.rallyman.ui.browser import BROWSER

    return BROWSER


GAME: Game[Rally, Options, Rallyman] = Game(
    name="rallyman",
    title="Rallyman",
    designer="Jean-Christophe Bouvier",
    blurb=tr_later(
        "Dice for gears, a clock for a rival. Brake late, cut the corner, and hold your nerve."
    ),
    seats=range(1, 5),
    rules_version=2,
    earlier_defaults=EARLIER_DEFAULTS,
    course_type=Rally,
    options_type=AllOptions,
    check_course=lambda rally: checked(rally, shipped.zones()),
    with_files=with_its_boards,
    check_options=lambda options: with_rejoining(options, options.rejoin_seconds),
    rules=Rallyman,
    bots={"novice": Novice, "club": Club},
    narrate=narrate,
    summarize=summarize,
    draw=rally_svg,
    random_course=random_rally,
    courses=shipped.RALLIES,
    default_course="tour-des-vignes",
    coach=coach,
    suites=("rallyman-1",),
    playtest=RallyPlaytest,
    stages=RallymanStages(),
    positions=RallymanPositions(),
    training=_training,
    turns=TURNS,
    commentary=RallymanCommentary,
    encoding=_encoding,
    screen=_screen,
    browser=_browser,
    order=1,
)
