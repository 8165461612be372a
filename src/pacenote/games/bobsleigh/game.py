from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from pacenote.core.language import tr_later
from pacenote.games.bobsleigh.bobsleigh import Bobsleigh
from pacenote.games.bobsleigh.bots.best import Best
from pacenote.games.bobsleigh.bots.club import Club
from pacenote.games.bobsleigh.bots.novice import Novice
from pacenote.games.bobsleigh.bots.random_orders import RandomOrders
from pacenote.games.bobsleigh.commentary import BobsleighCommentary
from pacenote.games.bobsleigh.course import Track, summarize
from pacenote.games.bobsleigh.drawing import track_svg
from pacenote.games.bobsleigh.narration import narrate
from pacenote.games.bobsleigh.options import Options
from pacenote.games.bobsleigh.playtest import BobsleighPlaytest
from pacenote.games.bobsleigh.position import BobsleighPositions
from pacenote.games.bobsleigh.random_track import random_track
from pacenote.games.bobsleigh.referee import GameMaster
from pacenote.games.bobsleigh.solver import coach
from pacenote.games.bobsleigh.stages import BobsleighStages
from pacenote.games.bobsleigh.turns import TURNS
from pacenote.kit.game import Game

if TYPE_CHECKING:  # These parts are slow to import, so a function loads each when it is wanted.
    from typer import Typer

    from pacenote.kit.encoding import Encoding
    from pacenote.kit.terminal.screen import Screen
    from pacenote.kit.training import Training
    from pacenote.kit.web.browser import Browser


def _encoding() -> "type[Encoding[Any, Any]]":
    from pacenote.games.bobsleigh.encoding import BobsleighEncoding

    return BobsleighEncoding


def _training() -> "Training[Bobsleigh]":
    from pacenote.games.bobsleigh.training.trainer import BobsleighTraining

    return BobsleighTraining()


def _screen(rules: Bobsleigh, names: Sequence[str]) -> "Screen[Bobsleigh]":
    from pacenote.games.bobsleigh.ui.terminal import BobsleighScreen

    return BobsleighScreen(rules, names)


def _browser() -> "Browser[Track, Bobsleigh]":
    from pacenote.games.bobsleigh.ui.browser import BROWSER

    return BROWSER


def _commands() -> "Typer":
    from pacenote.games.bobsleigh.ui.commands import commands

    return commands


GAME = Game(
    name="bobsleigh",
    title="Bobsleigh",
    designer=tr_later("John Walker, with Howard Bishop"),
    blurb=tr_later(
        "Seal your orders, guess each corner's best line, and learn the ice over four runs."
    ),
    seats=range(1, 501),
    rules_version=1,
    course_type=Track,
    options_type=Options,
    rules=Bobsleigh,
    bots={"random": RandomOrders, "novice": Novice, "club": Club, "best": Best},
    narrate=narrate,
    summarize=summarize,
    draw=track_svg,
    random_course=random_track,
    courses=("larch-hollow", "silver-horn", "widows-stair", "long-glacier"),
    default_course="silver-horn",
    takes_entries=True,
    coach=coach,
    suites=("bobsleigh-1",),
    playtest=BobsleighPlaytest,
    referee=GameMaster(),
    stages=BobsleighStages(),
    positions=BobsleighPositions(),
    training=_training,
    turns=TURNS,
    commentary=BobsleighCommentary,
    encoding=_encoding,
    screen=_screen,
    browser=_browser,
    commands=_commands,
    order=3,
)
